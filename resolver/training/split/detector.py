"""Train the gate and the detector of split anaphors, on the entities of the first pass."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from antecede.classifiers.boosting.learner import Learner, Recipe, Scores, fit
from antecede.features.tables import Column, Indices, MentionTable
from antecede.resolver.model import Thresholds
from antecede.resolver.split import detection
from antecede.resolver.split.scorers import SetScorer
from antecede.resolver.stages import ranking
from antecede.resolver.stages.candidates import candidate_pairs
from antecede.resolver.training.held_out import Material, held_out
from antecede.resolver.training.labels import is_judged
from antecede.resolver.training.split.datasets import right_entities

_MOST_HIDDEN = 3
_FEWEST_TO_TUNE = 20


@dataclass(slots=True)
class _Plurals:
    """Some of a table's rows that may be split, and their labels."""

    table: MentionTable
    rows: Indices
    features: MentionTable
    labels: Column

    @classmethod
    def of(cls, table: MentionTable, labels: dict[int, bool]) -> "_Plurals":
        rows, features = detection.plurals_of(table)
        whole = cls(table, rows, features, np.array([labels.get(r, False) for r in rows], bool))
        return whole.select(np.isin(rows, list(labels)))

    def select(self, kept: Column) -> "_Plurals":
        features = self.features.select(np.flatnonzero(kept))
        return _Plurals(self.table, self.rows[kept], features, self.labels[kept])


def train_detector(
    materials: Sequence[Material], scorers: Sequence[SetScorer], first_pass: Learner, seed: int
) -> tuple[detection.SplitDetector, float]:
    """The detector and its threshold. Each material's scorer has not seen it.

    The gate learns whether a plural is split, and the detector what share of its best set is right.
    """
    documents = [[_natural(m), *_with_mentions_hidden(m, first_pass)] for m in materials]
    learn = partial(_fit, detection.GATE, seed)
    gate, texts = learn(documents), [material.table.text for material in materials]
    gates = held_out(learn, texts, documents)
    for parts, material, unseen, scorer in zip(documents, materials, gates, scorers, strict=True):
        natural, *silver = (
            p.select(unseen.probabilities(p.features) >= detection.TEACHES_DETECTOR) for p in parts
        )
        parts[:] = [_credited(natural, material, scorer), *(_guessed(p, scorer) for p in silver)]
    learn = partial(_fit, detection.DETECTOR, seed)
    tested = [
        (unseen.probabilities(parts[0].features), parts[0].labels, material)
        for unseen, parts, material in zip(
            held_out(learn, texts, documents), documents, materials, strict=True
        )
        if not material.example.auxiliary
    ]
    return detection.SplitDetector(gate, learn(documents)), _threshold(tested)


def _fit(recipe: Recipe, seed: int, documents: list[list[_Plurals]]) -> Learner:
    parts = [part for document in documents for part in document]
    return fit(recipe, [p.features for p in parts], [p.labels for p in parts], seed=seed)


def _natural(material: Material) -> _Plurals:
    is_whole = not material.example.is_partly_labelled
    labels = {
        row: twin is not None and twin.status == "split"
        for row, twin in enumerate(material.twins)
        if is_whole or is_judged(twin)
    }
    return _Plurals.of(material.table, labels)


def _credited(plurals: _Plurals, material: Material, scorer: SetScorer) -> _Plurals:
    """Each label becomes the share of right members in the plural's best set, each counted once."""
    chosen = detection.supply_best_sets(plurals.features, plurals.rows, plurals.table, scorer)
    right, entities = right_entities(material), plurals.table.column("first_pass_label")
    shares = [
        len({right[row][e] for e in entities[chosen[row]] if e in right[row]}) / len(chosen[row])
        if row in chosen and row in right
        else 0.0
        for row in plurals.rows.tolist()
    ]
    return replace(plurals, labels=np.array(shares))


def _guessed(plurals: _Plurals, scorer: SetScorer) -> _Plurals:
    """The same for silver examples, by the scorer's own estimate."""
    detection.supply_best_sets(plurals.features, plurals.rows, plurals.table, scorer)
    shares = np.nan_to_num(plurals.features.column("best_precision")).clip(0, 1)
    return replace(plurals, labels=plurals.labels * shares)


def _threshold(tested: list[tuple[Scores, Column, Material]]) -> float:
    """The cut with the best lenient F1, as if all sets were of one size, smoothed against noise."""
    scores, shares = (np.concatenate([own[side] for own in tested]) for side in (0, 1))
    wanted = sum(m.status == "split" for *_, own in tested for m in own.example.gold.mentions)
    if wanted < _FEWEST_TO_TUNE:
        return Thresholds().split
    cuts = np.arange(0.02, 0.5, 0.01)
    f1 = [shares[scores >= cut].sum() / (wanted + (scores >= cut).sum()) for cut in cuts]
    return round(float(cuts[np.argmax(np.convolve(f1, np.ones(7), "same"))]), 2)


def _with_mentions_hidden(material: Material, first_pass: Learner) -> Iterator[_Plurals]:
    """Silver examples: hide a group's first mentions, or its coordination, and the next is split.

    The same is done to each *we* or *they* that has no members, so that hiding gives nothing away.
    """
    if material.example.is_partly_labelled:
        return
    mentions, groups = material.table.mentions, material.example.gold.members
    chains: dict[str | None, list[int]] = {}
    for row, twin in enumerate(material.twins):
        if twin and twin.entity is not None:
            chains.setdefault(twin.entity, []).append(row)
    is_group = {e: e in groups or mentions[rows[0]].is_coordination for e, rows in chains.items()}
    for count in range(1, _MOST_HIDDEN + 1):
        used = {
            entity: rows
            for entity, rows in chains.items()
            if len(rows) > count
            and detection.may_be_split(mentions[rows[count]])
            and (is_group[entity] or mentions[rows[0]].lemma in ("we", "they", "these"))
        }
        if used:
            hidden = [row for rows in used.values() for row in rows[:count]]
            kept = np.setdiff1d(np.arange(max(rows[count] for rows in used.values()) + 1), hidden)
            table = material.table.select(kept)
            ranking.first_pass(table, candidate_pairs(table), first_pass)
            labels = {int(kept.searchsorted(rows[count])): is_group[e] for e, rows in used.items()}
            yield _Plurals.of(table, labels)
