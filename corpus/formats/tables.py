"""Texts as the records of a JSON Lines or CSV file."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from itertools import islice

from antecede.corpus import limits
from antecede.corpus.builder import name_after
from antecede.corpus.document import Document
from antecede.corpus.errors import InputError
from antecede.corpus.formats.json_records import Record
from antecede.corpus.formats.plain import from_text

_IDENTIFIERS = ("id", "doc_id", "doc_key", "document_id", "_id", "name")
_NO_TEXT = 'Name the field that holds the text "text".'


def read_record(record: Record, source: str, line: int, number: int) -> Document:
    return _document(record, number, source, line)


def find_header(text: str) -> tuple[int, str] | None:
    """Where the row with a `text` column begins, below any title rows, and its delimiter."""
    for line in islice(re.finditer(r"[^\r\n]+", text), 10):
        for delimiter in ",;\t|":
            cells = [cell.strip(" \u00a0\"'").lower() for cell in line[0].split(delimiter)]
            if len(cells) > 1 and "text" in cells and all(len(c.split()) <= 4 for c in cells):
                return line.start(), delimiter
        if line[0].strip(' "').lower() == "text":
            return line.start(), ","
    return None


def read_csv(lines: Iterable[str], source: str) -> Iterator[Document]:
    text = "".join(lines)
    header = find_header(text)
    if header is None:
        raise InputError.at(source, 1, f'the table has no "text" column. {_NO_TEXT}')
    start, delimiter = header
    csv.field_size_limit(max(csv.field_size_limit(), limits.DOCUMENT_CHARACTERS))
    stream = io.StringIO(text[start:], newline="")
    rows = csv.reader(stream, delimiter=delimiter, skipinitialspace=True, strict=True)
    above = text.count("\n", 0, start)
    line, number = above + 1, 0
    try:
        names = next(rows)
        line = above + rows.line_num + 1
        for row in rows:
            if any(cell.strip() for cell in row[len(names) :]):
                raise InputError.at(
                    source,
                    line,
                    f"this row has {len(row)} cells and the header has {len(names)}. Put double "
                    f"quotes around a text that contains {delimiter!r}.",
                )
            if any(cell.strip() for cell in row) and row != names:
                number += 1
                yield _document(dict(zip(names, row, strict=False)), number, source, line)
            line = above + rows.line_num + 1
    except csv.Error as error:
        raise InputError.at(
            source,
            line,
            f"this row's quotes do not balance ({error}). Double each quote inside a quoted cell.",
        ) from None


def _document(record: Record, number: int, source: str, line: int) -> Document:
    record = {key.strip().lower(): value for key, value in record.items()}
    if not isinstance(record.get("text"), str):
        raise InputError.at(source, line, f'this record has no "text" string. {_NO_TEXT}')
    given = (str(record[key]).strip() for key in _IDENTIFIERS if record.get(key) not in (None, ""))
    return from_text(record["text"], next(given, f"{name_after(source)}-{number}"), source)
