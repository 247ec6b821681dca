"""How strongly two nouns, or a noun and a frame, go together: in raw text, WordNet and TNE."""

from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

FILE = "associations.npz"
OF, PART, LINKED, RELATIONAL, USES, FRAME = range(1, 7)
"""The kinds of count. `RELATIONAL` and `USES` are of one noun, and have "" for the other. `FRAME`
is of a frame such as "peel _" and a noun or a "=class" that fills it, with "" for a total.
`LINKED` has "" for the phrases of a noun that are linked to any other, and "-" for the rest."""
_STEPS = 8
"""A stored value is so many times the binary logarithm of one more than the count."""


def code_of(word: str) -> int:
    return crc32(word.encode(errors="replace")) >> 1


def _keys(
    kind: int | NDArray[np.int64], ours: NDArray[np.int64], theirs: NDArray[np.int64]
) -> NDArray[np.uint32]:
    """About one pair in 7,000 gets another's count."""
    mixed = (
        (ours.astype(np.uint64) << np.uint64(32))
        + theirs.astype(np.uint64) * np.uint64(8)
        + np.asarray(kind, np.uint64)
    )
    return (mixed * np.uint64(0x9E3779B97F4A7C15) >> np.uint64(32)).astype(np.uint32)


class Associations:
    """The file is read on first use. A model of the first release has none."""

    def __init__(self, path: Path) -> None:
        self.path = path

    @cached_property
    def _arrays(self) -> tuple[NDArray[np.uint32], NDArray[np.uint8]]:
        if not self.path.exists():
            return np.zeros(1, np.uint32), np.zeros(1, np.uint8)
        with np.load(self.path) as stored:
            return stored["keys"], stored["values"]

    def log_counts(
        self, kind: int, ours: NDArray[np.int64], theirs: NDArray[np.int64]
    ) -> NDArray[np.float64]:
        """For two columns of `code_of` a noun."""
        (known, values), keys = self._arrays, _keys(kind, ours, theirs)
        places = known.searchsorted(keys).clip(max=len(known) - 1)
        return np.where(known[places] == keys, values[places], 0) / _STEPS


def save(path: Path, counts: Mapping[tuple[int, str, str], int]) -> None:
    kinds, ours, theirs = np.array(
        [(k, code_of(a), code_of(b)) for k, a, b in counts] or [(0, 0, 0)]
    ).T
    keys, places = np.unique(_keys(kinds, ours, theirs), return_index=True)
    values = (_STEPS * np.log2(1 + np.array([*counts.values()] or [0]))).round().clip(max=255)
    np.savez(path, keys=keys, values=values[places].astype(np.uint8))
