"""Write records as a table: their own rows as they were, with more cells at the end."""

import json
import re
from collections.abc import Callable, Iterable, Sequence
from itertools import chain
from typing import Any

from antecede.corpus.records.fields import Header, Record

_FORMULA = re.compile(r"[\s\ufeff]*[=+\-@＝＋－＠]|[\t\r]")


def as_text_cell(text: str) -> str:
    """An apostrophe keeps a spreadsheet from running a text such as "=SUM(A1)" or "- one"."""
    return "'" * bool(_FORMULA.match(text)) + text


class TableWriter:
    """A table's first record gives its separator and its line ends."""

    def __init__(
        self, added: Sequence[str], columns_for: Callable[[str], Iterable[str]], tabs: bool
    ) -> None:
        """`columns_for` gives the fields of all the records that share a table with a source's."""
        self._added, self._columns_for, self._tabs = added, columns_for, tabs
        self._header = Header(())

    def __call__(self, answer: tuple[Record, dict[str, Any]], position: int) -> str:
        record, added = answer
        top = "" if position else self._begin(record)
        return top + self._row(record, added) if record.fields else top

    def _begin(self, record: Record) -> str:
        own = record.header or Header(tuple(record.fields))
        columns = self._columns_for(record.source)
        names = tuple(dict.fromkeys(chain(own.names, columns, self._added)))
        self._header = Header(names, "\t" if self._tabs else own.delimiter, "", own.line_end)
        kept = own.names if own.written and own.delimiter == self._header.delimiter else ()
        cells = [self._quoted(as_text_cell(name)) for name in names[len(kept) :]]
        return self._line([own.written] * bool(kept) + cells)

    def _row(self, record: Record, added: dict[str, Any]) -> str:
        names, own = self._header.names, record.header
        if unknown := [name for name in record.fields if name not in names]:
            raise record.fault(
                f'the table has begun, and has no column for this record\'s "{unknown[0]}". Give '
                "the records as a file, or write them with --to jsonl."
            )
        delimiter = self._header.delimiter
        fits = own and own.delimiter == delimiter and own.names == names[: len(own.names)]
        kept = len(record.fields) if fits and record.written else 0
        kept *= record.fields.keys().isdisjoint(added)
        values, bare = record.fields | added, record.bare and delimiter == "\t"
        cells = [self._cell(values.get(name), bare) for name in names[kept:]]
        return self._line([record.written] * bool(kept) + cells)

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
