"""A record's fields: which of them is the text, which the id, and how they come back as JSON."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from antecede.corpus.document import Document
from antecede.corpus.errors import InputError
from antecede.corpus.records.json_objects import Found, dump, values_in

_IDENTIFIERS = ("id", "doc_id", "doc_key", "document_id", "_id", "name")


@dataclass(frozen=True, slots=True)
class Header:
    """How a table is laid out."""

    names: tuple[str, ...]
    delimiter: str = ","
    cells: tuple[str, ...] = ()
    """The names as the file has them, with their quotes and spaces."""
    titles: str = ""
    """What lies above them, with any byte order mark."""
    line_end: str = "\n"


@dataclass(frozen=True, slots=True)
class Record:
    fields: dict[str, Any]
    source: str
    line: int
    written: str = ""
    """As the file has it, on one line if it is JSON, so that it comes back unchanged."""
    header: Header | None = None
    bare: bool = False
    """It is a tab-separated row whose quotes are only quotes."""
    id: str = ""
    text: str | None = None
    """None where it is null."""

    def json_values(self) -> dict[str, str]:
        """As they are written, since Python would round a long decimal. A row has none."""
        spans = values_in(self.written) if self.written and not self.header else ()
        return {key: self.written[span] for key, span in spans}

    def fault(self, message: str) -> InputError:
        return InputError.at(self.source, self.line, message)


@dataclass(frozen=True, slots=True)
class Entry:
    """One thing that a file holds. A table's header is a record without fields or a document."""

    document: Document | None
    record: Record | None = None


def matching(names: Iterable[str], wanted: str) -> list[str]:
    """The names that are exactly the wanted one, or else those that differ in case or spaces."""
    alike = [name for name in names if _plain(name) == _plain(wanted)]
    return [name for name in alike if name == wanted] or alike


def _plain(name: str) -> str:
    return name.strip().strip("\"'").lower()


def text_field_in(
    names: Sequence[str], wanted: str | None, noun: str, source: str, line: int
) -> str:
    """The one `noun`, column or field, that holds the text. A choice is never made in silence."""
    found = matching(names, wanted) if wanted else [n for n in names if _plain(n) == "text"]
    if len(found) == 1:
        return found[0]
    if found:
        both = " and ".join(f'{n} ("{name}")' for n, name in enumerate(names, 1) if name in found)
        message = f"the text could be in {noun}s {both}. Rename one, or choose with --text-field."
    else:
        listed = ", ".join(f'"{name:.40}"' for name in names[:50]) or "none"
        whole = "table" if noun == "column" else "record"
        message = (
            f'this {whole} has no "{wanted or "text"}" {noun}. Its {noun}s are: {listed}. Name the '
            "one that holds the text with --text-field."
        )
    raise InputError.at(source, line, message)


def distinct(names: Iterable[str]) -> tuple[str, ...]:
    """A name that comes again gets a number, as in pandas: `note`, `note.1`."""
    seen, found = Counter[str](), dict[str, None]()
    for name in names:
        own = name
        while own in found:
            seen[name] += 1
            own = f"{name}.{seen[name]}"
        found[own] = None
    return tuple(found)


def from_json(found: Found, source: str, text_field: str | None, default_id: str) -> Record:
    written = re.sub(r"\n[ \t]*", " ", found.written)
    record, names = Record(found.record, source, found.line, written), list(found.record)
    if written.count(f'"{text_field or "text"}"') > 1:  # A dictionary hides a repeated key.
        names = [key for key, _ in values_in(written)]
    field = text_field_in(names, text_field, "field", source, found.line)
    return with_text(record, field, default_id)


def with_text(record: Record, field: str, default_id: str) -> Record:
    text = record.fields.get(field)
    if text != text:  # Python writes a missing value of pandas as NaN.
        text = None
    if field not in record.fields or not isinstance(text, str | None):
        raise record.fault(f'this record has no "{field}" string. Give it one, or remove it.')
    names = {_plain(name): name for name in record.fields if name != field}
    given = (_as_id(record, names[key]) for key in _IDENTIFIERS if key in names)
    return replace(record, id=next(filter(None, given), default_id), text=text)


def _as_id(record: Record, name: str) -> str:
    if isinstance(value := record.fields[name], float):
        return record.json_values()[name]
    return "" if value is None else str(value).strip()


def record_for(document: Document) -> Record:
    """For a document that came in no record."""
    fields = {"id": document.id, "text": document.text}
    return Record(fields, document.source, 1, text=document.text)


def as_json_line(record: Record, added: dict[str, Any]) -> str:
    """A field that an earlier run added gets its new value in its old place."""
    if not record.fields:
        return ""
    if record.header or not record.written:
        return dump(record.fields | added)
    line, new = record.written, {key: added[key] for key in added if key not in record.fields}
    for key, span in reversed([*values_in(line)] if new.keys() != added.keys() else []):
        if key in added:
            line = line[: span.start] + dump(added[key]).rstrip() + line[span.stop :]
    return f"{line[:-1].rstrip()}, {dump(new)[1:]}" if new else f"{line}\n"
