"""Several systems on the same documents, and which of their differences could be chance."""

from itertools import combinations

from antecede.evaluation.studies import significance
from antecede.evaluation.studies.findings import Chart, Findings, Row, Table
from antecede.evaluation.tasks.tallies import Tally

_TESTS = ("t", "sign", "bootstrap")


def compare(systems: dict[str, Tally], measure: str, seed: int) -> Findings:
    scores: list[Row] = [
        {"system": name} | significance.score_columns("score", own, seed)
        for name, own in systems.items()
    ]
    rows: list[Row] = []
    for one, other in combinations(scores, 2):
        both = systems[one["system"]], systems[other["system"]]
        rows.append(
            {
                "first": one["system"],
                "second": other["system"],
                "first_score": one["score"],
                "second_score": other["score"],
            }
            | significance.difference_columns("difference", *both, seed)
            | {f"p_{test}": p for test, p in significance.paired_tests(*both, seed).items()}
        )
    for test in _TESTS:
        for row, p in zip(rows, significance.holm([row[f"p_{test}"] for row in rows]), strict=True):
            row[f"p_{test}_holm"] = p
    note = (
        f"The score is {measure}. The paired t and sign tests compare each document's own score, "
        "and the bootstrap test the pooled score. All are two-sided. Holm's method corrects for "
        "the number of pairs."
    )
    return {
        "compare": Table("Paired comparisons", rows, note),
        "scores": Table(
            "Scores", scores, "Intervals are 95%.", [Chart("scores", "system", "score", measure)]
        ),
    }
