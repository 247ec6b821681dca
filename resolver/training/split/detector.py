"""Train the gate and the detector of split anaphors, on the entities of the first pass."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from antecede.classifiers.boosting.learner import Learner, Recipe, Scores, fit
from antecede.features.tables import Column, Indices, MentionTable
from antecede.resolver.model import Model, Thresholds
from antecede.resolver.split import detection
from antecede.resolver.split.scorers import SetScorer
from antecede.resolver.stages.ranking import shortlist_antecedents
from antecede.resolver.training.held_out import Alignment, held_out
from antecede.resolver.training.labels import is_judged
from antecede.resolver.training.split.datasets import right_entities
from antecede.resolver.training.split.recipes import DETECTOR, GATE

_TEACHES_DETECTOR = 0.015
"""The gate's probability. The detector learns from a wider class, since it has few examples."""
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


def with_detector(
    model: Model, alignments: Sequence[Alignment], scorers: Sequence[SetScorer], seed: int
) -> Model:
    """The model with the gate, the detector and its threshold. No alignment's scorer has seen it.

    The gate learns whether a plural is split, and the detector what share of its best set is right.
    """
    documents = [[_natural(m), *_with_mentions_hidden(m, model.first_pass)] for m in alignments]
    learn = partial(_fit, GATE, seed)
    gate, texts = learn(documents), [alignment.table.text for alignment in alignments]
    gates = held_out(learn, texts, documents)
    for parts, alignment, unseen, scorer in zip(documents, alignments, gates, scorers, strict=True):
        natural, *silver = (
            p.select(unseen.probabilities(p.features) >= _TEACHES_DETECTOR) for p in parts
        )
        parts[:] = [_credited(natural, alignment, scorer), *(_guessed(p, scorer) for p in silver)]
    learn = partial(_fit, DETECTOR, seed)
    tested = [
        (unseen.probabilities(parts[0].features), parts[0].labels, alignment)
        for unseen, parts, alignment in zip(
            held_out(learn, texts, documents), documents, alignments, strict=True
        )
        if not alignment.example.auxiliary
    ]
    thresholds = replace(model.thresholds, split=_threshold(tested))
    return replace(model, split_gate=gate, split_detector=learn(documents), thresholds=thresholds)


def _fit(recipe: Recipe, seed: int, documents: list[list[_Plurals]]) -> Learner:
    parts = [part for document in documents for part in document]
    return fit(recipe, [p.features for p in parts], [p.labels for p in parts], seed=seed)


def _natural(alignment: Alignment) -> _Plurals:
    is_whole = not alignment.example.is_partly_labelled
    labels = {
        row: counterpart is not None and counterpart.status == "split"
        for row, counterpart in enumerate(alignment.counterparts)
        if is_whole or is_judged(counterpart)
    }
    return _Plurals.of(alignment.table, labels)


def _credited(plurals: _Plurals, alignment: Alignment, scorer: SetScorer) -> _Plurals:
    """Each label becomes the share of right members in the plural's best set, each counted once."""
    best, chosen = detection.best_sets(plurals.table, plurals.rows, scorer)
    right, entities = right_entities(alignment), plurals.table.column("first_pass_label")
    shares = [
        len({right[row][e] for e in entities[chosen[row]] if e in right[row]}) / len(chosen[row])
        if row in chosen and row in right
        else 0.0
        for row in plurals.rows.tolist()
    ]
    return replace(plurals, features=plurals.features.after(best), labels=np.array(shares))


def _guessed(plurals: _Plurals, scorer: SetScorer) -> _Plurals:
    """The same for silver examples, by the scorer's own estimate."""
    best, _ = detection.best_sets(plurals.table, plurals.rows, scorer)
    shares = np.nan_to_num(best.best_precision).clip(0, 1)
    return replace(plurals, features=plurals.features.after(best), labels=plurals.labels * shares)


def _threshold(tested: list[tuple[Scores, Column, Alignment]]) -> float:
    """The cut with the best lenient F1, as if all sets were of one size, smoothed against noise."""
    scores, shares = (np.concatenate([own[side] for own in tested]) for side in (0, 1))
    wanted = sum(m.status == "split" for *_, own in tested for m in own.example.gold.mentions)
    if wanted < _FEWEST_TO_TUNE:
        return Thresholds().split
    cuts = np.arange(0.02, 0.5, 0.01)
    f1 = [shares[scores >= cut].sum() / (wanted + (scores >= cut).sum()) for cut in cuts]
    return round(float(cuts[np.argmax(np.convolve(f1, np.ones(7), "same"))]), 2)


def _with_mentions_hidden(alignment: Alignment, first_pass: Learner) -> Iterator[_Plurals]:
    """Silver examples: hide a group's first mentions, or its coordination, and the next is split.

    The same is done to each *we* or *they* that has no members, so that hiding gives nothing away.
    """
    if alignment.example.is_partly_labelled:
        return
    mentions, groups = alignment.table.mentions, alignment.example.gold.members
    chains: dict[str | None, list[int]] = {}
    for row, counterpart in enumerate(alignment.counterparts):
        if counterpart and counterpart.entity is not None:
            chains.setdefault(counterpart.entity, []).append(row)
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
            table = shortlist_antecedents(first_pass, alignment.table.select(kept)).table
            labels = {int(kept.searchsorted(rows[count])): is_group[e] for e, rows in used.items()}
            yield _Plurals.of(table, labels)
