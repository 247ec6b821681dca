"""Feature values as columns: one row for each mention, or for each anaphor and candidate."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import count
from typing import Any

import numpy as np
from numpy.typing import NDArray

from antecede.features.mention import Mention
from antecede.features.registry import FEATURES

Column = NDArray[Any]
Indices = NDArray[np.intp]

_LIST_WIDTH = 10


class MentionTable:
    """Computes each column once. A string is stored as its number, and "" as 0."""

    def __init__(self, mentions: Sequence[Mention]) -> None:
        self.mentions = list(mentions)
        self.symbols: dict[str, int] = defaultdict(count(1).__next__, {"": 0})
        self._columns: dict[str, Column] = {}

    def __len__(self) -> int:
        return len(self.mentions)

    def column(self, name: str) -> Column:
        """A feature's values, or else those of an attribute of the mentions."""
        if name not in self._columns:
            feature = FEATURES.get(name)
            if feature and feature.function:
                values = [feature.function(mention) for mention in self.mentions]
            else:
                values = [getattr(mention, name) for mention in self.mentions]
            self._columns[name] = self._array(
                values, is_bag=bool(feature and feature.kind == "bag")
            )
        return self._columns[name]

    def supply(self, name: str, values: Column) -> None:
        self._columns[name] = values

    def select(self, rows: Indices) -> "MentionTable":
        """Some of the mentions, with the columns computed so far."""
        table = MentionTable([self.mentions[row] for row in rows.tolist()])
        table.symbols = self.symbols
        table._columns = {name: column[rows] for name, column in self._columns.items()}
        return table

    def _array(self, values: list[Any], *, is_bag: bool) -> Column:
        if is_bag:
            return np.fromiter(values, dtype=object, count=len(values))
        if values and isinstance(values[0], str):
            return np.array([self.symbols[value] for value in values], dtype=np.int32)
        if values and isinstance(values[0], list):
            padded = np.zeros(
                (len(values), max(1, min(_LIST_WIDTH, max(map(len, values))))), np.int32
            )
            for row, strings in enumerate(values):
                if strings := strings[:_LIST_WIDTH]:
                    padded[row, : len(strings)] = [self.symbols[string] for string in strings]
            return padded
        return np.array(values)


class Mentions:
    """One side of a list of pairs. Each attribute is a column: `anaphor.sentence`."""

    def __init__(self, table: MentionTable, rows: Indices) -> None:
        self._table, self.order = table, rows

    def __getattr__(self, name: str) -> Column:
        column = self.__dict__[name] = self._table.column(name)[self.order]
        return column


class PairTable:
    """Pairs in order of anaphor. "anaphor.length" names a feature of one side."""

    def __init__(self, table: MentionTable, anaphors: Indices, candidates: Indices) -> None:
        self.table, self.anaphors, self.candidates = table, anaphors, candidates
        self.symbols = table.symbols
        self._sides = {
            "anaphor": Mentions(table, anaphors),
            "candidate": Mentions(table, candidates),
        }
        self._supplied: dict[str, Column] = {}

    def __len__(self) -> int:
        return len(self.anaphors)

    @property
    def starts(self) -> Indices:
        """The first row of each anaphor."""
        return np.flatnonzero(np.diff(self.anaphors, prepend=-1))

    def column(self, name: str) -> Column:
        if not len(self):
            return np.zeros(0, dtype=bool)
        side, _, attribute = name.rpartition(".")
        if side:
            return getattr(self._sides[side], attribute)
        function = FEATURES[name].function
        return (
            self._supplied[name]
            if name in self._supplied or not function
            else function(**self._sides)
        )

    def supply(self, name: str, values: Column) -> None:
        self._supplied[name] = values


def shared(left: Column, right: Column) -> Column:
    """For two columns of lists of strings, how many of each left list are in the right one."""
    left = left.reshape(len(left), -1)
    found = np.zeros(left.shape, dtype=bool)
    for items in right.reshape(len(right), -1).T:
        found |= left == items[:, None]
    return (found & (left > 0)).sum(axis=1)


def size(lists: Column) -> Column:
    return (lists > 0).sum(axis=1)


def same(left: Column, right: Column) -> Column:
    """1 where two strings are equal, 0 where they differ, and -1 where either is empty."""
    return np.where((left > 0) & (right > 0), left == right, -1)
