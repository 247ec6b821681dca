"""Train a model and tune it on the final score, which the resolver's layer cannot import."""

from collections.abc import Sequence

from antecede.evaluation.scoring import score_documents
from antecede.features.context import Knowledge
from antecede.resolver import training
from antecede.resolver.labels import Example
from antecede.resolver.model import Model


def fit_model(
    examples: Sequence[Example],
    dev: Sequence[Example],
    knowledge: Knowledge,
    *,
    seed: int,
    data: list[dict[str, str]],
    progress: bool = True,
) -> Model:
    """`data` names the corpora and their licences for the manifest."""
    model = training.train(examples, knowledge, seed=seed, progress=progress)
    model.provenance["training_data"] = data
    if dev:
        model.thresholds = training.tune(model, dev, lambda pairs: score_documents(pairs)["conll"])
    return model
