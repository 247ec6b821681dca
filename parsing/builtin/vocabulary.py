"""The numbers by which the built-in parser knows words, and the labels that it gives them."""

import json
import re
from array import array
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from functools import cache, lru_cache
from itertools import accumulate, chain
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer
from tokenizers.models import WordPiece
from tokenizers.normalizers import BertNormalizer
from tokenizers.pre_tokenizers import BertPreTokenizer

Numbers = NDArray[np.int64]

SPELLINGS = 3
"""A word is known by itself in lower case, by its ending and by its shape."""
_REPEATS = re.compile(r"(.)\1\1+")
MOST_PIECES = 500
"""In one run of the encoder, which has no more positions."""
_PIECES_OF_A_WORD = 6


class Pieces(NamedTuple):
    """A sentence's word pieces between its two marks, and the place of each word's first."""

    numbers: list[int]
    firsts: list[int]


def spellings_of(form: str) -> tuple[str, str, str]:
    shape = _REPEATS.sub(r"\1\1", "".join(map(_kind_of, form)))
    return f"word {form.lower()}", f"ending {form.lower()[-3:]}", f"shape {shape[:6]}"


@cache
def _kind_of(mark: str) -> str:
    return "X" if mark.isupper() else "x" if mark.isalpha() else "0" if mark.isdigit() else mark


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
        numbers = {piece: number for number, piece in enumerate(self.pieces)}
        self._start, self._end, self._unknown = numbers["[CLS]"], numbers["[SEP]"], numbers["[UNK]"]
        self._cutter = Tokenizer(WordPiece(numbers))
        self._cutter.normalizer, self._cutter.pre_tokenizer = BertNormalizer(), BertPreTokenizer()
        self._spellings = {spelling: number for number, spelling in enumerate(self.spellings)}
        self._row = lru_cache(maxsize=10_000)(self._row_of)
        self._cut = lru_cache(maxsize=10_000)(self._pieces_of)

    @classmethod
    def load(cls, path: Path) -> "Vocabulary":
        return cls(**json.loads(path.read_bytes()))

    def save(self, path: Path) -> None:
        path.write_bytes(json.dumps(asdict(self)).encode())

    def spelled(self, forms: Sequence[str]) -> Numbers:
        """A row for each word."""
        rows = bytearray().join(map(self._row, forms))
        return np.frombuffer(rows, np.int64).reshape(-1, SPELLINGS)

    def in_pieces(self, forms: Sequence[str]) -> Pieces:
        words = list(map(self._cut, forms))
        numbers = [self._start, *chain.from_iterable(words), self._end]
        return Pieces(numbers, [*accumulate(map(len, words[:-1]), initial=1)])

    def _row_of(self, form: str) -> bytes:
        return array("q", [self._spellings.get(own, 0) for own in spellings_of(form)]).tobytes()

    def _pieces_of(self, form: str) -> tuple[int, ...]:
        if form.isascii() and form.isalpha() and (whole := self._cutter.token_to_id(form.lower())):
            return (whole,)
        pieces = self._cutter.encode(form[:40], add_special_tokens=False).ids
        return tuple(pieces[:_PIECES_OF_A_WORD] or [self._unknown])
