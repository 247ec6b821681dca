"""Train the learners that judge one mention at a time, before any is linked."""

import warnings
from collections.abc import Iterable, Sequence
from functools import partial

import numpy as np

from antecede.classifiers import detectors
from antecede.classifiers.boosting.learner import Learner, Scores, fit, probability
from antecede.classifiers.entity_types import ENTITY_TYPES, TypeGuesser, fit_types
from antecede.corpus.document import Document, Markable
from antecede.corpus.errors import InputWarning
from antecede.features.context import Knowledge
from antecede.features.mentions.scores import (
    ClauseScores,
    Expletives,
    LabelSource,
    MentionScores,
)
from antecede.features.tables import NO_ENTITY, Indices, MentionTable, in_blocks
from antecede.resolver.model import Model, Thresholds
from antecede.resolver.stages.detection import as_in_corpus, rows_of_it
from antecede.resolver.stages.mentions import (
    likely_mentions,
    mention_table,
    rows_of_nouns,
    rows_pointing,
    wording_scores,
)
from antecede.resolver.training.data.held_out import (
    Alignment,
    best_threshold,
    fit_with_held_out_scores,
    held_out,
)
from antecede.resolver.training.data.labels import (
    Example,
    first_parses,
    gold_counterparts,
    gold_entities,
    gold_expletives,
    main_corpus,
    pointing_at_clauses,
)
from antecede.resolver.training.data.marking import less_marked
from antecede.resolver.training.silver import Silver

_SILVER_WEIGHT = 0.1
_SURE_TYPE = 0.6
_NO_ROWS = np.zeros(0, np.intp)


def train_early_stages(
    examples: Sequence[Example],
    knowledge: Knowledge,
    seed: int,
    silver: Silver,
    fallback: Model | None,
) -> tuple[Model, list[Alignment]]:
    """A model without its rankers, and the mentions that those learn from."""
    annotated = main_corpus(examples)
    treebanks = [example for example in examples if not example.is_annotated]
    firsts = first_parses(annotated)
    expletive, scores, cut = train_expletive(firsts + treebanks, knowledge, seed, silver, fallback)
    by_text = {example.gold.text: own for example, own in zip(firsts, scores, strict=False)}
    thresholds = Thresholds(expletive=cut)
    mention, alignments = _train_mention(
        annotated, [by_text[e.gold.text] for e in annotated], knowledge, thresholds, seed
    )
    learn_types = partial(train_types, knowledge=knowledge)
    guesser = learn_types(annotated)
    if fallback and not guesser.clues:
        guesser, unseen = fallback.types, [fallback.types] * len(annotated)
    else:
        unseen = held_out(learn_types, [example.gold.text for example in annotated], annotated)
    clausal, clauses = _train_clausal(alignments, seed)
    wording = train_wording(silver, seed)
    alignments = [
        alignment.after(types.guess(alignment.table), own, wording_scores(wording, alignment.table))
        for alignment, types, own in zip(alignments, unseen, clauses, strict=True)
    ]
    learners = guesser, mention, expletive, clausal, wording
    provenance = {"seed": seed, "training_data": []}
    return Model(knowledge, *learners, thresholds=thresholds, provenance=provenance), alignments


def train_types(examples: Sequence[Example], knowledge: Knowledge) -> TypeGuesser:
    """A marked text gives no types, but its pronouns have those that are guessed for its nouns."""
    examples = first_parses(examples)
    typed = [example for example in examples if not example.is_marked_text]
    tables = [example.gold_table(knowledge) for example in typed]
    labels = [[m.attributes.get("etype", "") for m in e.gold.mentions] for e in typed]
    guesser = fit_types(tables, labels)
    if not (guesser.clues and (marked := [e for e in examples if e.is_marked_text])):
        return guesser
    tables += [example.gold_table(knowledge) for example in marked]
    return fit_types(tables, labels + [_types_by_entity(e, guesser, knowledge) for e in marked])


def _types_by_entity(example: Example, guesser: TypeGuesser, knowledge: Knowledge) -> list[str]:
    """For each mention, the type that all the nouns of its entity suggest, if they are sure."""
    table, entities = example.gold_table(knowledge), gold_entities(example.gold.mentions)
    if not len(table):
        return []
    is_telling = (table.column("is_pronoun") == 0) | table.among("lemma", "he", "she", "i", "you")
    is_telling &= entities != NO_ENTITY
    totals = np.zeros((len(table), len(ENTITY_TYPES)))
    np.add.at(totals, entities[is_telling], guesser.probabilities(table)[is_telling])
    is_sure = totals.max(axis=1) > _SURE_TYPE * totals.sum(axis=1)
    return [
        ENTITY_TYPES[totals[entity].argmax()] if entity != NO_ENTITY and is_sure[entity] else ""
        for entity in entities.tolist()
    ]


