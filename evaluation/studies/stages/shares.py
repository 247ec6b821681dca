"""Which features of the text the resolver's links rest on, through the stages between."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from tqdm import tqdm

from antecede.classifiers.boosting.reasons import REST
from antecede.corpus.document import Document
from antecede.evaluation.metrics.bootstrap import resampled
from antecede.evaluation.studies.findings import Chart, Row, Table
from antecede.evaluation.studies.significance import with_interval
from antecede.evaluation.studies.stages.groups import group_of
from antecede.features.registry import describe
from antecede.resolver.explain import stacking
from antecede.resolver.model import Model
from antecede.resolver.resolving import resolution_of

_DOCUMENTS, _PAIRS = 40, 100
"""The most documents, and pairs of each. SHAP is slow, and more would hardly change a mean."""


def shares(model: Model, parsed: Sequence[Document], seed: int) -> Table:
    """The ranker's SHAP values, with each earlier score's passed on to the features behind it."""
    chance, sizes = np.random.default_rng(seed), []
    sums = defaultdict[str, dict[int, float]](dict)
    some = parsed[:: -(-len(parsed) // _DOCUMENTS)]
    for number, document in enumerate(tqdm(some, "SHAP values", leave=False, disable=None)):
        ranking = resolution_of(model, document).evidence.ranking
        rows = np.sort(chance.permutation(len(ranking.pairs))[:_PAIRS])
        sizes.append(len(rows))
        for ranker, own in ranking.rankers.divided(ranking.table, ranking.pairs.anaphors[rows]):
            stacked = stacking.of_pairs(model, ranker, ranking.pairs, rows[own])
            for name, column in zip(stacked.columns, stacked.carried().T, strict=True):
                sums[name][number] = sums[name].get(number, 0) + np.abs(column).sum()
    found: list[Row] = []
    for name, parts in sums.items():
        if name != REST and (group := group_of(name)):
            by_document = np.array([[parts.get(n, 0), size] for n, size in enumerate(sizes)])
            total, count = resampled(by_document, seed).T
            shap = with_interval(
                "shap", sum(parts.values()) / sum(sizes), total / count.clip(min=1)
            )
            found.append({"name": name, "group": group, **shap, "description": describe(name)})
    note = (
        "The mean absolute log odds that a feature adds to a candidate antecedent, by SHAP. What "
        "the first pass, the mention filter and the wording score add is passed on to their "
        f"features. Intervals are 95%, over resampled documents: {len(some)} of the {len(parsed)}."
    )
    chart = Chart("shares", "name", "shap", "mean absolute SHAP value, through the stages")
    found.sort(key=lambda row: -row["shap"])
    return Table("The features behind the links", found, note, [chart] if found else [])
