"""A record's fields: which of them is the text, which the id, and how they come back as JSON."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from antecede.corpus.document import Document
from antecede.corpus.errors import InputError
from antecede.corpus.records.json_objects import Found, dump

_IDENTIFIERS = ("id", "doc_id", "doc_key", "document_id", "_id", "name")


@dataclass(frozen=True, slots=True)
class Header:
    """How a table is laid out."""

    names: tuple[str, ...]
    delimiter: str = ","
    written: str = ""
    """As the file has it, with any title rows above it and without its line end."""
    line_end: str = "\n"


@dataclass(frozen=True, slots=True)
class Record:
    fields: dict[str, Any]
    source: str
    line: int
    written: str = ""
    """As the file has it, so that numbers, quotes and spaces come back unchanged."""
    header: Header | None = None
    bare: bool = False
    """It is a tab-separated row whose quotes are only quotes."""
    id: str = ""
    text: str | None = None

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
    names = list(found.record)
    if found.written.count(f'"{text_field or "text"}"') > 1:  # A dictionary hides a repeated key.
        names = json.loads(found.written, object_pairs_hook=lambda pairs: [k for k, _ in pairs])
    field = text_field_in(names, text_field, "field", source, found.line)
    return with_text(Record(found.record, source, found.line, found.written), field, default_id)


def with_text(record: Record, field: str, default_id: str) -> Record:
    if not isinstance(text := record.fields.get(field), str):
        raise record.fault(f'this record has no "{field}" string. Give it one, or remove it.')
    others = {_plain(name): value for name, value in record.fields.items() if name != field}
    given = (str(others[key]).strip() for key in _IDENTIFIERS if others.get(key) not in (None, ""))
    return replace(record, id=next(given, default_id), text=text)


def record_for(document: Document) -> Record:
    """For a document that came in no record."""
    return Record({"id": document.id, "text": document.text}, document.source, 1)


def as_json_line(record: Record, added: dict[str, Any]) -> str:
    if not record.fields:
        return ""
    if record.header or not record.written or record.fields.keys() & added.keys():
        return dump(record.fields | added)
    one_line = " ".join(re.split(r"\n[ \t]*", record.written[:-1].rstrip()))
    return f"{one_line}, {dump(added)[1:]}"
