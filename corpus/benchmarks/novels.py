"""The Project Dialogism Novel Corpus: a novel's text, its characters, and who says what."""

import csv
import json
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple, TypeVar

from antecede.corpus.errors import InputError
from antecede.corpus.io.decoding import read_lines

TEXT = "novel_text.txt"
_STRING = re.compile(r"""'([^']*)'|"([^"]*)\"""")
Item = TypeVar("Item")


class Novel(NamedTuple):
    id: str
    text: str
    aliases: dict[str, set[str]]
    """By each character's main name."""
    quotations: list[tuple[list[range], str]]
    """The characters of each one's parts, and its speaker."""


def read(folder: Path, encoding: str | None = None) -> Novel:
    aliases = dict(_rows(folder / "character_info.csv", _character, encoding))
    # A speaker may be given by an alias.
    main = {alias: name for name, own in aliases.items() for alias in own} | {n: n for n in aliases}
    rows = _rows(folder / "quotation_info.csv", _quotation, encoding)
    quotations = [(parts, main.get(speaker, speaker)) for parts, speaker in rows]
    return Novel(folder.name, "".join(read_lines(folder / TEXT, encoding)), aliases, quotations)


def _character(row: dict[str, str]) -> tuple[str, set[str]]:
    aliases = {single or double for single, double in _STRING.findall(row["Aliases"])}
    return row["Main Name"], {row["Main Name"], *aliases}


def _quotation(row: dict[str, str]) -> tuple[list[range], str]:
    """Despite their name, the spans count characters."""
    return [range(*span) for span in json.loads(row["quoteByteSpans"])], row["speaker"]


def _rows(
    path: Path, item: Callable[[dict[str, str]], Item], encoding: str | None
) -> Iterator[Item]:
    rows = csv.DictReader(read_lines(path, encoding))
    try:
        yield from map(item, rows)
    except (csv.Error, KeyError, TypeError, ValueError) as error:
        message = f"this row is not as the corpus's are ({error!r:.60}). Restore the file."
        raise InputError.at(str(path), rows.line_num, message) from None