def train_expletive(
    examples: Sequence[Example],
    knowledge: Knowledge,
    seed: int,
    silver: Silver = (),
    fallback: Model | None = None,
) -> tuple[Learner, list[Scores], float]:
    """The detector, its held-out probability for each *it*, and the threshold that those favour.

    A corpus that marks only some kinds of mention does not say which *it* is expletive. If there
    is no other, the `fallback`'s detector is taken, or else the trees' `expl` relation stands in.
    """
    examples = [e for e in examples if not (e.auxiliary and e.is_annotated)]
    unlabelled = [example.marking == "some" for example in examples]
    if examples and all(unlabelled):
        if fallback:
            its = (as_in_corpus(its_of(example.parsed, knowledge)) for example in examples)
            scores = [in_blocks(fallback.expletive.probabilities, table) for table in its]
            return fallback.expletive, scores, fallback.thresholds.expletive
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
        table = example.tables["it"]
        tables.append(table.after(LabelSource(np.full(len(table), not example.gold.mentions))))
        labelled = example.gold
        if example.marking == "some":
            labelled = (labelled if labelled.has_trees else example.parsed).without_annotation()
        labels.append(np.array(list(gold_expletives(labelled).values()), dtype=bool))
    for table in silver:
        tables.append(as_in_corpus(table.select(rows_of_it(table))))
        labels.append(probability(tables[-1].column("silver_expletive")))
    weights = [1.0] * len(examples) + [_SILVER_WEIGHT] * len(silver)
    learner, scores = fit_with_held_out_scores(
        detectors.EXPLETIVE, tables, labels, seed, weights, _without(unlabelled)
    )
    # The threshold suits the coreference corpus, whose idea of an expletive is the wider one.
    taught = [n for n in range(len(examples)) if not unlabelled[n]]
    own = [n for n in taught if examples[n].gold.mentions] or taught
    cut = best_threshold([scores[n] for n in own], [labels[n] for n in own], Thresholds().expletive)
    return learner, scores, cut


def its_of(document: Document, knowledge: Knowledge) -> MentionTable:
    given = [Markable(((index, index + 1),)) for index in gold_expletives(document)]
    return mention_table(document, knowledge, given)


def _without(unlabelled: Iterable[bool]) -> list[Indices | None]:
    """The `known` rows that leave some tables out."""
    return [_NO_ROWS if is_out else None for is_out in unlabelled]


def train_wording(silver: Silver, seed: int) -> Learner:
    tables = [table.select(rows_of_nouns(table)) for table in silver]
    labels = [probability(table.column("silver_new")) for table in tables]
    return fit(detectors.WORDING, tables, labels, seed=seed)


def _train_mention(
    examples: list[Example],
    expletive_scores: list[Scores],
    knowledge: Knowledge,
    thresholds: Thresholds,
    seed: int,
) -> tuple[Learner, list[Alignment]]:
    tables = [mention_table(example.parsed, knowledge) for example in examples]
    labels = [
        np.array(
            [
                counterpart is not None
                for counterpart in gold_counterparts(table.mentions, example.gold)
            ]
        )
        for table, example in zip(tables, examples, strict=True)
    ]
    lesser = less_marked(examples)
    learner, scores = fit_with_held_out_scores(
        detectors.MENTION, tables, labels, seed, known=_without(lesser)
    )
    alignments = []
    for example, table, own, of_it, is_lesser in zip(
        examples, tables, scores, expletive_scores, lesser, strict=True
    ):
        by_word = dict(zip(gold_expletives(example.gold), of_it, strict=True))
        expletive = [by_word.get(m.position, 0) if m.text == "it" else 0 for m in table.mentions]
        table = table.after(MentionScores(own), Expletives(np.array(expletive, dtype=float)))
        table = likely_mentions(table, thresholds.candidate)
        counterparts = gold_counterparts(table.mentions, example.gold)
        alignments.append(Alignment(example, table, counterparts, is_lesser))
    return learner, alignments


def _train_clausal(alignments: list[Alignment], seed: int) -> tuple[Learner, list[ClauseScores]]:
    rows = [rows_pointing(alignment.table) for alignment in alignments]
    known = []
    tables, labels = [], []
    for alignment, own in zip(alignments, rows, strict=True):
        pointing = pointing_at_clauses(alignment.example.gold)
        tables.append(alignment.table.select(own))
        labels.append(
            np.array([alignment.counterparts[row] in pointing for row in own], dtype=bool)
        )
        is_known = alignment.links().anaphors[own] & alignment.has_all_links
        known.append(np.flatnonzero(is_known))
    learner, scores = fit_with_held_out_scores(detectors.CLAUSAL, tables, labels, seed, known=known)
    found = zip(alignments, rows, scores, strict=True)
    return learner, [ClauseScores(m.table.spread(own, unseen)) for m, own, unseen in found]
