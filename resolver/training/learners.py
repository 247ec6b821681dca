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
from antecede.features.mentions.scores import (
    ClauseScores,
    Expletives,
    LabelSource,
    MentionScores,
    Newness,
)
from antecede.features.tables import Indices, PairTable
from antecede.resolver.model import FIRST_MENTIONS, TYPES, Model, Thresholds
from antecede.resolver.options import DEFAULTS
from antecede.resolver.stages.candidates import candidate_pairs
from antecede.resolver.stages.detection import as_in_corpus, detect_expletives
from antecede.resolver.stages.mentions import (
    find_mentions,
    likely_mentions,
    mention_table,
    rows_pointing,
    wording_scores,
)
from antecede.resolver.stages.ranking import shortlist_antecedents
from antecede.resolver.training import recipes
from antecede.resolver.training.held_out import (
    Alignment,
    best_threshold,
    fit_with_held_out_scores,
    held_out,
)
from antecede.resolver.training.labels import (
    Example,
    gold_counterparts,
    gold_expletives,
    gold_newness,
    information_statuses,
    pointing_at_clauses,
)
from antecede.resolver.training.marking import less_marked
from antecede.resolver.training.silver import NO_SILVER, Silver, SoftLabels, its_of
from antecede.resolver.training.split.detector import with_detector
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
    splits: bool = True,
    silver: Silver = NO_SILVER,
) -> Model:
    """A treebank without mentions teaches only the expletive detector, and any other auxiliary
    corpus only the scorers of split antecedents. Partly labelled passages teach their detector too.

    `links_only` leaves out the learners that do not affect the links of the default integration.
    Without `splits` it stops before those of split antecedents.
    """
    with tqdm(total=3, desc="training", unit="stage", disable=None if progress else True) as bar:
        model, alignments, pairs = train_early_stages(examples, knowledge, seed, silver)
        bar.update()
        pairs = [m.known_pairs(p) for m, p in zip(alignments, pairs, strict=True)]
        labels = [m.corefer(p) for m, p in zip(alignments, pairs, strict=True)]
        rank = partial(fit_ranker, tables=pairs, labels=labels, seed=seed)
        model = replace(model, second_pass=rank(recipes.SECOND_PASS))
        examples = first_parses(examples)
        firsts = set(examples)
        alignments = [m for m in alignments if m.example in firsts and not m.less_marked]
        if not links_only:
            model = replace(
                model,
                second_pass_with_detectors=rank(recipes.SECOND_PASS_WITH_DETECTORS),
                labellers=_train_labellers(alignments, seed),
            )
        if not splits:
            return model
        bar.update()
        alignments += [_aligned(model, e) for e in examples if e.is_partly_labelled]
        method = method or Method()
        model, unseen = with_scorers(model, examples, method, seed, alignments)
        model = with_reader(
            with_detector(model, alignments, unseen, seed), examples, method, seed, alignments
        )
        bar.update()
    if model.split_ranker.forest is None:
        message = "the corpus marks no split antecedents, so the model will not find any."
        warnings.warn(message, InputWarning, stacklevel=2)
    return model


def _aligned(model: Model, example: Example) -> Alignment:
    """For a document that the early stages have not learned from."""
    table = find_mentions(model, DEFAULTS, mention_table(example.parsed, model.knowledge))
    table = table.after(detect_expletives(model, DEFAULTS, table))
    table = shortlist_antecedents(model.first_pass, table).table
    return Alignment(example, table, gold_counterparts(table.mentions, example.gold))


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
) -> tuple[Model, list[Alignment], list[PairTable]]:
    """A model up to its second pass, and the mentions and pairs that later stages learn from."""
    annotated = main_corpus(examples)
    treebanks = [example for example in examples if not example.gold.mentions]
    firsts = first_parses(annotated)
    expletive, scores, cut = train_expletive(firsts + treebanks, knowledge, seed, silver.expletive)
    by_text = {example.gold.text: own for example, own in zip(firsts, scores, strict=False)}
    thresholds = Thresholds(expletive=cut)
    mention, alignments = _train_mention(
        annotated, [by_text[e.gold.text] for e in annotated], knowledge, thresholds, seed
    )
    learn_types = partial(train_types, knowledge=knowledge)
    unseen = held_out(learn_types, [example.gold.text for example in annotated], annotated)
    clausal, clauses = _train_clausal(alignments, seed)
    wording = train_wording(silver.newness, seed)
    alignments = [
        alignment.after(types.guess(alignment.table), own, wording_scores(wording, alignment.table))
        for alignment, types, own in zip(alignments, unseen, clauses, strict=True)
    ]
    first_pass, pairs = _train_first_pass(alignments, seed)
    alignments = [replace(m, table=own.table) for m, own in zip(alignments, pairs, strict=True)]
    discourse_new, newness = _train_discourse_new(alignments, seed)
    model = Model(
        knowledge,
        learn_types(annotated),
        mention,
        expletive,
        clausal,
        wording,
        discourse_new,
        first_pass,
        thresholds=thresholds,
        provenance={"seed": seed, "training_data": []},
    )
    return (
        model,
        [*map(Alignment.after, alignments, newness)],
        [*map(PairTable.after, pairs, newness)],
    )


