"""Why each mention was resolved as it was."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

import numpy as np

from antecede.classifiers.boosting.learner import Learner, Scores, probability
from antecede.classifiers.boosting.reasons import Judgement, capped, judge, revised
from antecede.features.expletive import bergsma
from antecede.features.phrase import Phrase
from antecede.features.resources.counts import GAP
from antecede.features.tables import Column, Indices, MentionTable, PairTable
from antecede.resolver.pipeline import Resolution
from antecede.resolver.split.detection import ABOUT_LIMIT, LIMIT
from antecede.resolver.split.questions import Question
from antecede.resolver.split.scorers import likely_sets
from antecede.resolver.stages import constraints
from antecede.resolver.stages.detection import rows_of_it
from antecede.resolver.stages.integration import called_new, no_detector
from antecede.resolver.stages.ranking import link

_READER = "with_reader", "The geometric mean of the detector's probability and the reader's."


@dataclass(frozen=True, slots=True)
class Candidate:
    """An earlier phrase, at `start` to `end` of the text, and what a ranker made of it."""

    text: str
    start: int
    end: int
    chosen: bool
    judgement: Judgement


class Pattern(NamedTuple):
    """How often each kind of word fills the gap `_` in raw text."""

    words: str
    it: int
    they: int
    pronoun: int
    rare: int
    any: int


@dataclass(slots=True)
class Explanation:
    """Why a mention got its status. `print` shows it as `antecede explain` does."""

    text: str
    start: int
    end: int
    outcome: str
    overruled_by: str | None = None
    """What undid the ranker's link: `expletive`, `discourse-new`, `split` or `constraint`."""
    detectors: dict[str, Judgement] = field(default_factory=dict)
    candidates: list[Candidate] = field(default_factory=list)
    """Antecedents, the likeliest first. What their probabilities leave is for having none."""
    members: list[Candidate] = field(default_factory=list)
    """For a split anaphor, the entities that its sets were made from."""
    counts: list[Pattern] = field(default_factory=list)

    def __str__(self) -> str:
        from antecede.resolver.explain.view import as_text

        return as_text(self)

    def __repr__(self) -> str:
        return f"Explanation({self.text!r}, {self.start}:{self.end}, {self.outcome!r})"


Place = tuple[int, int, int | None]
"""Where a mention starts and ends in the text, and where its head starts."""


def explain(
    resolution: Resolution, places: Sequence[Place], most: int | None = None
) -> list[Explanation | None]:
    """With `most`, only so many reasons, and only for the likeliest and the chosen candidate."""
    document = resolution.document
    numbers: dict[object, int] = {}
    for number, mention in enumerate(document.mentions):
        start, end = document.offsets((mention.start, mention.end))
        # In OntoNotes's style a mention may have grown, so its head finds it too.
        numbers[start, end] = numbers[
            start, None, document.words[mention.head or mention.start].start
        ] = number
    asked = [
        numbers.get((start, end), numbers.get((start, None, head))) for start, end, head in places
    ]
    found = _Explainer(resolution, [n for n in asked if n is not None], most).explanations()
    return [
        None if number is None else found[resolution.prediction.rows[number]] for number in asked
    ]


