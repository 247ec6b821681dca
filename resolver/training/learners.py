"""Train every learner of a model.

A stage that feeds a later one hands it predictions from learners that did not see the document,
so that the later stage learns how far to trust them on new text.
"""

import warnings
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain
from typing import Any

import numpy as np
from tqdm import tqdm

from antecede.classifiers import detectors
from antecede.classifiers.boosting.learner import Learner, Scores, fit, probability
from antecede.classifiers.boosting.ranking import fit_ranker
from antecede.classifiers.entity_types import TypeGuesser, fit_types
from antecede.corpus.errors import InputError, InputWarning
from antecede.features.context import Knowledge
from antecede.features.tables import Indices, PairTable
from antecede.resolver.model import FIRST_MENTIONS, TYPES, Model, Thresholds
from antecede.resolver.stages import detection, ranking
from antecede.resolver.stages.candidates import candidate_pairs
from antecede.resolver.stages.detection import gold_table
from antecede.resolver.training.held_out import (
    Material,
    best_threshold,
    fit_with_held_out_scores,
    held_out,
)
from antecede.resolver.training.labels import (
    Example,
    gold_expletives,
    gold_newness,
    gold_twins,
    information_statuses,
    pointing_at_clauses,
)
from antecede.resolver.training.marking import less_marked
from antecede.resolver.training.silver import NO_SILVER, Lesson, Silver, its_of
from antecede.resolver.training.split.detector import train_detector
from antecede.resolver.training.split.method import Method, with_reader, with_scorers

_SILVER_WEIGHT = 0.1
_NO_ROWS = np.zeros(0, np.intp)


def train(
    examples: Sequence[Example],
    knowledge: Knowledge,
    *,
    seed: int = 0,
    method: Method | None = None,
    progress: bool = True,
    links_only: bool = False,
    silver: Silver = NO_SILVER,
) -> Model:
    """A treebank without mentions teaches only the expletive detector, and any other auxiliary
    corpus only the scorers of split antecedents. Partly labelled passages teach their detector too.

    `links_only` leaves out the learners that do not affect the links of the default integration.
    """
    with tqdm(total=3, desc="training", unit="stage", disable=None if progress else True) as bar:
        model, materials, pairs = train_early_stages(examples, knowledge, seed, silver)
        bar.update()
        pairs = [m.known_pairs(p) for m, p in zip(materials, pairs, strict=True)]
        labels = [m.corefer(p) for m, p in zip(materials, pairs, strict=True)]
        rank = partial(fit_ranker, tables=pairs, labels=labels, seed=seed)
        model.second_pass = rank(ranking.SECOND_PASS)
        examples = first_parses(examples)
        firsts = set(examples)
        materials = [m for m in materials if m.example in firsts and not m.less_marked]
        if not links_only:
            model.second_pass_with_detectors = rank(ranking.SECOND_PASS_WITH_DETECTORS)
            model.labellers = _train_labellers(materials, seed)
        bar.update()
        materials += [_material_of(model, e) for e in examples if e.is_partly_labelled]
        method = method or Method()
        model, unseen = with_scorers(model, examples, method, seed, materials)
        detector, cut = train_detector(materials, unseen, model.first_pass, seed)
        model.split_gate, model.split_detector = detector.gate, detector.detector
        model.thresholds = replace(model.thresholds, split=cut)
        model = with_reader(model, examples, method, seed, materials)
        bar.update()
    if model.split_ranker.forest is None:
        message = "the corpus marks no split antecedents, so the model will not find any."
        warnings.warn(message, InputWarning, stacklevel=2)
    return model


def _material_of(model: Model, example: Example) -> Material:
    """For a document that the early stages have not learned from."""
    found = detection.mention_table(example.parsed, model.knowledge)
    table = detection.first_evidence(model, found, sifted=True).table
    return Material(example, table, gold_twins(table.mentions, example.gold))


def main_corpus(examples: Sequence[Example]) -> list[Example]:
    annotated = [e for e in examples if e.gold.mentions and not e.auxiliary]
    if len(annotated) < 2:
        raise InputError(
            f"training needs at least 2 documents with coreference annotation, and these files "
            f"have {len(annotated)}. Give an annotated corpus, such as GUM."
        )
    return annotated


