"""Train every learner of a model.

A stage that feeds a later one hands it predictions from learners that did not see the document,
so that the later stage learns how far to trust them on new text.
"""

import warnings
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from typing import Any

import numpy as np
from tqdm import tqdm

from antecede.classifiers import detectors
from antecede.classifiers.learner import Learner, Recipe, Scores, fit
from antecede.classifiers.ranking import fit_ranker
from antecede.corpus.document import Mention, text_order
from antecede.corpus.errors import InputError, InputWarning
from antecede.features.context import Knowledge
from antecede.features.tables import Column, MentionTable, PairTable
from antecede.resolver import evidence, ranking, split
from antecede.resolver.candidates import candidate_pairs
from antecede.resolver.labels import (
    Example,
    gold_expletives,
    gold_newness,
    gold_twins,
    information_statuses,
    pointing_at_clauses,
)
from antecede.resolver.model import FIRST_MENTIONS, TYPES, Model, Thresholds
from antecede.resolver.pipeline import gold_entities

_FOLDS = 3


@dataclass(slots=True)
class _Material:
    """A document on its way through the stages."""

    example: Example
    table: MentionTable
    twins: list[Mention | None]

    def entities(self) -> Column:
        """Each row's gold entity. A row that is no gold mention has one to itself."""
        labels = [twin.entity if twin else None for twin in self.twins]
        first: dict[str, int] = {}
        return np.array(
            [row if e is None else first.setdefault(e, row) for row, e in enumerate(labels)]
        )

    def corefer(self, pairs: PairTable) -> Column:
        entities = self.entities()
        return np.equal(entities[pairs.anaphors], entities[pairs.candidates])


def train(
    examples: Sequence[Example], knowledge: Knowledge, *, seed: int = 0, progress: bool = True
) -> Model:
    """A treebank without mentions among the examples teaches only the expletive detector."""
    annotated = [example for example in examples if example.gold.mentions]
    if len(annotated) < 2:
        raise InputError(
            f"training needs at least 2 documents with coreference annotation, and these files "
            f"have {len(annotated)}. Give an annotated corpus, such as GUM."
        )
    thresholds = Thresholds()
    with tqdm(total=6, desc="training", unit="stage", disable=None if progress else True) as bar:
        expletive, expletive_scores, cut = train_expletive(examples, knowledge, seed)
        bar.update()
        scores = [
            s
            for s, example in zip(expletive_scores, examples, strict=True)
            if example.gold.mentions
        ]
        mention, materials = _train_mention(annotated, scores, knowledge, thresholds, seed)
        bar.update()
        clausal = _train_clausal(materials, seed)
        first_pass, pairs = _train_first_pass(materials, seed)
        bar.update()
        discourse_new = _train_discourse_new(materials, seed)
        labellers = _train_labellers(materials, seed)
        bar.update()
        labels = [m.corefer(p) for m, p in zip(materials, pairs, strict=True)]
        recipes = ranking.SECOND_PASS, ranking.SECOND_PASS_WITH_DETECTORS
        second_passes = [fit_ranker(recipe, pairs, labels, seed=seed) for recipe in recipes]
        bar.update()
        detector, split_cut = _train_split_detector(materials, pairs, seed)
        ranker = train_split_ranker(annotated, knowledge, seed)
        bar.update()
    if ranker.booster is None:
        message = "the corpus marks no split antecedents, so the model will not find any."
        warnings.warn(message, InputWarning, stacklevel=2)
    return Model(
        knowledge,
        mention=mention,
        expletive=expletive,
        clausal=clausal,
        discourse_new=discourse_new,
        first_pass=first_pass,
        second_pass=second_passes[0],
        second_pass_with_detectors=second_passes[1],
        split_detector=detector,
        split_ranker=ranker,
        labellers=labellers,
        thresholds=replace(thresholds, expletive=cut, split=split_cut),
        provenance={"seed": seed, "training_data": []},
    )


