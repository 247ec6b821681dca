"""Train every learner of a model.

A stage that feeds a later one hands it predictions from learners that did not see the document,
so that the later stage learns how far to trust them on new text.
"""

import warnings
from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np
from tqdm import tqdm

from antecede.classifiers import detectors
from antecede.classifiers.boosting.learner import Learner, fit
from antecede.corpus.errors import InputWarning
from antecede.features.context import Knowledge
from antecede.resolver.model import FIRST_MENTIONS, STAGES, TYPES, Model
from antecede.resolver.training.data.excerpts import excerpts_of
from antecede.resolver.training.data.held_out import Alignment
from antecede.resolver.training.data.labels import (
    Example,
    first_parses,
    information_statuses,
)
from antecede.resolver.training.data.partial_links import Partial, partial_links
from antecede.resolver.training.early_stages import train_early_stages
from antecede.resolver.training.link_scores import Unseen, resolved_unseen, train_link_score
from antecede.resolver.training.merges import train_merges
from antecede.resolver.training.rankers import with_rankers
from antecede.resolver.training.replacements import train_replacement
from antecede.resolver.training.silver import Silver, with_silver_trees
from antecede.resolver.training.split.detector import with_detector
from antecede.resolver.training.split.method import Method, with_scorers
from antecede.resolver.training.split.passages import aligned_passages
from antecede.resolver.training.voices import with_voices


def train(
    examples: Sequence[Example],
    knowledge: Knowledge,
    *,
    seed: int = 0,
    method: Method | None = None,
    progress: bool = True,
    links_only: bool = False,
    silver: Silver = (),
    partial: Sequence[Partial] = (),
    on_unseen: Callable[[list[Unseen]], object] = len,
    fallback: Model | None = None,
) -> Model:
    """A treebank without mentions teaches only the expletive detector, and any other auxiliary
    corpus only the scorers of split antecedents. Partly labelled passages teach their detector too.

    `links_only` leaves out the learners that do not affect the links of the default integration.
    Otherwise `on_unseen` is given the documents as held-out learners resolve them.
    `fallback` lends its learners of types, expletives and splits, where the corpus has no labels.
    """
    with tqdm(total=4, desc="training", unit="stage", disable=None if progress else True) as bar:
        model, alignments = train_early_stages(examples, knowledge, seed, silver, fallback)
        examples = first_parses(examples)
        firsts = set(examples)
        places = [n for n, own in enumerate(alignments) if own.example in firsts]
        model, voices = with_voices(model, [alignments[n] for n in places], seed)
        bar.update()
        excerpts = (excerpts_of(alignments[n], knowledge) for n in places)
        others = [
            *(own.links() for own in excerpts if len(own.table)),
            *partial_links(model, partial),
        ]
        model, known, rankings = with_rankers(model, alignments, others, seed, links_only)
        bar.update()
        merge, judges = train_merges(rankings, known, model.thresholds, seed)
        model = replace(model, merge=merge)
        alignments = [replace(alignments[n], table=rankings[n].table) for n in places]
        if not links_only:
            sides = voices, [rankings[n] for n in places], [judges[n] for n in places]
            unseen = [resolved_unseen(model, *own) for own in zip(alignments, *sides, strict=True)]
            on_unseen(unseen)
            model = replace(
                model,
                link_score=train_link_score(unseen, seed),
                replacement=train_replacement(model, unseen, seed),
                labellers=_train_labellers([m for m in alignments if not m.less_marked], seed),
            )
        bar.update()
        marked = [m for m in alignments if m.has_all_links]
        model = _with_splits(model, examples, marked, method or Method(), seed)
        model = with_silver_trees(model, silver, seed)
        bar.update()
    if model.split_ranker.forest is None:
        if fallback:
            lent = {name: getattr(fallback, name) for name in STAGES if name.startswith("split_")}
            return replace(model, **lent).with_thresholds(split=fallback.thresholds.split)
        message = "the corpus marks no split antecedents, so the model will not find any."
        warnings.warn(message, InputWarning, stacklevel=2)
    return model


def _with_splits(
    model: Model,
    examples: Sequence[Example],
    alignments: list[Alignment],
    method: Method,
    seed: int,
) -> Model:
    alignments = [
        *alignments,
        *aligned_passages(model, [e for e in examples if e.is_partly_labelled]),
    ]
    model, unseen = with_scorers(model, examples, method, seed, alignments)
    return with_detector(model, alignments, unseen, seed)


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