def first_parses(examples: Sequence[Example]) -> list[Example]:
    """The first example of each text, for the learners that gain nothing from its other trees."""
    firsts: dict[tuple[str, bool], Example] = {}
    for example in examples:
        firsts.setdefault((example.gold.text, example.auxiliary), example)
    return list(firsts.values())


def train_early_stages(
    examples: Sequence[Example], knowledge: Knowledge, seed: int, silver: Silver = NO_SILVER
) -> tuple[Model, list[Material], list[PairTable]]:
    """A model up to its second pass, and the mentions and pairs that later stages learn from."""
    annotated = main_corpus(examples)
    model = Model(knowledge, provenance={"seed": seed, "training_data": []})
    treebanks = [example for example in examples if not example.gold.mentions]
    firsts = first_parses(annotated)
    model.expletive, scores, cut = train_expletive(
        firsts + treebanks, knowledge, seed, silver.expletive
    )
    by_text = {example.gold.text: own for example, own in zip(firsts, scores, strict=False)}
    model.thresholds = replace(model.thresholds, expletive=cut)
    model.mention, materials = _train_mention(
        annotated, [by_text[e.gold.text] for e in annotated], knowledge, model.thresholds, seed
    )
    learn_types = partial(train_types, knowledge=knowledge)
    model.types = learn_types(annotated)
    unseen = held_out(learn_types, [example.gold.text for example in annotated], annotated)
    for material, types in zip(materials, unseen, strict=True):
        types.supply(material.table)
    model.clausal = _train_clausal(materials, seed)
    model.wording = train_wording(silver.newness, seed)
    for material in materials:
        detection.supply_wording_scores(material.table, model.wording)
    model.first_pass, pairs = _train_first_pass(materials, seed)
    model.discourse_new = _train_discourse_new(materials, seed)
    return model, materials, pairs


def train_types(examples: Sequence[Example], knowledge: Knowledge) -> TypeGuesser:
    examples = first_parses(examples)
    labels = [[m.attributes.get("etype", "") for m in e.gold.mentions] for e in examples]
    return fit_types([gold_table(example, knowledge) for example in examples], labels)


def train_expletive(
    examples: Sequence[Example], knowledge: Knowledge, seed: int, silver: Sequence[Lesson] = ()
) -> tuple[Learner, list[Scores], float]:
    """The detector, its held-out probability for each *it*, and the threshold that those favour.

    A corpus that marks only some kinds of mention does not say which *it* is expletive. If there
    is no other, the `expl` relation of its trees stands in.
    """
    examples = [e for e in examples if not (e.auxiliary and e.gold.mentions)]
    unlabelled = [example.marking == "some" for example in examples]
    if examples and all(unlabelled):
        warnings.warn(
            'the corpus marks only some kinds of mention, so the model learns which "it" is '
            "expletive from the trees alone. For better labels, add a treebank with --auxiliary.",
            InputWarning,
            stacklevel=2,
        )
        unlabelled = [False] * len(examples)
    tables, labels = [], []
    for example in examples:
        if "it" not in example.tables:
            example.tables["it"] = its_of(example.parsed, knowledge)
        tables.append(table := example.tables["it"])
        table.supply("from_treebank", np.full(len(table), not example.gold.mentions))
        labelled = example.gold
        if example.marking == "some":
            labelled = (labelled if labelled.has_trees else example.parsed).without_annotation()
        labels.append(np.array(list(gold_expletives(labelled).values()), dtype=bool))
    for table, log_odds in silver:
        table.supply("from_treebank", np.zeros(len(table)))
        tables.append(table)
        labels.append(probability(log_odds))
    weights = [1.0] * len(examples) + [_SILVER_WEIGHT] * len(silver)
    learner, scores = fit_with_held_out_scores(
        detectors.EXPLETIVE, tables, labels, seed, weights, _without(unlabelled)
    )
    # The threshold suits the coreference corpus, whose idea of an expletive is the wider one.
    taught = [n for n in range(len(examples)) if not unlabelled[n]]
    own = [n for n in taught if examples[n].gold.mentions] or taught
    cut = best_threshold([scores[n] for n in own], [labels[n] for n in own], Thresholds().expletive)
    return learner, scores, cut


def _without(unlabelled: Iterable[bool]) -> list[Indices | None]:
    """The `known` rows that leave some tables out."""
    return [_NO_ROWS if is_out else None for is_out in unlabelled]


