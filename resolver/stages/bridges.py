"""Find the mentions that depend on an earlier entity, their anchors, and how they are related."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from antecede.classifiers.boosting.learner import Learner, Scores
from antecede.classifiers.boosting.ranking import normalised
from antecede.features.context import Knowledge
from antecede.features.links import bridging
from antecede.features.tables import NO_ENTITY, Indices, MentionTable, PairTable, in_blocks
from antecede.resolver.model import Model
from antecede.resolver.stages.entities import Partition

RELATIONS = (
    *("entity-associative", "entity-meronomy", "entity-property", "entity-resultative"),
    *("set-member", "set-subset", "set-span-interval"),
    *("comparison-relative", "comparison-sense", "comparison-time", "other"),
)
"""GUMBridge's."""
_NEAREST, _LARGEST, _ALIKE = 30, 5, 3
"""Entities that are tried as a mention's anchor."""
_KEPT = 5
_AT_ONCE = 1_000
"""Anaphors. It bounds a long document's memory."""


class Link(NamedTuple):
    anchor: int
    type: str
    score: float
    """The probability that the mention is a bridging anaphor, and that this is its anchor."""


@dataclass(frozen=True, slots=True)
class Bridges:
    rows: Indices
    """The mentions that were judged."""
    table: MentionTable
    """Their features."""
    recognised: Scores
    """For each of them, the probability that it is a bridging anaphor."""
    best: list[Link]
    """Each one's, whatever its score."""
    pairs: PairTable
    probabilities: Scores
    """Of each one's likeliest anchors, given that it has one."""
    links: dict[int, Link]
    """Those that are reported, by row."""


def find_bridges(model: Model, partition: Partition) -> Bridges:
    anchors = Anchors(partition, model.knowledge)
    pairs, probabilities, table = anchors.ranked(model.bridge_anchor)
    rows, best = pairs.anaphors[pairs.starts], np.flatnonzero(pairs.ranks(probabilities) == 0)
    recognised = in_blocks(model.bridge_detector.probabilities, table)
    types = relations(model.bridge_type, pairs.select(best))
    scores = recognised * probabilities[best]
    found = list(map(Link, pairs.candidates[best].tolist(), types, scores.tolist()))
    # A later mention of an entity may still be given an anchor, but it is not reported.
    is_reported = (scores >= model.thresholds.bridge) & table.column("is_first_mention").astype(
        bool
    )
    links = {int(rows[n]): found[n] for n in np.flatnonzero(is_reported)}
    return Bridges(rows, table, recognised, found, pairs, probabilities, links)


def relations(classifier: Learner, pairs: PairTable) -> list[str]:
    if classifier.forest is None:
        return ["other"] * len(pairs)
    scores = [classifier.scores(asking(pairs, relation)) for relation in RELATIONS]
    return [RELATIONS[place] for place in np.argmax(scores, axis=0)]


def asking(pairs: PairTable, relation: str) -> PairTable:
    return pairs.after(bridging.AskedRelation(np.full(len(pairs), pairs.symbols[relation])))


class Anchors:
    """Each mention's candidates: the latest mention of each near, large or like entity."""

    def __init__(self, partition: Partition, knowledge: Knowledge) -> None:
        labels, self._known = np.array(partition.links.entities, np.intp), knowledge.associations
        self._entities = np.where(labels == NO_ENTITY, np.arange(len(labels)), labels)
        self.table = partition.table.after(
            bridging.dependence(partition.table, self._entities, self._known)
        )
        self._nouns, self._candidates = np.arange(len(labels)), dict[int, list[int]]()
        starts, entities = self.table.document_starts, labels.tolist()
        referring = np.flatnonzero(labels != NO_ENTITY)
        for rows in np.split(referring, np.flatnonzero(np.diff(starts[referring])) + 1):
            self._find_candidates(rows.tolist(), entities)

    def _find_candidates(self, rows: list[int], entities: list[int]) -> None:
        latest: dict[int, int] = {}
        nouns: dict[int, int] = {}
        sizes: dict[int, int] = {}
        largest: list[int] = []
        alike: dict[object, list[int]] = {}
        types = self.table.column("likely_type")
        for row in rows:
            mention, entity = self.table.mentions[row], entities[row]
            kinds = [alike.setdefault(key, []) for key in (mention.lemma, types[row])]
            if not (mention.is_pronoun and mention.lemma in ("i", "you", "he", "she", "it", "we")):
                near = (own for own, _ in zip(reversed(latest), range(_NEAREST), strict=False))
                if found := {
                    latest[e]
                    for e in (*near, *largest, *kinds[0][-_ALIKE:], *kinds[1][-_ALIKE:])
                    if e != entity
                }:
                    self._candidates[row] = sorted(found)
            latest.pop(entity, None)
            latest[entity], sizes[entity] = row, sizes.get(entity, 0) + 1
            if not mention.is_pronoun:
                nouns[entity] = row
                for own in kinds:
                    own += [entity] * (entity not in own[-_ALIKE:])
            self._nouns[row] = nouns.get(entity, row)
            if sizes[entity] > 2:
                largest = sorted({*largest, entity}, key=lambda e: (-sizes[e], e))[:_LARGEST]

    def pairs_of(self, rows: list[int]) -> PairTable:
        own = [self._candidates.get(row, []) for row in rows]
        anaphors = np.repeat(np.array(rows, np.intp), [len(candidates) for candidates in own])
        candidates = np.array([row for some in own for row in some], np.intp)
        pairs = PairTable(self.table, anaphors, candidates, self._entities)
        return pairs.after(bridging.association(pairs, self._nouns, self._known))

    def _blocks(self) -> Iterator[PairTable]:
        rows = list(self._candidates)
        return (self.pairs_of(rows[n : n + _AT_ONCE]) for n in range(0, len(rows) or 1, _AT_ONCE))

    def ranked(self, ranker: Learner) -> tuple[PairTable, Scores, MentionTable]:
        """Each mention's likeliest anchors, their probabilities, and the detector's table."""
        parts, columns = [], []
        for block in self._blocks():
            own = normalised(scores := ranker.scores(block), block.starts)
            kept, best = (np.flatnonzero(block.ranks(own) < most) for most in (_KEPT, 1))
            parts.append((block.anaphors[kept], block.candidates[kept], own[kept]))
            columns.append(
                [scores[best], own[best], *(block.column(n)[best] for n in bridging.OF_BEST_ANCHOR)]
            )
        anaphors, candidates, probabilities = map(np.concatenate, zip(*parts, strict=True))
        score, chance, *others = map(np.concatenate, zip(*columns, strict=True))
        pairs = PairTable(self.table, anaphors, candidates, self._entities)
        pairs = pairs.after(bridging.association(pairs, self._nouns, self._known))
        named = {f"anchor_{n}": own for n, own in zip(bridging.OF_BEST_ANCHOR, others, strict=True)}
        table = self.table.select(anaphors[pairs.starts]).after(
            bridging.BestAnchor(score, chance, named)
        )
        return pairs, probabilities, table
