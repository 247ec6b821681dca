"""GAP (Webster et al. 2018): a passage, a pronoun, and whether it is each of two names."""

import csv
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from antecede.corpus.errors import InputError
from antecede.corpus.io.decoding import read_lines

_COLUMNS = "ID Text Pronoun Pronoun-offset A A-offset A-coref B B-offset B-coref".split()


class NameChoice(NamedTuple):
    id: str
    text: str
    pronoun: range
    names: tuple[range, range]
    """Of characters."""
    answers: tuple[bool, bool]


def read(path: Path, encoding: str | None = None) -> Iterator[NameChoice]:
    lines = (line.rstrip() for line in read_lines(path, encoding))
    rows = csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE, restval="")
    if absent := [name for name in _COLUMNS if name not in (rows.fieldnames or ())]:
        raise InputError.at(
            str(path), 1, f"GAP's column {absent[0]} is missing. Give one of GAP's .tsv files."
        )
    for row in rows:
        try:
            yield _choice(row)
        except ValueError as error:
            message = f"this row is not as GAP's are ({error}). Restore it."
            raise InputError.at(str(path), rows.line_num, message) from None


def _choice(row: dict[str, str]) -> NameChoice:
    def place(column: str) -> range:
        start = int(row[f"{column}-offset"])
        if not row["Text"].startswith(row[column], start):
            raise ValueError(f'"{row[column]}" is not at {start}')
        return range(start, start + len(row[column]))

    a, b = (row[f"{name}-coref"].strip().lower() for name in "AB")
    if not {a, b} <= {"true", "false"}:
        raise ValueError("A-coref and B-coref must be TRUE or FALSE")
    names, answers = (place("A"), place("B")), (a == "true", b == "true")
    return NameChoice(row["ID"], row["Text"], place("Pronoun"), names, answers)
