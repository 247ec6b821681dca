"""Make explanations from the record of a document's decisions."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

import numpy as np

from antecede.classifiers.boosting.learner import Learner, Scores, probability
from antecede.classifiers.boosting.reasons import Judgement, judge, revised
from antecede.corpus.document import Markable
from antecede.features.expletive import bergsma
from antecede.features.phrase import Phrase
from antecede.features.resources.counts import GAP
from antecede.features.tables import Column, Indices, MentionTable, PairTable
from antecede.resolver.explain.explanation import Candidate, Explanation, Pattern
from antecede.resolver.pipeline import Resolution
from antecede.resolver.split.scorers import likely_sets
from antecede.resolver.stages.detection import as_in_corpus, rows_of_it
from antecede.resolver.stages.integration import EXPLETIVE, NEW
from antecede.resolver.stages.splits import SPLIT, scorer_name

_LIMIT = (
    "gate_limit",
    "The most that its probability may be: twice that of the gate, which sees no members.",
)
_READER = "with_reader", "The geometric mean of the detector's probability and the reader's."


Place = tuple[int, int, int | None]
"""Where a mention starts and ends in the text, and where its head starts."""


def explain(
    resolution: Resolution, places: Sequence[Place], most: int | None = None
) -> list[Explanation | None]:
    """With `most`, only so many reasons, and only for the likeliest and the chosen candidate."""
    seen, by_place = resolution.seen, dict[object, int]()
    for row, mention in zip(
        resolution.prediction.splits.partition.rows, seen.mentions, strict=True
    ):
        start, end = seen.offsets((mention.start, mention.end))
        # In OntoNotes's style a mention may have grown, so its head finds it too.
        by_place[start, end] = by_place[
            start, None, seen.words[mention.head or mention.start].start
        ] = row
    asked = [
        by_place.get((start, end), by_place.get((start, None, head))) for start, end, head in places
    ]
    found = _Explainer(resolution, {row for row in asked if row is not None}, most).explanations()
    return [None if row is None else found[row] for row in asked]


class _Explainer:
    """It reads the decisions from their record. Only the features' shares are worked out here."""

    def __init__(self, resolution: Resolution, rows: set[int], most: int | None) -> None:
        self.model, self.options, self.most = resolution.model, resolution.options, most
        self.document, self.evidence = resolution.seen, resolution.evidence
        self.splits, self.table = resolution.prediction.splits, resolution.evidence.ranking.table
        self.links, self.rows = self.splits.partition.links, np.array(sorted(rows), np.intp)
        results = zip(self.splits.partition.rows, self.document.mentions, strict=True)
        self.found = {row: self._decided(row, result) for row, result in results if row in rows}

    def explanations(self) -> dict[int, Explanation]:
        model, asked = self.model, self.table.select(self.rows)
        its = as_in_corpus(asked.select(rows := rows_of_it(asked)))
        for row, it in zip(self.rows[rows].tolist(), its.mentions, strict=True):
            self.found[row].counts = _counts(it)
        self._add_detector("mention", model.mention, self.rows, asked, "mention_score")
        self._add_detector(EXPLETIVE, model.expletive, self.rows[rows], its, "expletive_score")
        self._add_detector(NEW, model.discourse_new, self.rows, asked, "discourse_new_score")
        self._add_split_detector()
        self._add_candidates()
        self._add_members()
        return self.found

    def _phrase(self, row: int) -> tuple[str, int, int]:
        mention = self.table.mentions[row]
        start, end = self.document.offsets((mention.start, mention.end))
        return self.document.text[start:end], start, end

    def _decided(self, row: int, result: Markable) -> Explanation:
        antecedent, outcome = self.links.antecedents[row], f"{result.type or result.status}"
        if antecedent >= 0:
            outcome += f': "{self._phrase(antecedent)[0]}"'
            return Explanation(*self._phrase(row), outcome, rule=self.links.made_by.get(row))
        if result.status == "split":
            outcome += ": " + " + ".join(f'"{self._phrase(m)[0]}"' for m in self.splits.groups[row])
        cause = self.links.overruled.get(row)
        if cause in (None, EXPLETIVE, NEW, SPLIT):
            return Explanation(*self._phrase(row), outcome, cause)
        return Explanation(*self._phrase(row), outcome, "constraint", cause)

    def _add_detector(
        self, name: str, learner: Learner, rows: Indices, table: MentionTable, column: str
    ) -> None:
        # Most phrases are plainly mentions, and a page has no room to say why.
        is_brief = (name == "mention" and self.most) or name in self.options.stand_ins
        judgements = judge(
            learner, table, table.column(column).tolist(), 0 if is_brief else self.most
        )
        for row, judgement in zip(rows.tolist(), judgements, strict=True):
            self.found[row].detectors[name] = judgement

    def _add_split_detector(self) -> None:
        plurals, detector = self.evidence.plurals, self.model.split_detector
        table = plurals.table.select(asked := np.flatnonzero(np.isin(plurals.rows, self.rows)))
        judgements = judge(detector, table, detector.probabilities(table).tolist(), self.most)
        for place, judgement in zip(asked.tolist(), judgements, strict=True):
            row, limit = int(plurals.rows[place]), float(plurals.limits[place])
            if judgement.probability > limit:
                judgement = revised(judgement, limit, *_LIMIT)
            if judgement.probability != plurals.scores[row]:
                judgement = revised(judgement, float(plurals.scores[row]), *_READER)
            self.found[row].detectors[SPLIT] = judgement

    def _add_candidates(self) -> None:
        ranking, chosen = (
            self.evidence.ranking,
            {row: [self.links.antecedents[row]] for row in self.found},
        )
        ranked = self._ranked(ranking.ranker, ranking.pairs, ranking.probabilities, chosen)
        for pair, candidate in ranked:
            barred = replace(candidate, barred_by=self.links.barred.get(pair))
            self.found[int(ranking.pairs.anaphors[pair])].candidates.append(barred)

    def _add_members(self) -> None:
        chosen = {row: group for row, group in self.splits.groups.items() if row in self.found}
        question = replace(self.splits.question, anaphors=list(chosen))
        is_ranked = scorer_name(self.model, self.options) in ("sets", "pairs")
        if is_ranked and (sets := likely_sets(question, self.model.split_ranker)):
            pairs = sets.members.pairs
            scores = probability(pairs.column("member_score"))
            for pair, member in self._ranked(self.model.split_ranker, pairs, scores, chosen):
                self.found[int(pairs.anaphors[pair])].members.append(member)

    def _ranked(
        self, ranker: Learner, pairs: PairTable, probabilities: Scores, chosen: dict[int, list[int]]
    ) -> list[tuple[int, Candidate]]:
        """The row and candidate of each pair whose anaphor is in `chosen`, the likeliest first."""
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
            (row, Candidate(*self._phrase(pairs.candidates[row]), is_taken, judgements[row]))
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
