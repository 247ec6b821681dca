"""Find many strings at once among many thousands."""

from collections.abc import Collection
from itertools import chain

import numpy as np

from antecede.features.tables import Column, Indices

_FREE = -1
"""Nothing has this hash."""


class Lookup:
    """A dictionary waits for memory at each key. This table of hashes is searched in columns.

    Python's hashes differ between processes, so its owner makes it anew in each.
    """

    def __init__(self, strings: Collection[str]) -> None:
        self._mask = (2 << len(strings).bit_length()) - 1
        keys = np.fromiter(map(hash, strings), np.int64, len(strings))
        order, steps = np.argsort(keys & self._mask), np.arange(len(strings))
        # Each takes the first free slot from its own on. The last slot stays free.
        slots = np.maximum.accumulate((keys[order] & self._mask) - steps) + steps
        size = max(self._mask, slots.max(initial=0)) + 2
        self._hashes, self._numbers = np.full(size, _FREE, np.int64), np.zeros(size, np.int32)
        self._hashes[slots], self._numbers[slots] = keys[order], order + 1

    def numbers(self, bags: Column) -> Indices:
        """Each of their strings' place in the collection, from 1, or 0 if it is not there."""
        keys = np.fromiter(map(hash, chain.from_iterable(bags)), np.int64)
        slots = keys & self._mask
        tried = self._hashes.take(slots)
        sought = ((tried != keys) & (tried != _FREE)).nonzero()[0]
        while len(sought):
            slots[sought] += 1
            tried = self._hashes.take(slots.take(sought))
            sought = sought[(tried != keys.take(sought)) & (tried != _FREE)]
        return self._numbers.take(slots).astype(np.intp)
