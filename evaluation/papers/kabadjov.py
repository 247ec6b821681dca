"""Kabadjov's experiments: a discourse-new detector as a post-filter on direct anaphora."""

import random
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from operator import attrgetter

import numpy as np

from antecede.classifiers.detectors import DESCRIPTION_GROUPS
from antecede.classifiers.estimators import Detector
from antecede.evaluation.metrics.bootstrap import f1
from antecede.evaluation.studies import significance
from antecede.evaluation.studies.curve import curve
from antecede.evaluation.studies.estimators import cross_validated
from antecede.evaluation.studies.findings import Findings, Row, Table
from antecede.evaluation.studies.importance import importance
from antecede.evaluation.studies.problems import Problem
from antecede.evaluation.studies.runs import Design
from antecede.evaluation.tasks.instances import LABELS
from antecede.evaluation.tasks.tallies import Tally
from antecede.features.phrase import Phrase
from antecede.features.registry import names_in
from antecede.features.tables import Column

_LEARNERS = ("maxent", "svm", "tree", "mlp", "lightgbm")
_MEASURES = ("F_NA", "F_COREF", "F")
_BASELINE = "direct anaphora"
_FIRST = {
    "all new": (78.9, None, None),
    "same head": (None, 62.7, 75.22),
    _BASELINE: (None, 67.9, 82.1),
    "maxent": (89.0, 68.6, 83.6),
    "svm": (90.2, 68.8, 83.5),
    "ceiling": (100.0, 74.2, 91.8),
}
_SECOND = {
    name: (None, published, None)
    for name, published in {_BASELINE: 58.5, "maxent": 58.9, "svm": 59.3, "ceiling": 65.4}.items()
}
_TRAINING_SHARE = 0.93

Rule = Callable[[Phrase], Phrase | None]


def with_the_25(problem: Problem) -> Problem:
    problem.recipe = replace(problem.recipe, features=names_in(*DESCRIPTION_GROUPS))
    return problem


def first_experiment(problem: Problem, design: Design, corpus: str) -> Findings:
    detected = {
        name: cross_validated(problem, design, _detector(name, design)) for name in _LEARNERS
    }
    note = f"Ours: {corpus}, {design.folds} folds. Published: GNOME and VPC, gold trees, 10 folds. "
    learning, analysis = curve(problem, design)["curve"], importance(problem, design)["trees"]
    return {
        "kabadjov-1": _table("Kabadjov 2007: experiment 1", problem, detected, _FIRST, note),
        "kabadjov-curve": replace(
            learning,
            title="Kabadjov 2007: learning curve",
            note=(
                f"Ours: {corpus}, F1 of LightGBM on the 25 features. Published: on GNOME and VPC "
                "the score had not peaked."
            ),
        ),
        "kabadjov-features": replace(
            analysis,
            note=(
                f"Ours: {corpus}. {analysis.note} Published: on GNOME and VPC, direct anaphora "
                "was always at the root, then length and capitalised premodifier; the antecedent's "
                "type and the relative were commonest at the leaves."
            ),
        ),
    }


def second_experiment(training: Problem, test: Problem, design: Design, corpora: str) -> Findings:
    count = len(training.tables)
    seen = random.Random(design.seed).sample(range(count), max(round(_TRAINING_SHARE * count), 1))
    mentions = [mention for n in seen for mention in training.tables[n].mentions]
    detected = {}
    for name in _LEARNERS:
        fitted = _detector(name, design).fit(
            mentions, np.concatenate([training.labels[n] for n in seen])
        )
        detected[name] = [
            fitted.predict(t.mentions) if t else np.zeros(0, bool) for t in test.tables
        ]
    note = (
        f"Ours: {corpora}. Published: trained on GNOME and VPC, tested on CAST with automatic "
        "trees. "
    )
    return {"kabadjov-2": _table("Kabadjov 2007: experiment 2", test, detected, _SECOND, note)}


def _detector(learner: str, design: Design) -> Detector:
    return Detector("poesio", learner=learner, random_state=design.seed)


def _proposals(problem: Problem, rule: Rule) -> list[tuple[Column, Column]]:
    """For each document's descriptions: does the rule propose an antecedent, and is it right."""
    found = []
    for example, table in zip(problem.examples, problem.tables, strict=True):
        heads = {(example.parsed.head_of(m), m.entity) for m in example.gold.mentions}
        proposed = list(map(rule, table.mentions))
        right = [
            other is not None and not is_new and (other.position, gold.entity) in heads
            for other, (gold, is_new) in zip(
                proposed, LABELS["discourse-new"](example.gold), strict=True
            )
        ]
        found.append(
            (np.array([other is not None for other in proposed], bool), np.array(right, bool))
        )
    return found


def _outcomes(
    new: Column, said_new: Column, proposed: Column, right: Column
) -> tuple[Tally, Column]:
    """The counts of the three measures, and which descriptions end up right."""
    linked = proposed & ~said_new
    correct = np.where(linked, right, new)
    parts = [
        (said_new & new, said_new, new),
        (linked & right, linked, ~new),
        (correct, new | ~new, new | ~new),
    ]
    return np.array(
        [[r.sum(), found.sum(), r.sum(), key.sum()] for r, found, key in parts], float
    ), correct


def _table(
    title: str,
    problem: Problem,
    detected: dict[str, list[Column]],
    published: Mapping[str, tuple[float | None, ...]],
    note: str,
) -> Table:
    direct, heads = (
        _proposals(problem, attrgetter(name)) for name in ("proposed", "same_head_last")
    )
    systems: dict[str, tuple[Sequence[Column], list[tuple[Column, Column]]]] = {
        "all new": ([np.ones(len(own), bool) for own in problem.labels], direct),
        "same head": ([~proposed for proposed, _ in heads], heads),
        _BASELINE: ([~proposed for proposed, _ in direct], direct),
        **{name: (answers, direct) for name, answers in detected.items()},
        "ceiling": (problem.labels, direct),
    }
    counts, correct = {}, {}
    for name, (answers, proposals) in systems.items():
        own, right = zip(
            *map(_outcomes, problem.labels, answers, *zip(*proposals, strict=True)), strict=True
        )
        counts[name], correct[name] = np.array(own), np.concatenate(right)
    rows = []
    for name, own_counts in counts.items():
        row: Row = {"system": name} | dict(
            zip(_MEASURES, f1(own_counts.sum(axis=0)[:, None]).tolist(), strict=True)
        )
        row |= {"p_t": None, "p_sign": None}
        if name in detected:
            better, worse = (
                int((correct[a] & ~correct[b]).sum())
                for a, b in ((name, _BASELINE), (_BASELINE, name))
            )
            row["p_t"] = significance.t_test(own_counts[:, 1:2], counts[_BASELINE][:, 1:2])
            row["p_sign"] = significance.sign_test(better, worse)
        figures = zip(_MEASURES, published.get(name, ()), strict=False)
        rows.append(row | {f"published {m}": value for m, value in figures if value is not None})
    note += (
        "Each learner filters the links of direct anaphora, and is tested against it: t over each "
        "document's F_COREF, sign over the descriptions that the filter changes."
    )
    return Table(title, rows, note)
