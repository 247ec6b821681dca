"""Make explanations from the record of a document's decisions."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain
from typing import Any

import numpy as np

from antecede.classifiers.boosting.learner import Learner, Scores, probability
from antecede.classifiers.boosting.reasons import Judgement, Shares, revised, unexplained
from antecede.corpus.document import Markable
from antecede.features.expletive import bergsma
from antecede.features.phrases import Phrases
from antecede.features.resources.counts import GAP, NAME
from antecede.features.tables import Indices, PairTable
from antecede.resolver.explain import stacking
from antecede.resolver.explain.accounts import Candidate, Contrast, Pattern
from antecede.resolver.explain.decisions import Decision
from antecede.resolver.explain.explanation import Explanation, WhyNot
from antecede.resolver.explain.judging import Judge, after_merge, topic_of
from antecede.resolver.explain.layout import IN_DOUBT, listed_places
from antecede.resolver.explain.options import RULE, Option, Record
from antecede.resolver.explain.sentences import Subject
from antecede.resolver.pipeline import Resolution
from antecede.resolver.split.detection import may_be_split
from antecede.resolver.split.scorers import SetScorer, likely_sets
from antecede.resolver.stages.detection import as_in_corpus, rows_of_it
from antecede.resolver.stages.linking import EXPLETIVE, NEW, SPLIT
from antecede.resolver.stages.splits import scorer_name

_MOST_ANCHORS = 5
_PLAINLY_A_MENTION = 0.5
_GATED = "No, a quick first check ruled that out"
_READER = "with_reader", "The fine-tuned reader's second opinion."

Place = tuple[int, int, int | None]
"""Where a mention starts and ends in the text, and where its head starts."""
Judged = dict[Any, tuple[Judge, int]]
"""For an option's pair or merge, its judge and its row there."""


def explain(
    resolution: Resolution,
    places: Sequence[Place],
    most: int | None = None,
    *,
    numbers: bool = True,
) -> list[Explanation | None]:
    """With `most`, only what the text and the page show, with so many reasons.

    `numbers` adds the direct reasons.
    """
    asked = _rows_at(resolution, places)
    rows = {row for row in asked if row is not None}
    found = _Explainer(resolution, rows, most, numbers=numbers).explanations()
    return [None if row is None else found[row] for row in asked]


def explain_why_not(resolution: Resolution, mention: Place, other: Place) -> WhyNot | None:
    row, earlier = _rows_at(resolution, [mention, other])
    if row is None or earlier is None:
        return None
    return _Explainer(resolution, {row}, None).why_not(row, earlier)


def explain_every_loss(resolution: Resolution, places: Sequence[Place]) -> list[list[str | None]]:
    """For each place, the sentence that says why it is not each of the places before it."""
    rows = _rows_at(resolution, places)
    explainer = _Explainer(resolution, {row for row in rows if row is not None}, 0, numbers=False)
    return [
        [None if row is None or other is None else explainer.lost(row, other) for other in rows[:n]]
        for n, row in enumerate(rows)
    ]


def _rows_at(resolution: Resolution, places: Sequence[Place]) -> list[int | None]:
    seen, by_place = resolution.seen, dict[object, int]()
    for row, mention in zip(resolution.partition.rows, seen.mentions, strict=True):
        start, end = seen.offsets((mention.start, mention.end))
        # In OntoNotes's style a mention's edges may have moved, so its head finds it too.
        head = mention.head or mention.start
        by_place[start, end] = by_place[seen.offsets((head, head + 1))[0]] = row
    return [by_place.get((start, end), by_place.get(head)) for start, end, head in places]


