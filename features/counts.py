"""How often each kind of word fills the gap in a short pattern, in a large amount of text.

The table is two memory-mapped arrays: the patterns' 32-bit hashes in order, and their counts on
a logarithmic scale. About one unseen pattern in 4,000 gets another's counts.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

import numpy as np

GAP = "<gap>"
NAME = "<name>"
FILES = ("count-keys.npy", "count-values.npy")

MULTIPLIER = 0x9E3779B97F4A7C15
PRONOUN_PATTERN, ARTICLE_PATTERN = 1, 2
STEPS = 8
"""A stored value is `STEPS` times the binary logarithm of one more than the count."""

_IRREGULAR = (
    dict.fromkeys(["is", "are", "am", "was", "were", "'s", "'re", "'m"], "be")
    | dict.fromkeys(["has", "had", "'ve"], "have")
    | dict.fromkeys(["does", "did"], "do")
    | {"n't": "not", "'ll": "will", "'d": "would", "goes": "go", "took": "take", "made": "make"}
    | dict.fromkeys(["?", "!", "¶"], ".")
)
_COUNTS = (2 ** (np.arange(256) / STEPS) - 1).tolist()


class Fillers(NamedTuple):
    """Bergsma et al.'s five kinds of filler."""

    it: float = 0
    they: float = 0
    pronoun: float = 0
    rare: float = 0
    any: float = 0


class Articles(NamedTuple):
    the: float = 0
    a: float = 0
    any: float = 0


@lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    """A form that is the same after *it* and after *they*, and for any digits."""
    word = word.lower()
    if word in _IRREGULAR:
        return _IRREGULAR[word]
    if len(word) > 3 and word.endswith("s") and not word.endswith("ss"):
        word = word[:-1]
    return re.sub(r"\d+", "0", word)[:7]


def word_hash(word: str) -> int:
    return crc32(word.encode())


class CountTable:
    def __init__(self, folder: Path) -> None:
        self._keys, self._values = (
            np.asarray(np.load(folder / name, mmap_mode="r", allow_pickle=False)) for name in FILES
        )
        self.articles = lru_cache(maxsize=20_000)(self._articles)

    def fillers(self, pattern: Sequence[str]) -> Fillers:
        """The counts for stems around a `GAP`: (GAP, "be", "able", "to")."""
        return Fillers(*self._find(PRONOUN_PATTERN, pattern))

    def _articles(self, words: tuple[str, ...]) -> Articles:
        """How often lower-cased words follow *the*, follow *a* or *an*, and occur at all."""
        the, a, _, _, total = self._find(ARTICLE_PATTERN, [GAP, *words]) or [0.0] * 5
        return Articles(the, a, total)

    def _find(self, key: int, pattern: Sequence[str]) -> list[float]:
        for word in pattern:
            key = (key + word_hash(word)) * MULTIPLIER % 2**64
        place = self._keys.searchsorted(np.uint32(key >> 32))
        if place == len(self._keys) or self._keys[place] != key >> 32:
            return []
        return [_COUNTS[value] for value in self._values[place].tolist()]