def _held_out(
    learn: Callable[[list[Any], list[Any]], Learner],
    tables: Sequence[Any],
    labels: Sequence[Any],
) -> Iterator[Learner]:
    """For each table, a learner that has not seen it."""
    learners = [
        learn(*([x for n, x in enumerate(side) if n % _FOLDS != fold] for side in (tables, labels)))
        for fold in range(min(_FOLDS, len(tables)))
    ]
    return (learners[number % _FOLDS] for number in range(len(tables)))


def _fit_with_held_out_scores(
    recipe: Recipe, tables: list[MentionTable], labels: list[Column], seed: int
) -> tuple[Learner, list[Scores]]:
    learn = partial(fit, recipe, seed=seed)
    unseen = _held_out(learn, tables, labels)
    return learn(tables, labels), [u.probabilities(t) for u, t in zip(unseen, tables, strict=True)]


def _best_threshold(scores: list[Scores], labels: list[Column], default: float) -> float:
    """The threshold with the best F1, smoothed over its neighbours because the curve is noisy."""
    predicted, right = np.concatenate(scores), np.concatenate(labels).astype(bool)
    if right.sum() < 20:
        return default
    cuts = np.arange(0.05, 0.8, 0.025)
    f1 = [
        2 * (right & (predicted >= c)).sum() / (right.sum() + (predicted >= c).sum()) for c in cuts
    ]
    return round(float(cuts[np.argmax(np.convolve(f1, np.ones(5), "same"))]), 3)


def train_expletive(
    examples: Sequence[Example], knowledge: Knowledge, seed: int
) -> tuple[Learner, list[Scores], float]:
    """The detector, its held-out probability for each *it*, and the threshold that those favour."""
    tables, labels = [], []
    for example in examples:
        gold = gold_expletives(example.gold)
        given = [Mention(((index, index + 1),)) for index in gold]
        tables.append(evidence.mention_table(example.parsed, knowledge, given))
        tables[-1].supply("from_treebank", np.full(len(gold), not example.gold.mentions))
        labels.append(np.array(list(gold.values()), dtype=bool))
    learner, scores = _fit_with_held_out_scores(detectors.EXPLETIVE, tables, labels, seed)
    # The threshold suits the coreference corpus, whose idea of an expletive is the wider one.
    own = [n for n, example in enumerate(examples) if example.gold.mentions] or range(len(examples))
    cut = _best_threshold(
        [scores[n] for n in own], [labels[n] for n in own], Thresholds().expletive
    )
    return learner, scores, cut


def _train_mention(
    examples: list[Example],
    expletive_scores: list[Scores],
    knowledge: Knowledge,
    thresholds: Thresholds,
    seed: int,
) -> tuple[Learner, list[_Material]]:
    tables = [evidence.mention_table(example.parsed, knowledge) for example in examples]
    labels = [
        np.array([twin is not None for twin in gold_twins(table.mentions, example.gold)])
        for table, example in zip(tables, examples, strict=True)
    ]
    learner, scores = _fit_with_held_out_scores(detectors.MENTION, tables, labels, seed)
    materials = []
    for example, table, own, of_it in zip(examples, tables, scores, expletive_scores, strict=True):
        by_word = dict(zip(gold_expletives(example.gold), of_it, strict=True))
        expletive = [by_word.get(m.position, 0) if m.text == "it" else 0 for m in table.mentions]
        table.supply("mention_score", own)
        table.supply("expletive_score", np.array(expletive, dtype=float))
        table = evidence.likely_mentions(table, thresholds.candidate)
        materials.append(_Material(example, table, gold_twins(table.mentions, example.gold)))
    return learner, materials