class _Explainer:
    """It reads the decisions from their record. Only the features' shares are worked out here."""

    def __init__(
        self, resolution: Resolution, rows: set[int], most: int | None, *, numbers: bool = True
    ) -> None:
        self.numbers = numbers
        self.resolution, self.model, self.most = resolution, resolution.model, most
        self.record, self.partition = Record(resolution), resolution.partition
        self.ranking, self.table = self.record.ranking, self.record.ranking.table
        self.rows = np.array(sorted(rows), np.intp)
        self.decisions = {
            row: Decision(self.record, resolution.options, row) for row in sorted(rows)
        }
        self.found: dict[int, Explanation] = {}
        self._of_pairs, self._of_merges = self._judged_pairs(), self._judged_merges()
        self._members, self._of_members = self._judged_members()

    def explanations(self) -> dict[int, Explanation]:
        results = zip(self.partition.rows, self.resolution.seen.mentions, strict=True)
        self.found = {row: self._decided(row, own) for row, own in results if row in self.decisions}
        self._add_detectors()
        self._add_split_detector()
        self._add_anchors()
        return self.found

    def lost(self, row: int, other: int) -> str:
        return self.decisions[row].lost(other, self._members.get(row, []))[1]

    def why_not(self, row: int, other: int) -> WhyNot:
        decision, members = self.decisions[row], self._members.get(row, [])
        cause, sentence, bar = decision.lost(other, members)
        options, entity = members or decision.options, self.record.entity(other)
        winners = [option for option in options if option.chosen][-1:] * (cause == "outscored")
        losers = [option for option in options if self.record.entity(option.row) == entity]
        contrasts: dict[str, Contrast] = {}
        ranked = self._of_members if members else self._of_pairs
        for winner, loser in zip(winners, losers, strict=False):
            of_merges = self._of_merges, winner.merge, loser.merge, 1
            of_pairs = ranked, winner.pair, loser.pair, None
            for judged, ours, theirs, most in (of_merges, of_pairs):
                if ours in judged and theirs in judged:
                    (judge, first), (_, second) = judged[ours], judged[theirs]
                    for own in judge.contrasts(first, second)[:most]:
                        contrasts.setdefault(topic_of(own.feature), own)
        return WhyNot(
            *self._phrase(other), cause, sentence, bar and bar.rule, [*contrasts.values()]
        )

    def _phrase(self, row: int) -> tuple[str, int, int]:
        mention = self.table.mentions[row]
        start, end = mention.context.document.offsets((mention.start, mention.end))
        return self.resolution.seen.text[start:end], start, end

    def _subject(self, row: int, other: int | None = None, first: int | None = None) -> Subject:
        """`first` opens the entity that the learner saw, and names it unless it is a pronoun."""
        if other is None:
            return Subject(self.table, row)
        first = self.record.entity(other) if first is None else first
        is_same = self.record.entity(first) == self.record.entity(other)
        is_name = is_same and first < row and not self.table.mentions[first].is_pronoun
        return Subject(self.table, row, other, first if is_name else other)

    def _subjects(self, pairs: PairTable, rows: Indices) -> list[Subject]:
        others = pairs.candidates[rows]
        ends = pairs.anaphors[rows], others, pairs.entity.labels[others]
        return list(map(self._subject, *(own.tolist() for own in ends)))

    def _worth_reasons(self, options: list[Option]) -> list[Option]:
        """The chosen, the runner-up, and any other that is shown with reasons."""
        if self.most is None:
            return options
        taken = sum(option.chosen for option in options)
        return [
            option
            for place, option in enumerate(options if self.most else ())
            if option.chosen or (taken and place == taken) or option.probability >= IN_DOUBT
        ]

    def _shown(self, options: list[Option]) -> list[Option]:
        """With `most`, only the chosen, the runner-up, and those that are listed."""
        if self.most is None:
            return options
        places = listed_places([o.probability for o in options], [bool(o.bar) for o in options])
        is_linked = any(option.chosen for option in options)
        return [
            o for n, o in enumerate(options) if o.chosen or n in places or (is_linked and n == 1)
        ]

    def _judged(self, ranker: Learner, pairs: PairTable, rows: Iterable[int | None]) -> Judged:
        if not len(own := np.array([row for row in rows if row is not None], np.intp)):
            return {}
        shares = stacking.of_pairs(self.model, ranker, pairs, own, deep=False)
        judge = Judge(shares, self._subjects(pairs, own), of_pairs=True)
        return {row: (judge, place) for place, row in enumerate(own.tolist())}

    def _judged_pairs(self) -> Judged:
        judged: Judged = {}
        for ranker, places in self.ranking.rankers.divided(self.table, self.rows):
            rows = self.rows[places].tolist()
            options = chain(*(self._worth_reasons(self.decisions[row].options) for row in rows))
            every = chain(*map(self.record.pairs_of, rows))
            own = every if self.most is None else (option.pair for option in options)
            judged |= self._judged(ranker, self.ranking.pairs, own)
        return judged

    def _judged_merges(self) -> Judged:
        options = chain(*(self._worth_reasons(own.options) for own in self.decisions.values()))
        asked, judged = [option.merge for option in options if option.merge], Judged()
        for number in {number for number, _ in asked}:
            merges, rows = self.record.merges(number), [row for n, row in asked if n == number]
            ends = merges.later.entities, merges.pairs.candidates, merges.earlier.entities
            is_own = merges.pairs.anaphors == merges.later.entities
            ends = ends[0], np.where(is_own, ends[1], ends[2]), ends[2]
            subjects = list(map(self._subject, *(own[rows].tolist() for own in ends)))
            subjects = [replace(s, is_pair=is_own[n]) for s, n in zip(subjects, rows, strict=True)]
            shares = Shares(self.model.merge, stacking.Rows(merges, np.array(rows)))
            judge = Judge(shares, subjects, of_pairs=True)
            judged |= {(number, row): (judge, place) for place, row in enumerate(rows)}
        return judged

    def _judged_members(self) -> tuple[dict[int, list[Option]], Judged]:
        groups, ranker = self.partition.groups, self.model.split_ranker
        chosen = {row: groups[row] for row in self.decisions if row in groups}
        name, question = scorer_name(self.model, self.resolution.options), self.partition.question
        if not (chosen and question and name in ("sets", "pairs")):
            return {}, {}
        if not (sets := likely_sets(replace(question, anaphors=list(chosen)), ranker)):
            return {}, {}
        pairs, choices = sets.members.pairs, SetScorer(ranker, self.model.split_sets).choices(sets)
        chances = probability(pairs.column("member_score"))
        chances = np.concatenate([own.chances for own in choices]) if name == "sets" else chances
        return self._listed(ranker, pairs, chances, chosen)

    def _listed(
        self, ranker: Learner, pairs: PairTable, chances: Scores, chosen: dict[int, list[int]]
    ) -> tuple[dict[int, list[Option]], Judged]:
        """Each of those anaphors' candidates, the chosen first, and then the likeliest."""
        options: dict[int, list[Option]] = {row: [] for row in chosen}
        for pair in np.flatnonzero(np.isin(pairs.anaphors, list(chosen))).tolist():
            row, other = pairs.anaphors.item(pair), pairs.candidates.item(pair)
            options[row].append(Option(other, chances.item(pair), other in chosen[row], pair))
        for own in options.values():
            own.sort(key=lambda option: (not option.chosen, -option.probability))
        rows = (option.pair for own in options.values() for option in self._worth_reasons(own))
        return options, self._judged(ranker, pairs, rows)

    def _judgement(self, judged: Judged, key: object, chance: float) -> Judgement:
        if key not in judged:
            return unexplained(chance)
        judge, place = judged[key]
        return judge.judgement(place, chance, self.most, numbers=self.numbers)

    def _candidate(
        self, row: int, option: Option, judged: Judged, *, asks: bool = True
    ) -> Candidate:
        is_told = self.most is None or option.chosen or option.probability >= IN_DOUBT
        judgement = self._judgement(judged if is_told else {}, option.pair, option.probability)
        ranked = None
        if option.merge and is_told:
            chance = 0 if option.pair is None else self.ranking.probabilities.item(option.pair)
            ranked = replace(judgement, probability=chance)
            judgement = self._judgement(self._of_merges, option.merge, option.probability)
            judgement = replace(judgement, summary=after_merge(judgement.summary, ranked.summary))
        first = self._subject(row, option.row).entity
        is_named = first not in (None, option.row) and self.table.mentions[option.row].is_pronoun
        return Candidate(
            *self._phrase(option.row),
            option.chosen,
            judgement,
            option.bar and option.bar.rule,
            self._phrase(first or 0)[0] if is_named else "",
            ranked,
            self.why_not(row, option.row) if asks and not option.chosen else None,
        )

    def _decided(self, row: int, result: Markable) -> Explanation:
        decision, links, pairs = self.decisions[row], self.record.links, self.ranking.pairs
        found = Explanation(*self._phrase(row), f"{result.type or result.status}")
        found.decision = decision.sentence(result.type)
        found.decided_by = RULE if decision.is_by_rule else decision.by
        found.entities = [
            self._candidate(row, own, self._of_pairs) for own in self._shown(decision.options)
        ]
        found.members = [
            self._candidate(row, own, self._of_members)
            for own in self._shown(self._members.get(row, []))
        ]
        if links.antecedents[row] >= 0:
            found.outcome += f': "{self._phrase(links.antecedents[row])[0]}"'
            found.rule = decision.by if decision.is_by_rule else None
            found.runner_up = next((own.why_not for own in found.entities[1:]), None)
        elif (cause := links.overruled.get(row)) in (None, EXPLETIVE, NEW, SPLIT):
            found.overruled_by = cause
        else:
            found.overruled_by, found.rule = "constraint", cause
        if result.status == "split":
            members = (f'"{self._phrase(member)[0]}"' for member in self.partition.groups[row])
            found.outcome += f": {' + '.join(members)}"
        bars = {self.record.entity(own.row): own.bar for own in decision.options}
        for pair in self.record.pairs_of(row) if self.most is None else ():
            other, chance = pairs.candidates.item(pair), self.ranking.probabilities.item(pair)
            bar = bars.get(self.record.entity(other))
            option = Option(other, chance, other == links.antecedents[row], pair, bar=bar)
            found.candidates.append(self._candidate(row, option, self._of_pairs, asks=False))
        return found

    def _add_detectors(self) -> None:
        model, pairs, rows, table = self.model, self.ranking.pairs, self.rows, self.table
        its, scores = rows[rows_of_it(table.select(rows))], table.column("mention_score")
        if len(its) and EXPLETIVE not in self.resolution.options.stand_ins:
            phrases = table.phrases[its]
            for place, row in enumerate(its.tolist()):
                self.found[row].counts = _counts(phrases, place)
        doubted = rows if self.most is None else rows[scores[rows] < _PLAINLY_A_MENTION]
        for name, own, learner in (
            ("mention", doubted, model.mention),
            (EXPLETIVE, its, model.expletive),
        ):
            if len(own):
                shares = Shares(learner, as_in_corpus(table.select(own)))
                self._add(name, own, shares, table.column(f"{name}_score")[own])
        has_pairs, scores = np.isin(rows, pairs.anaphors), table.column("discourse_new_score")
        is_told = np.array([self._outcome(NEW, row, 0) is True for row in rows.tolist()], bool)
        is_told |= (scores[rows] >= IN_DOUBT) | (self.most is None)
        is_told |= NEW in self.resolution.options.stand_ins
        for row in rows[~is_told].tolist():
            self._answer(NEW, row, scores.item(row))
        for own in (rows[is_told & ~has_pairs], rows[is_told & has_pairs]):
            if len(own):
                self._add(NEW, own, stacking.of_newness(model, pairs, own), scores[own])

    def _add(
        self, name: str, rows: Indices, shares: Shares, chances: Scores, others: Any = None
    ) -> None:
        """`others` are the mentions that its features compare those with."""
        pairs, stand_in = self.ranking.pairs, self.resolution.options.stand_ins.get(name)
        if others is None:
            best = np.flatnonzero(pairs.column("first_pass_rank") == 0)
            best = best[np.isin(pairs.anaphors[best], rows)]
            others = {own.anaphor: own for own in self._subjects(pairs, best)}
        subjects = [others.get(row) or self._subject(row) for row in rows.tolist()]
        judge = Judge(shares, subjects, against_links=name in (NEW, SPLIT, "bridging"))
        for place, (row, chance) in enumerate(zip(rows.tolist(), chances.tolist(), strict=True)):
            found, mention = self.found[row], self.table.mentions[row]
            if stand_in and stand_in.answers([mention]) != [None]:
                found.stand_ins[name] = stand_in.says(mention)
                found.detectors[name] = unexplained(chance)
                continue
            found.detectors[name] = judge.judgement(place, chance, self.most, numbers=self.numbers)
            if name == NEW and row in others:
                found.closest = others[row].name(others[row].candidate)
            self._answer(name, row, chance)

    def _answer(self, detector: str, row: int, chance: float) -> None:
        if (is_so := self._outcome(detector, row, chance)) is not None:
            answer = self.decisions[row].answer(detector, chance, is_so=is_so)
            self.found[row].answers[detector] = answer

    def _outcome(self, detector: str, row: int, chance: float) -> bool | None:
        """None where the question no longer matters."""
        by, status = self.decisions[row].by, self.found[row].outcome.partition(":")[0]
        if detector == NEW:
            return True if by == NEW else {"new": True, "old": False}.get(status)
        if detector == "mention":
            return True if chance < _PLAINLY_A_MENTION and by != EXPLETIVE else None
        return detector in (by, "bridging", self.record.limits.closed.get(row))

    def _add_split_detector(self) -> None:
        plurals, detector = self.resolution.evidence.plurals, self.model.split_detector
        phrases = self.table.phrases[self.rows]
        is_gated = may_be_split(phrases) & phrases.is_pronoun & ~np.isin(self.rows, plurals.rows)
        for row in self.rows[is_gated].tolist() if detector.forest else ():
            self.found[row].answers[SPLIT] = _GATED
        if not len(asked := np.flatnonzero(np.isin(plurals.rows, self.rows))):
            return
        rows, shares = plurals.rows[asked], Shares(detector, plurals.table.select(asked))
        self._add(SPLIT, rows, shares, plurals.scores[rows])
        for row, own in zip(rows.tolist(), probability(shares.scores).tolist(), strict=True):
            if abs(own - (judgement := self.found[row].detectors[SPLIT]).probability) > 1e-9:
                self.found[row].detectors[SPLIT] = revised(judgement, *_READER)

    def _add_anchors(self) -> None:
        bridges = self.resolution.bridges
        links = (
            {row: own for row, own in bridges.links.items() if row in self.found} if bridges else {}
        )
        if not (bridges and links):
            return
        chosen = {row: [link.anchor] for row, link in links.items()}
        ranker, places = self.model.bridge_anchor, bridges.rows.searchsorted(list(links))
        options, judged = self._listed(ranker, bridges.pairs, bridges.probabilities, chosen)
        shares = Shares(self.model.bridge_detector, bridges.table.select(places))
        anchors = {row: self._subject(row, link.anchor) for row, link in links.items()}
        self._add("bridging", bridges.rows[places], shares, bridges.recognised[places], anchors)
        for row, link in links.items():
            found, listed = self.found[row], options[row][:_MOST_ANCHORS]
            found.anchors = [self._candidate(row, own, judged, asks=False) for own in listed]
            found.outcome += f', and depends on "{self._phrase(link.anchor)[0]}" ({link.type})'


def _counts(its: Phrases, row: int) -> list[Pattern]:
    words, counts = bergsma.patterns(its)
    shown = ((counts.any[row] > 0) & (bergsma.PATTERNS.sizes > 2)).nonzero()[0]
    return [
        Pattern(
            " ".join(words[row, n].tolist()).rstrip().replace(GAP, "_").replace(NAME, "[name]"),
            *(round(filler.item(row, n)) for filler in counts),
        )
        for n in shown.tolist()
    ]
