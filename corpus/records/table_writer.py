"""Write records as a table: their own cells as they were, and the added ones."""

import csv
import io
import json
import re
from collections.abc import Callable, Iterable, Sequence
from itertools import chain
from typing import Any

from antecede.corpus.records.fields import Header, Record
from antecede.corpus.records.tables import written_cells

_FORMULA = re.compile(r"[\s\ufeff]*[=+\-@＝＋－＠]|[\t\r]")
_NUMBER = re.compile(r"[+-][0-9 .,()%-]*")
"""An amount or a telephone number, which names no function and no cell."""


def as_text_cell(text: str) -> str:
    """An apostrophe keeps a spreadsheet from running a text such as "=SUM(A1)" or "- one"."""
    return "'" * bool(_FORMULA.match(text)) + text


class TableWriter:
    """A table's first record gives its separator and its line ends."""

    def __init__(
        self, added: Sequence[str], headers_for: Callable[[str], Iterable[Header]], tabs: bool
    ) -> None:
        """`headers_for` gives the fields of all the records that share a table with a source's."""
        self._added, self._headers_for, self._tabs = added, headers_for, tabs
        self._header = Header(())

    def __call__(self, answer: tuple[Record, dict[str, Any]], position: int) -> str:
        record, added = answer
        top = "" if position else self._begin(record)
        return top + self._row(record, added) if record.fields else top

    def _begin(self, record: Record) -> str:
        own = record.header or Header(tuple(record.fields))
        columns = dict.fromkeys(own.names, False)  # Whether each name was a cell already.
        for header in self._headers_for(record.source):
            columns |= dict.fromkeys(header.names, bool(header.cells))
        names = tuple(dict.fromkeys(chain(columns, self._added)))
        self._header = Header(names, "\t" if self._tabs else own.delimiter, line_end=own.line_end)
        titles, cells = own.titles, list(own.cells)
        if own.delimiter != self._header.delimiter:
            mark = "\ufeff" * titles.startswith("\ufeff")
            top = io.StringIO(titles.removeprefix(mark) + own.delimiter.join(cells), newline="")
            rows = csv.reader(top, delimiter=own.delimiter, skipinitialspace=True)
            *above, cells = [[*map(self._quoted, row)] for row in rows] if cells else [[]]
            titles = mark + "".join(map(self._line, above))
        for name in names[len(cells) :]:
            cells.append(self._quoted(name) if columns.get(name) else self._own(name, None))
        return titles + self._line(cells)

    def _row(self, record: Record, added: dict[str, Any]) -> str:
        names, bare = self._header.names, record.bare and self._header.delimiter == "\t"
        if unknown := [name for name in record.fields if name not in names]:
            raise record.fault(
                f'the table has begun, and has no column for this record\'s "{unknown[0]}". Give '
                "the records as a file, or write them with --to jsonl."
            )
        cells = self._own_cells(record)
        cells |= {name: self._cell(value, bare) for name, value in added.items()}
        return self._line([cells.get(name, "") for name in names])

    def _own_cells(self, record: Record) -> dict[str, str]:
        if not (own := record.header):
            written = record.json_values()
            return {key: self._own(v, written.get(key)) for key, v in record.fields.items()}
        if own.delimiter != self._header.delimiter:
            return {name: self._quoted(value) for name, value in record.fields.items()}
        cells = written_cells(record.written, own.delimiter, record.bare)
        return dict(zip(own.names, cells, strict=False))

    def _own(self, value: Any, written: str | None) -> str:
        """A value that was in no table. It changes only if a spreadsheet would run it."""
        if isinstance(value, str):
            return self._quoted(value if _NUMBER.fullmatch(value) else as_text_cell(value))
        return "" if value is None else self._quoted(written or json.dumps(value))

    def _cell(self, value: Any, bare: bool) -> str:
        if value is None:
            return ""
        if not isinstance(value, str):
            return self._quoted(json.dumps(value, ensure_ascii=False), bare)
        if bare and _FORMULA.match(value.replace('"', "")):  # A spreadsheet drops these quotes.
            return self._quoted(f"'{value}", bare)
        return self._quoted(as_text_cell(value), bare)

    def _quoted(self, cell: str, bare: bool = False) -> str:
        special = self._header.delimiter + "\r\n" + '"' * (not bare)
        needs_quotes = any(sign in cell for sign in special) or (cell[:1] == " " and not bare)
        return '"' + cell.replace('"', '""') + '"' if needs_quotes else cell

    def _line(self, cells: list[str]) -> str:
        return self._header.delimiter.join(cells) + self._header.line_end