def train_types(examples: Sequence[Example], knowledge: Knowledge) -> TypeGuesser:
    examples = first_parses(examples)
    labels = [[m.attributes.get("etype", "") for m in e.gold.mentions] for e in examples]
    return fit_types([example.gold_table(knowledge) for example in examples], labels)


def train_expletive(
    examples: Sequence[Example], knowledge: Knowledge, seed: int, silver: Sequence[SoftLabels] = ()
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
        table = example.tables["it"]
        tables.append(table.after(LabelSource(np.full(len(table), not example.gold.mentions))))
        labelled = example.gold
        if example.marking == "some":
            labelled = (labelled if labelled.has_trees else example.parsed).without_annotation()
        labels.append(np.array(list(gold_expletives(labelled).values()), dtype=bool))
    for table, log_odds in silver:
        tables.append(as_in_corpus(table))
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


def train_wording(silver: Sequence[SoftLabels], seed: int) -> Learner:
    labels = [probability(labelled.scores) for labelled in silver]
    return fit(detectors.WORDING, [labelled.table for labelled in silver], labels, seed=seed)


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
    tables, labels = [], []
    for alignment, own in zip(alignments, rows, strict=True):
        pointing = pointing_at_clauses(alignment.example.gold)
        tables.append(alignment.table.select(own))
        labels.append(
            np.array([alignment.counterparts[row] in pointing for row in own], dtype=bool)
        )
    known = _without(alignment.less_marked for alignment in alignments)
    learner, scores = fit_with_held_out_scores(detectors.CLAUSAL, tables, labels, seed, known=known)
    found = zip(alignments, rows, scores, strict=True)
    return learner, [ClauseScores(m.table.spread(own, unseen)) for m, own, unseen in found]


def _train_first_pass(alignments: list[Alignment], seed: int) -> tuple[Learner, list[PairTable]]:
    documents = [list(candidate_pairs(alignment.table)) for alignment in alignments]
    taught = [[*map(m.known_pairs, own)] for m, own in zip(alignments, documents, strict=True)]
    labels = [[*map(m.corefer, own)] for m, own in zip(alignments, taught, strict=True)]

    def learn(documents: list[Any], labels: list[Any]) -> Learner:
        return fit_ranker(recipes.FIRST_PASS, [*chain(*documents)], [*chain(*labels)], seed=seed)

    tables = [alignment.table for alignment in alignments]
    unseen = held_out(learn, [table.text for table in tables], taught, labels)
    return learn(taught, labels), list(map(shortlist_antecedents, unseen, tables, documents))


def _train_discourse_new(alignments: list[Alignment], seed: int) -> tuple[Learner, list[Newness]]:
    tables = [alignment.table for alignment in alignments]
    labels = [gold_newness(m.table.mentions, m.example.gold) for m in alignments]
    known = [alignment.known() if alignment.less_marked else None for alignment in alignments]
    learner, scores = fit_with_held_out_scores(detectors.NEWNESS, tables, labels, seed, known=known)
    return learner, list(map(Newness, scores))


def _train_labellers(alignments: list[Alignment], seed: int) -> dict[str, Learner]:
    """What a mention without an antecedent is: a type of non-referring phrase, or a kind of new."""
    tables, classes = [], []
    for alignment in alignments:
        gold = alignment.example.gold
        names = {
            m: m.type or name
            for m, name in zip(gold.mentions, information_statuses(gold), strict=True)
        }
        found = np.array(
            [names[counterpart] if counterpart else "" for counterpart in alignment.counterparts],
            dtype=object,
        )
        rows = np.flatnonzero((found != "") & (found != "given"))
        tables.append(alignment.table.select(rows))
        classes.append(found[rows])
    kinds = dict.fromkeys(TYPES, detectors.NON_REFERRING) | dict.fromkeys(
        FIRST_MENTIONS, detectors.KIND_OF_NEW
    )
    return {
        name: fit(recipe, tables, [c == name for c in classes], seed=seed)
        for name, recipe in kinds.items()
    }