def train_wording(silver: Sequence[Lesson], seed: int) -> Learner:
    labels = [probability(lesson.scores) for lesson in silver]
    return fit(detectors.WORDING, [lesson.table for lesson in silver], labels, seed=seed)


def _train_mention(
    examples: list[Example],
    expletive_scores: list[Scores],
    knowledge: Knowledge,
    thresholds: Thresholds,
    seed: int,
) -> tuple[Learner, list[Material]]:
    tables = [detection.mention_table(example.parsed, knowledge) for example in examples]
    labels = [
        np.array([twin is not None for twin in gold_twins(table.mentions, example.gold)])
        for table, example in zip(tables, examples, strict=True)
    ]
    lesser = less_marked(examples)
    learner, scores = fit_with_held_out_scores(
        detectors.MENTION, tables, labels, seed, known=_without(lesser)
    )
    materials = []
    for example, table, own, of_it, is_lesser in zip(
        examples, tables, scores, expletive_scores, lesser, strict=True
    ):
        by_word = dict(zip(gold_expletives(example.gold), of_it, strict=True))
        expletive = [by_word.get(m.position, 0) if m.text == "it" else 0 for m in table.mentions]
        table.supply("mention_score", own)
        table.supply("expletive_score", np.array(expletive, dtype=float))
        table = detection.likely_mentions(table, thresholds.candidate)
        twins = gold_twins(table.mentions, example.gold)
        materials.append(Material(example, table, twins, is_lesser))
    return learner, materials


def _train_clausal(materials: list[Material], seed: int) -> Learner:
    rows = [detection.rows_pointing(material.table) for material in materials]
    tables, labels = [], []
    for material, own in zip(materials, rows, strict=True):
        pointing = pointing_at_clauses(material.example.gold)
        tables.append(material.table.select(own))
        labels.append(np.array([material.twins[row] in pointing for row in own], dtype=bool))
    known = _without(material.less_marked for material in materials)
    learner, scores = fit_with_held_out_scores(detectors.CLAUSAL, tables, labels, seed, known=known)
    for material, own, unseen in zip(materials, rows, scores, strict=True):
        detection.supply_clause_scores(material.table, own, unseen)
    return learner


def _train_first_pass(materials: list[Material], seed: int) -> tuple[Learner, list[PairTable]]:
    documents = [list(candidate_pairs(material.table)) for material in materials]
    taught = [[*map(m.known_pairs, own)] for m, own in zip(materials, documents, strict=True)]
    labels = [[*map(m.corefer, own)] for m, own in zip(materials, taught, strict=True)]

    def learn(documents: list[Any], labels: list[Any]) -> Learner:
        return fit_ranker(ranking.FIRST_PASS, [*chain(*documents)], [*chain(*labels)], seed=seed)

    tables = [material.table for material in materials]
    unseen = held_out(learn, [table.text for table in tables], taught, labels)
    return learn(taught, labels), list(map(ranking.first_pass, tables, documents, unseen))


def _train_discourse_new(materials: list[Material], seed: int) -> Learner:
    tables = [material.table for material in materials]
    labels = [gold_newness(m.table.mentions, m.example.gold) for m in materials]
    known = [material.known() if material.less_marked else None for material in materials]
    learner, scores = fit_with_held_out_scores(detectors.NEWNESS, tables, labels, seed, known=known)
    for table, unseen in zip(tables, scores, strict=True):
        table.supply("discourse_new_score", unseen)
    return learner


def _train_labellers(materials: list[Material], seed: int) -> dict[str, Learner]:
    """What a mention without an antecedent is: a type of non-referring phrase, or a kind of new."""
    tables, classes = [], []
    for material in materials:
        gold = material.example.gold
        names = {
            m: m.type or name
            for m, name in zip(gold.mentions, information_statuses(gold), strict=True)
        }
        found = np.array([names[twin] if twin else "" for twin in material.twins], dtype=object)
        rows = np.flatnonzero((found != "") & (found != "given"))
        tables.append(material.table.select(rows))
        classes.append(found[rows])
    recipes = dict.fromkeys(TYPES, detectors.NON_REFERRING) | dict.fromkeys(
        FIRST_MENTIONS, detectors.KIND_OF_NEW
    )
    return {
        name: fit(recipe, tables, [c == name for c in classes], seed=seed)
        for name, recipe in recipes.items()
    }
