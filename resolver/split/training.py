"""Train the scorer of members on gold entities, and the detector on those of the first pass."""

import warnings
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

import numpy as np

from antecede.classifiers.learner import Learner, Recipe, fit
from antecede.corpus.errors import InputWarning
from antecede.features.tables import Column, Indices, MentionTable
from antecede.resolver import ranking
from antecede.resolver.candidates import candidate_pairs
from antecede.resolver.evidence import gold_table
from antecede.resolver.labels import Example
from antecede.resolver.material import Material, best_threshold, held_out
from antecede.resolver.model import Model, Thresholds
from antecede.resolver.neural.settings import Settings
from antecede.resolver.split import detection
from antecede.resolver.split.lessons import lessons_of
from antecede.resolver.split.ranker import SetScorer, train_scorer
from antecede.resolver.split.strategies import PLANS, Plan

_MOST_HIDDEN = 3


@dataclass(frozen=True, slots=True)
class Method:
    """How the scorers of members are trained."""

    plan: Plan = field(default_factory=lambda: PLANS["default"])
    asked: bool = False
    """The user chose the plan, and so is told of a kind of data that the corpora lack."""
    most: int = 3_000
    """Anaphors of one auxiliary kind that LightGBM learns from."""
    with_sets: bool = True
    """They take most of the time, and a test of another scorer does without them."""
    neural: Settings | None = None
    """Given if the torch scorer is to be trained too."""
    device: str = "auto"


def with_scorers(
    model: Model, examples: Sequence[Example], method: Method, seed: int
) -> tuple[Model, dict[int, SetScorer]]:
    """The model with new scorers, and by the `id` of an example, a scorer that has not seen it.

    They learn from gold entities: split anaphors are too few to lose any to earlier errors.
    """
    annotated = [example for example in examples if example.gold.mentions]
    tables = [gold_table(example, model.knowledge) for example in annotated]
    lessons = lessons_of(annotated, tables, method.plan)
    if method.asked and (absent := [kind for kind in method.plan if kind not in lessons]):
        message = f"the corpora have no data of these kinds in the plan: {', '.join(absent)}."
        warnings.warn(message, InputWarning, stacklevel=2)
    for table in tables:
        model.types.supply(table)
    scorer, by_table = train_scorer(
        lessons, method.plan, method.most, seed, with_sets=method.with_sets
    )
    model = replace(model, split_ranker=scorer.ranker, split_sets=scorer.sets)
    if method.neural:
        from antecede.resolver.neural.scorer import train_neural

        neural = train_neural(lessons, method.plan, method.neural, method.device, seed)
        model = replace(model, neural=neural, scorer="neural")
    found = zip(annotated, tables, strict=True)
    return model, {id(example): by_table.get(id(table), scorer) for example, table in found}


@dataclass(slots=True)
class _Plurals:
    """Some of a table's rows that may be split, and whether they are."""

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
    """The detector and its threshold. Each material's scorer has not seen it."""
    documents = []
    for material in materials:
        split = [twin is not None and twin.status == "split" for twin in material.twins]
        natural = _Plurals.of(material.table, dict(enumerate(split)))
        documents.append([natural, *_with_mentions_hidden(material, first_pass)])
    learn = partial(_fit, detection.GATE, seed)
    gate, texts = learn(documents), [material.table.text for material in materials]
    gates = held_out(learn, texts, documents)
    for parts, unseen, scorer in zip(documents, gates, scorers, strict=True):
        parts[:] = [
            p.select(unseen.probabilities(p.features) >= detection.TEACHES_DETECTOR) for p in parts
        ]
        for part in parts:
            detection.supply_best_sets(part.features, part.rows, part.table, scorer)
    learn = partial(_fit, detection.DETECTOR, seed)
    tested = [parts[0] for parts in documents]
    detectors = held_out(learn, texts, documents)
    scores = [u.probabilities(t.features) for u, t in zip(detectors, tested, strict=True)]
    cut = best_threshold(scores, [part.labels for part in tested], Thresholds().split)
    return detection.SplitDetector(gate, learn(documents)), cut


def _fit(recipe: Recipe, seed: int, documents: list[list[_Plurals]]) -> Learner:
    parts = [part for document in documents for part in document]
    return fit(recipe, [p.features for p in parts], [p.labels for p in parts], seed=seed)


def _with_mentions_hidden(material: Material, first_pass: Learner) -> Iterator[_Plurals]:
    """Silver examples: hide a group's first mentions, or its coordination, and the next is split.

    The same is done to each *we* or *they* that has no members, so that hiding gives nothing away.
    """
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