class _Explainer:
    def __init__(self, resolution: Resolution, numbers: Sequence[int], most: int | None) -> None:
        assert resolution.evidence
        self.model, self.evidence, self.most = resolution.model, resolution.evidence, most
        self.document, self.prediction = resolution.seen, resolution.prediction
        self.table = self.evidence.table
        self.results = {self.prediction.rows[n]: self.prediction.mentions[n] for n in numbers}
        self.rows = np.array(sorted(self.results), dtype=np.intp)
        self.found = {
            row: Explanation(*self._phrase(row), self._outcome(row)) for row in self.results
        }

    def explanations(self) -> dict[int, Explanation]:
        model, table = self.model, self.table
        self._add_detector("mention", model.mention, self.rows, table.select(self.rows))
        its = table.select(rows := np.intersect1d(self.rows, rows_of_it(table)).astype(np.intp))
        its.supply("from_treebank", np.zeros(len(its)))
        self._add_detector("expletive", model.expletive, rows, its)
        for row, it in zip(rows.tolist(), its.mentions, strict=True):
            self.found[row].counts = _counts(it)
        self._add_detector("discourse-new", model.discourse_new, self.rows, table.select(self.rows))
        self._add_split_detector()
        self._add_candidates()
        self._add_members()
        return self.found

    def _phrase(self, row: int) -> tuple[str, int, int]:
        mention = self.table.mentions[row]
        start, end = self.document.offsets((mention.start, mention.end))
        return self.document.text[start:end], start, end

    def _outcome(self, row: int) -> str:
        result, antecedent = self.results[row], self.prediction.antecedents[row]
        if result.status == "split":
            members = (f'"{self._phrase(member)[0]}"' for member in self.prediction.groups[row])
            return f"split: {' + '.join(members)}"
        after = f': "{self._phrase(antecedent)[0]}"' if antecedent >= 0 else ""
        return f"{result.type or result.status}{after}"

    def _add_detector(
        self, name: str, learner: Learner, rows: Indices, table: MentionTable
    ) -> None:
        # Most phrases are plainly mentions, and a page has no room to say why.
        most = 0 if name == "mention" and self.most else self.most
        judgements = judge(learner, table, learner.probabilities(table).tolist(), most)
        for row, judgement in zip(rows.tolist(), judgements, strict=True):
            self.found[row].detectors[name] = judgement

    def _add_split_detector(self) -> None:
        rows, plurals = self.model.split_detectors.judged(self.table, self.model.set_scorer)
        asked = np.flatnonzero(np.isin(rows, self.rows))
        rows, plurals = rows[asked], plurals.select(asked)
        self._add_detector("split", self.model.split_detector, rows, plurals)
        for row, limit in zip(rows.tolist(), plurals.column(LIMIT).tolist(), strict=True):
            detectors = self.found[row].detectors
            detectors["split"] = capped(detectors["split"], limit, LIMIT, ABOUT_LIMIT)
            if self.model.reader:
                detectors["split"] = revised(detectors["split"], self.evidence.split[row], *_READER)

    def _add_candidates(self) -> None:
        pairs, probabilities = self.evidence.pairs, self.evidence.antecedent
        alone = link(pairs, probabilities, no_detector(self.evidence, self.model.thresholds)[0])
        ruled_out = constraints.ruled_out(pairs)
        barred = set(
            zip(
                pairs.anaphors[ruled_out].tolist(),
                pairs.candidates[ruled_out].tolist(),
                strict=True,
            )
        )
        new = called_new(self.evidence, self.model.thresholds, self.model.integration)
        for row, result in self.results.items():
            if alone.antecedents[row] >= 0 > self.prediction.antecedents[row]:
                causes = {
                    "expletive": result.type == "expletive",
                    "split": result.status == "split",
                    "discourse-new": new[row] and (row, alone.antecedents[row]) not in barred,
                    "constraint": True,
                }
                self.found[row].overruled_by = next(
                    cause for cause, holds in causes.items() if holds
                )
        chosen = {row: [self.prediction.antecedents[row]] for row in self.results}
        for row, candidate in self._ranked(self.model.ranker, pairs, probabilities, chosen):
            self.found[row].candidates.append(candidate)

    def _add_members(self) -> None:
        chosen = {
            row: self.prediction.groups[row]
            for row in self.rows.tolist()
            if row in self.prediction.groups
        }
        question = Question(self.table, np.array(self.prediction.entities, np.intp), list(chosen))
        if self.model.scorer not in ("sets", "pairs") or not (
            sets := likely_sets(question, self.model.split_ranker)
        ):
            return
        pairs = sets.members.pairs
        for row, member in self._ranked(
            self.model.split_ranker, pairs, probability(pairs.column("member_score")), chosen
        ):
            self.found[row].members.append(member)

    def _ranked(
        self, ranker: Learner, pairs: PairTable, probabilities: Scores, chosen: dict[int, list[int]]
    ) -> list[tuple[int, Candidate]]:
        """Each anaphor in `chosen` with each of its candidates, the likeliest first."""
        order = np.lexsort((-probabilities, pairs.anaphors))
        order = order[np.isin(pairs.anaphors[order], list(chosen))]
        ends = zip(pairs.anaphors[order].tolist(), pairs.candidates[order].tolist(), strict=True)
        taken = np.array([candidate in chosen[anaphor] for anaphor, candidate in ends], dtype=bool)
        first = np.diff(pairs.anaphors[order], prepend=-1) != 0
        in_full = taken | first | (self.most is None)
        judgements: dict[int, Judgement] = {}
        for rows, most in ((order[in_full], self.most), (order[~in_full], 0)):
            found = judge(ranker, _Rows(pairs, rows), probabilities[rows].tolist(), most)
            judgements |= zip(rows.tolist(), found, strict=True)
        return [
            (
                int(pairs.anaphors[row]),
                Candidate(*self._phrase(pairs.candidates[row]), is_taken, judgements[row]),
            )
            for row, is_taken in zip(order.tolist(), taken.tolist(), strict=True)
        ]


class _Rows:
    """Some rows of a table, in any order."""

    def __init__(self, table: PairTable, rows: Indices) -> None:
        self.symbols, self.text, self._rows = table.symbols, table.text, rows
        self._column = cache(lambda name: table.column(name)[rows])

    def column(self, name: str) -> Column:
        return self._column(name)

    def __len__(self) -> int:
        return len(self._rows)


def _counts(it: Phrase) -> list[Pattern]:
    return [
        Pattern(" ".join(words).replace(GAP, "_"), *map(round, counts))
        for size in (5, 4, 3)
        for words, counts in zip(
            bergsma.pattern_words(it, size), bergsma.patterns(it, size), strict=True
        )
        if counts.any
    ]
