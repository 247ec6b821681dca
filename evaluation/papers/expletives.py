"""Evans, Versley et al. and Bergsma et al., as Uryupina, Kabadjov and Poesio 2016 report them."""

import numpy as np

from antecede.classifiers.estimators import Detector
from antecede.evaluation.metrics.bootstrap import f1
from antecede.evaluation.studies import significance
from antecede.evaluation.studies.estimators import cross_validated, tallies_of
from antecede.evaluation.studies.findings import Findings, Row, Table
from antecede.evaluation.studies.problems import Problem
from antecede.evaluation.studies.runs import Design

# Each class's share of the corpus, and its F1.
_EVANS = {
    "nominal-anaphoric": (67.93, 77.12),
    "clause-anaphoric": (0.82, 0.0),
    "proaction": (0.06, 0.0),
    "cataphoric": (0.09, 0.0),
    "discourse-topic": (2.08, 2.85),
    "pleonastic": (26.77, 71.26),
    "idiomatic": (2.24, 1.37),
}
_VERSLEY = {"all-expletive": 49.6, "versley": 74.36}
_BERGSMA_CORPORA = ("BBN-test", "WSJ-2", "ItBank")
_BERGSMA = {
    "majority class": (72.5, 74.9, 67.7),
    "bergsma-lexical": (82.9, 82.5, 78.7),
    "bergsma-counts": (83.3, 85.6, 83.1),
    "nada": (86.0, 86.2, 85.1),
}


def evans(problem: Problem, design: Design, corpus: str) -> Findings:
    total = tallies_of(problem, cross_validated(problem, design, Detector("evans"))).sum(axis=0)
    by_class = dict(zip(problem.classes, total, strict=True))
    rows = []
    for name, (share, published) in _EVANS.items():
        row: Row = {"class": name, "share": 0.0, "F1": None}
        if name in by_class:
            row |= {
                "share": 100 * by_class[name][3] / total[:, 3].sum(),
                "F1": f1(by_class[name][None]),
            }
        rows.append(row | {"published share": share, "published F1": published})
    note = f"Ours: {corpus}, {design.folds} folds. Published: 77 texts from SUSANNE and the BNC."
    return {"evans": Table("Evans 2001: the seven classes of it", rows, note)}


def versley(problem: Problem, design: Design, corpus: str) -> Findings:
    rows: list[Row] = [
        {"system": name}
        | significance.score_columns(
            "F1", tallies_of(problem, cross_validated(problem, design, Detector(name))), design.seed
        )
        | {"published F1": published}
        for name, published in _VERSLEY.items()
    ]
    note = (
        f"Ours: {corpus}, {design.folds} folds. Published: the BBN pronoun corpus, with gold trees."
    )
    return {"versley": Table("Versley et al. 2008: a tree kernel for expletives", rows, note)}


def bergsma(problem: Problem, design: Design, corpus: str) -> Findings:
    found = {
        name: cross_validated(problem, design, Detector(name))
        for name in [*[*_BERGSMA][1:], "bergsma"]
    }
    gold = np.concatenate(problem.labels[: len(found["nada"])])
    majority = [np.full(len(own), gold.mean() > 0.5) for own in found["nada"]]
    lexical, rows = tallies_of(problem, found["bergsma-lexical"]), []
    for name, answers in ({"majority class": majority} | found).items():
        own = tallies_of(problem, answers)
        row: Row = {
            "system": name,
            "accuracy": 100 * (np.concatenate(answers) == gold).mean(),
            "F1": f1(own.sum(axis=0)),
        }
        row |= significance.difference_columns("F1 over lexical", own, lexical, design.seed)
        rows.append(
            row
            | {
                f"published, {c}": v
                for c, v in zip(_BERGSMA_CORPORA, _BERGSMA.get(name, ()), strict=False)
            }
        )
    note = (
        f"Ours: {corpus}, {design.folds} folds, with the model's count table. Published: accuracy "
        "on three corpora, with web counts. nada and bergsma have both kinds of feature."
    )
    return {"bergsma": Table("Bergsma and Yarowsky 2011: table 13.4", rows, note)}
