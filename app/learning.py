"""Train a model, and tune it on the final score, which the resolver's layer cannot import."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from antecede import shipped
from antecede.corpora import read_examples
from antecede.evaluation.scoring import score_documents
from antecede.features.context import Knowledge
from antecede.features.counts import CountTable
from antecede.files import AnyPath, Paths, as_paths
from antecede.resolver import training
from antecede.resolver.labels import Example
from antecede.resolver.model import Model
from antecede.resolver.tuning import tune
from antecede.resolving import Resolver


def train(
    paths: Paths,
    *,
    dev: Paths = (),
    auxiliary: Paths = (),
    counts: AnyPath | None = None,
    format: str | None = None,
    parser: str = "builtin",
    reparse: bool = False,
    seed: int = 0,
    licence: str = "not stated",
) -> Resolver:
    """Train on annotated files, and tune the thresholds on `dev` if it is given.

    `counts` is a count table to use in place of the shipped one. `licence` goes in the manifest.
    """
    knowledge = with_counts(Knowledge.load(shipped.RESOLVER), counts)
    sources = as_paths(paths) + as_paths(auxiliary)
    examples, held_out = (read_examples(p, format, parser, reparse=reparse) for p in (sources, dev))
    data = [{"name": path.resolve().name, "licence": licence} for path in sources]
    return Resolver(fit_model(examples, held_out, knowledge, seed=seed, data=data), parser)


def with_counts(knowledge: Knowledge, counts: AnyPath | None) -> Knowledge:
    return knowledge if counts is None else replace(knowledge, counts=CountTable(Path(counts)))


def fit_model(
    examples: Sequence[Example],
    dev: Sequence[Example],
    knowledge: Knowledge,
    *,
    seed: int,
    data: list[dict[str, str]],
) -> Model:
    """`data` names the corpora and their licences for the manifest."""
    model = training.train(examples, knowledge, seed=seed)
    model.provenance["training_data"] = data
    if dev:
        model.thresholds = tune(model, dev, lambda pairs: score_documents(pairs)["conll"])
    return model
