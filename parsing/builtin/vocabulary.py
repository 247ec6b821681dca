"""The numbers by which the built-in parser knows words, and the labels that it gives them."""

import json
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from functools import lru_cache
from itertools import accumulate, chain
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[np.int64]

SPELLINGS = 3
"""A word is known by itself in lower case, by its ending and by its shape."""
_PART = re.compile(r"[^\W_]+|\S")
_MOST_PIECES = 6


def spellings_of(form: str) -> tuple[str, str, str]:
    kinds = (
        "X" if c.isupper() else "x" if c.isalpha() else "0" if c.isdigit() else c for c in form
    )
    shape = re.sub(r"(.)\1\1+", r"\1\1", "".join(kinds))
    return f"word {form.lower()}", f"ending {form.lower()[-3:]}", f"shape {shape[:6]}"


def common(items: Iterable[str], fewest: int) -> list[str]:
    return sorted(item for item, count in Counter(items).items() if count >= fewest)


@dataclass
class Vocabulary:
    pieces: list[str]
    """The encoder's word pieces, BERT's way: a piece inside a word begins with ##."""
    spellings: list[str]
    """The first is for any other."""
    tags: list[str]
    """A universal tag, a Penn Treebank tag and morphological features, with tabs between."""
    relations: list[str]

    def __post_init__(self) -> None:
        self._pieces = {piece: number for number, piece in enumerate(self.pieces)}
        self._spellings = {spelling: number for number, spelling in enumerate(self.spellings)}
        self._numbers = lru_cache(maxsize=50_000)(self._numbers_of)

    @classmethod
    def load(cls, path: Path) -> "Vocabulary":
        return cls(**json.loads(path.read_bytes()))

    def save(self, path: Path) -> None:
        path.write_bytes(json.dumps(asdict(self)).encode())

    def spelled(self, forms: Sequence[str]) -> Numbers:
        """A row for each word."""
        return np.array([self._numbers(form)[0] for form in forms], np.int64)

    def in_pieces(self, forms: Sequence[str]) -> tuple[Numbers, Numbers]:
        """The pieces of a sentence between its two marks, and the place of each word's first."""
        words = [self._numbers(form)[1] for form in forms]
        pieces = [self._pieces["[CLS]"], *chain.from_iterable(words), self._pieces["[SEP]"]]
        firsts = [*accumulate(map(len, words), initial=1)]
        return np.array(pieces, np.int64), np.array(firsts[:-1], np.int64)

    def _numbers_of(self, form: str) -> tuple[list[int], list[int]]:
        letters = unicodedata.normalize("NFD", form.lower()[:40])
        bare = "".join([letter for letter in letters if not unicodedata.combining(letter)])
        pieces = [piece for part in _PART.findall(bare) for piece in self._cut(part)]
        spellings = [self._spellings.get(spelling, 0) for spelling in spellings_of(form)]
        return spellings, pieces[:_MOST_PIECES] or [self._pieces["[UNK]"]]

    def _cut(self, word: str) -> list[int]:
        """The longest known piece first, again and again."""
        pieces: list[int] = []
        while word:
            mark = "##" if pieces else ""
            size = next((n for n in range(len(word), 0, -1) if mark + word[:n] in self._pieces), 0)
            if not size:
                return [self._pieces["[UNK]"]]
            pieces.append(self._pieces[mark + word[:size]])
            word = word[size:]
        return pieces
