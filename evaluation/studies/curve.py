"""The score against the amount of training data, and of auxiliary data."""

import random
from functools import partial
from math import ceil
from statistics import fmean

import numpy as np

from antecede.evaluation.studies.findings import Chart, Findings, Row, Table
from antecede.evaluation.studies.problems import Membership, Problem
from antecede.evaluation.studies.runs import Design, Fold, Split
from antecede.evaluation.studies.significance import score_columns
from antecede.evaluation.tasks.tallies import Tally
from antecede.resolver.options import Options
from antecede.resolver.stages.splits import member_scorer
from antecede.resolver.training.split.method import Method, with_scorers

_SHARES = (1 / 16, 1 / 8, 1 / 4, 1 / 2, 1)

Point = tuple[str, float]
"""Which data grows, and the share of it."""


def curve(problem: Problem, design: Design) -> Findings:
    points: list[Point] = [("training", share) for share in _SHARES]
    if any(example.auxiliary for example in problem.examples):
        points += [("auxiliary", share) for share in (0, *_SHARES[1:])]
    folds = design.each_fold(problem, partial(_points, problem, points, design.seed))
    rows = []
    for point in (point for point in points if all(point in fold for fold in folds)):
        sizes, tallies = zip(*(fold[point] for fold in folds), strict=True)
        row: Row = {"data": point[0], "share": float(point[1]), "documents": fmean(sizes)}
        rows.append(row | score_columns("score", np.concatenate(tallies), design.seed))
    note = (
        f"The score is {problem.measure}, with a 95% interval over resampled documents. The "
        "training curve uses no auxiliary corpus, and the auxiliary curve uses all of the training "
        "data. A size that leaves a fold with one class is left out."
    )
    chart = Chart("curve", "documents", "score", problem.measure, series="data")
    return {"curve": Table("Learning curve", rows, note, [chart])}


def _points(
    problem: Problem, points: list[Point], seed: int, split: Split
) -> dict[Point, tuple[int, Tally]]:
    seen, tested = split
    order = random.Random(seed).sample(seen, len(seen))
    main, others = (
        [n for n in order if problem.examples[n].auxiliary == flag] for flag in (False, True)
    )
    found = {}
    for data, share in points:
        growing, fixed = (main, []) if data == "training" else (others, main)
        part = growing[: ceil(share * len(growing))]
        if problem.has_two_classes(fixed or part):
            found[data, share] = len(part), _tallies(problem, (sorted(fixed + part), tested), seed)
    return found


def _tallies(problem: Problem, split: Split, seed: int) -> Tally:
    if isinstance(problem, Membership):
        return scorer_tallies(problem, ["sets"], seed, split)["sets"]
    fold = Fold(problem, split, seed)
    return fold.tallies(fold.fit(problem.features).scores(fold.test))


def scorer_tallies(
    problem: Membership, scorers: list[str], seed: int, split: Split
) -> dict[str, Tally]:
    """The whole scorers, which know how to learn from other kinds of anaphor."""
    model, _ = with_scorers(problem.model, [problem.examples[n] for n in split[0]], Method(), seed)
    chosen = {name: member_scorer(model, Options(scorer=name)) for name in scorers}
    return {
        name: np.array(
            [problem.tally_of_groups(n, scorer.members(problem.questions[n])) for n in split[1]]
        )
        for name, scorer in chosen.items()
    }
