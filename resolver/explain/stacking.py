"""Which learner is behind each earlier stage's score, so that its share can be carried back."""

from functools import cache

import numpy as np

from antecede.classifiers.boosting.learner import Learner, Table
from antecede.classifiers.boosting.reasons import Shares, Source
from antecede.features.tables import Column, Indices, MentionTable, PairTable
from antecede.resolver.model import Model

_OF_THE_PAIR = (
    *("first_pass", "first_pass_entity", "first_pass_share", "first_pass_rank"),
    *("anaphor.first_pass_anaphoricity", "anaphor.first_pass_best"),
)
_OF_THE_BEST_PAIR = ("first_pass_anaphoricity", "first_pass_best", "first_pass_plural")


class Rows:
    """Some rows of a table, in any order."""

    def __init__(self, table: Table, rows: Indices) -> None:
        self.symbols, self.text, self._rows = table.symbols, table.text, rows
        self._column = cache(lambda name: table.column(name)[rows])

    def column(self, name: str) -> Column:
        return self._column(name)

    def __len__(self) -> int:
        return len(self._rows)


def of_pairs(model: Model, ranker: Learner, pairs: PairTable, rows: Indices) -> Shares:
    table = Rows(pairs, rows)
    sides = [
        source
        for side, own in (("anaphor.", pairs.anaphors), ("candidate.", pairs.candidates))
        for source in _of_one_mention(model, ranker, pairs.table, own[rows], side)
    ]
    if "first_pass" not in ranker.encoder.features:
        return Shares(ranker, table, sides)
    return Shares(ranker, table, [Source(_OF_THE_PAIR, Shares(model.first_pass, table)), *sides])


def of_mentions(model: Model, learner: Learner, table: MentionTable) -> Shares:
    return Shares(learner, table, _of_one_mention(model, learner, table, np.arange(len(table)), ""))


def of_newness(model: Model, pairs: PairTable, rows: Indices) -> Shares:
    """For mentions that have a candidate. The first pass's scores stand for its likeliest."""
    best = np.flatnonzero(pairs.column("first_pass_rank") == 0)
    first_pass = Shares(
        model.first_pass, Rows(pairs, best[pairs.anaphors[best].searchsorted(rows)])
    )
    sources = _of_one_mention(model, model.discourse_new, pairs.table, rows, "")
    return Shares(
        model.discourse_new,
        pairs.table.select(rows),
        [Source(_OF_THE_BEST_PAIR, first_pass, sign=-1), *sources],
    )


def _of_one_mention(
    model: Model, learner: Learner, table: MentionTable, rows: Indices, side: str
) -> list[Source]:
    """Each earlier detector whose score the learner sees, asked about those rows."""
    own, names = table.select(rows), learner.encoder.features
    sign = 1 if learner is model.discourse_new else -1
    behind = {"mention_score": (model.mention, -sign), "wording_score": (model.wording, sign)}
    return [
        Source([side + name], Shares(earlier, own), side, direction)
        for name, (earlier, direction) in behind.items()
        if side + name in names
    ]