def _train_clausal(materials: list[_Material], seed: int) -> Learner:
    rows = [evidence.rows_pointing(material.table) for material in materials]
    tables, labels = [], []
    for material, own in zip(materials, rows, strict=True):
        pointing = pointing_at_clauses(material.example.gold)
        tables.append(material.table.select(own))
        labels.append(np.array([id(material.twins[row]) in pointing for row in own], dtype=bool))
    learner, scores = _fit_with_held_out_scores(detectors.CLAUSAL, tables, labels, seed)
    for material, own, held_out in zip(materials, rows, scores, strict=True):
        evidence.supply_clause_scores(material.table, own, held_out)
    return learner


def _train_first_pass(materials: list[_Material], seed: int) -> tuple[Learner, list[PairTable]]:
    documents = [list(candidate_pairs(material.table)) for material in materials]
    labels = [
        [m.corefer(block) for block in blocks]
        for m, blocks in zip(materials, documents, strict=True)
    ]

    def learn(documents: list[Any], labels: list[Any]) -> Learner:
        return fit_ranker(ranking.FIRST_PASS, [*chain(*documents)], [*chain(*labels)], seed=seed)

    unseen = _held_out(learn, documents, labels)
    tables = [material.table for material in materials]
    return learn(documents, labels), list(map(ranking.first_pass, tables, documents, unseen))


def _train_discourse_new(materials: list[_Material], seed: int) -> Learner:
    tables = [material.table for material in materials]
    labels = [gold_newness(m.table.mentions, m.example.gold) for m in materials]
    learner, scores = _fit_with_held_out_scores(detectors.DISCOURSE_NEW, tables, labels, seed)
    for table, held_out in zip(tables, scores, strict=True):
        table.supply("discourse_new_score", held_out)
    return learner


def _train_labellers(materials: list[_Material], seed: int) -> dict[str, Learner]:
    """What a mention without an antecedent is: a type of non-referring phrase, or a kind of new."""
    tables, classes = [], []
    for material in materials:
        gold = material.example.gold
        names = {
            id(m): m.type or name
            for m, name in zip(gold.mentions, information_statuses(gold), strict=True)
        }
        found = np.array([names.get(id(twin), "") for twin in material.twins], dtype=object)
        rows = np.flatnonzero((found != "") & (found != "given"))
        tables.append(material.table.select(rows))
        classes.append(found[rows])
    recipes = dict.fromkeys(TYPES, detectors.NON_REFERRING) | dict.fromkeys(
        FIRST_MENTIONS, detectors.INFORMATION_STATUS
    )
    return {
        name: fit(recipe, tables, [c == name for c in classes], seed=seed)
        for name, recipe in recipes.items()
    }


def _train_split_detector(
    materials: list[_Material], pairs: list[PairTable], seed: int
) -> tuple[Learner, float]:
    tables, labels = [], []
    for material, kept in zip(materials, pairs, strict=True):
        links = ranking.first_links(kept)
        rows, table = split.possible_anaphors(material.table, links.entities)
        twins = [material.twins[row] for row in rows]
        tables.append(table)
        labels.append(np.array([twin is not None and twin.status == "split" for twin in twins]))
    learner, scores = _fit_with_held_out_scores(split.DETECTOR, tables, labels, seed)
    return learner, _best_threshold(scores, labels, Thresholds().split)


def train_split_ranker(examples: Sequence[Example], knowledge: Knowledge, seed: int) -> Learner:
    """Learns from gold entities: split anaphors are too few to lose any to earlier errors."""
    tables, labels = [], []
    for example in (example for example in examples if example.gold.members):
        given = sorted(example.gold.mentions, key=text_order)
        anaphors = [row for row, mention in enumerate(given) if mention.status == "split"]
        table = evidence.mention_table(example.parsed, knowledge, given)
        tables.append(pairs := split.member_pairs(table, anaphors, gold_entities(given)))
        members = (example.gold.members.get(given[row].entity or "", []) for row in pairs.anaphors)
        labels.append(
            np.array(
                [given[row].entity in m for row, m in zip(pairs.candidates, members, strict=True)]
            )
        )
    return fit(split.RANKER, tables, labels, seed=seed)
