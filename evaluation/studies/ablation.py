"""Each group of features left out, and each by itself."""

from functools import partial

import numpy as np

from antecede.evaluation.studies.findings import Chart, Findings, Row, Table
from antecede.evaluation.studies.problems import Problem
from antecede.evaluation.studies.runs import Design, Fold, Split, pooled
from antecede.evaluation.studies.significance import difference_columns, score_columns
from antecede.evaluation.tasks.tallies import Tally

_ALL = "all"


def ablation(problem: Problem, design: Design) -> Findings:
    variants = {_ALL: problem.features}
    for group, names in problem.groups.items():
        variants[f"without {group}"] = [name for name in problem.features if name not in names]
    variants |= {f"only {group}": names for group, names in problem.groups.items()}
    variants = {name: features for name, features in variants.items() if features}
    steers_links = problem.found_table(0) is not None
    found = pooled(
        design.each_fold(
            problem, partial(with_features, problem, variants, design.seed, final=steers_links)
        )
    )
    rows = []
    for name, features in variants.items():
        condition, _, group = name.partition(" ")
        row: Row = {"condition": condition, "group": group, "features": len(features)}
        row |= score_columns("score", found[name], design.seed)
        row |= difference_columns("change", found[name], found[_ALL], design.seed)
        if steers_links:
            final, whole = found[f"final {name}"], found[f"final {_ALL}"]
            row["conll"] = score_columns("conll", final, design.seed)["conll"]
            row |= difference_columns("conll_change", final, whole, design.seed)
        rows.append(row)
    without, measure = {"condition": "without"}, problem.measure
    charts = [
        Chart("without", "group", "change", f"change in {measure} without the group", without),
        Chart("only", "group", "score", f"{measure} of the group alone", {"condition": "only"}),
    ]
    note = f"The score is {problem.measure}. Intervals are 95%, over resampled documents. "
    if steers_links:
        axis = "change in CoNLL F1 without the group"
        charts.append(Chart("conll", "group", "conll_change", axis, without))
        note += (
            "conll is the resolver's final score with this detector in place of its own. The other "
            "stages are the model's: if it was trained on these documents, that score is too high."
        )
    elif problem.task != "coreference":
        note += (
            "This task's learner makes no coreference link, so the CoNLL score does not depend "
            "on it."
        )
    return {"ablation": Table("Ablation", rows, note, charts)}


def with_features(
    problem: Problem,
    variants: dict[str, list[str]],
    seed: int,
    split: Split,
    *,
    final: bool = False,
) -> dict[str, Tally]:
    """Each variant's tallies on a fold, and with `final` the resolver's under "final NAME"."""
    fold, found = Fold(problem, split, seed), {}
    tables = [table for n in fold.tested if final and (table := problem.found_table(n)) is not None]
    matrices = fold.matrices(tables) if final else []
    for name, features in variants.items():
        fitted = fold.fit(features)
        found[name] = fold.tallies(fitted.scores(fold.test))
        if final:
            scores = np.split(fitted.scores(matrices), np.cumsum(list(map(len, tables)))[:-1])
            found[f"final {name}"] = np.array(list(map(problem.final_tally, fold.tested, scores)))
    return found
