"""WinoBias (Zhao et al. 2018): a numbered sentence, with brackets round a job and its pronouns."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from antecede.corpus.errors import InputError
from antecede.corpus.io.decoding import read_lines

_NAME = re.compile(r"(pro|anti)_stereotyped_(type[12])")
_MARKED = re.compile(r"\[([^][]+)\]")
_PRONOUNS = frozenset("he him his himself she her hers herself".split())


class Sentence(NamedTuple):
    text: str
    occupation: range
    pronoun: range
    """Of characters. It is the first that is marked."""
    stereotype: str
    """`pro` or `anti`."""
    type: str


def read(path: Path, encoding: str | None = None) -> Iterator[Sentence]:
    if not (name := _NAME.search(path.name)):
        raise InputError(
            f"{path}: the name does not say which part of WinoBias this is. Keep the corpus's own "
            "names, such as pro_stereotyped_type1.txt.dev."
        )
    for number, line in enumerate(read_lines(path, encoding), 1):
        if not (marked := re.sub(r"^\d+\s+", "", line.strip())):
            continue
        places: dict[bool, range] = {}
        for count, found in enumerate(_MARKED.finditer(marked)):
            start = found.start() - 2 * count
            is_pronoun = found[1].strip().lower() in _PRONOUNS
            places.setdefault(is_pronoun, range(start, start + len(found[1])))
        if len(places) < 2:
            message = "this does not mark an occupation and a pronoun. Put each in [brackets]."
            raise InputError.at(str(path), number, message)
        yield Sentence(_MARKED.sub(r"\1", marked), places[False], places[True], name[1], name[2])
