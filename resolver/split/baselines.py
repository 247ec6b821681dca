"""The scorers that Yu et al. 2020 compare with, which learn nothing."""

from dataclasses import dataclass

import numpy as np

from antecede.resolver.split.questions import FEWEST, MOST, Groups, Question, Scorer, decode


@dataclass(frozen=True, slots=True)
class Recent:
    """The nearest distinct entities."""

    count: int

    def members(self, question: Question) -> Groups:
        found = {row: question.latest(row)[-self.count :].tolist() for row in question.anaphors}
        return {row: rows for row, rows in found.items() if len(rows) >= FEWEST}


class Random:
    """Random probabilities, the same each time for a document, decoded like a learner's."""

    def members(self, question: Question) -> Groups:
        pairs = question.pairs([question.candidates(row) for row in question.anaphors])
        return decode(question, pairs, np.random.default_rng(len(pairs)).random(len(pairs)))


BASELINES: dict[str, Scorer] = {f"recent-{n}": Recent(n) for n in range(FEWEST, MOST + 1)}
BASELINES["random"] = Random()
