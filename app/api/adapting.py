"""Adapt a model where cross-validation shows that it helps, and compare a model with another."""

import hashlib
import warnings
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from antecede import shipped
from antecede.api.files import AnyPath
from antecede.api.resolver import load_model
from antecede.classifiers.storage import MANIFEST
from antecede.corpus.collector import collector_paused
from antecede.corpus.document import Document
from antecede.corpus.errors import InputError, InputWarning
from antecede.evaluation.metrics.gain import gain
from antecede.resolver.describing.documents import describe
from antecede.resolver.model import Model
from antecede.resolver.pipeline import decide, gather
from antecede.resolver.resolving import resolve_all
from antecede.resolver.training.adaptation.folds import parts_of
from antecede.resolver.training.adaptation.stages import Adaptation
from antecede.resolver.training.data.labels import Example
from antecede.resolver.training.link_scores import Unseen

SHIPPED = "shipped"
_BEYOND_CHANCE = 1.0
"""Points. A gain whose whole interval is above this needs no other evidence."""
_MOST_COMPARED = 50
"""Documents of a training corpus. More would narrow the interval little."""

Comparison = dict[str, Any]


def parent_named(name: AnyPath) -> tuple[Model, dict[str, str]]:
    """The model, and what its child's manifest says of it. Its torch files are kept unread."""
    folder = shipped.RESOLVER if name == SHIPPED else Path(name)
    model = load_model(folder, "sets")
    manifest = (folder / MANIFEST).read_bytes().replace(b"\r\n", b"\n")
    title = SHIPPED if name == SHIPPED else folder.resolve().name
    return model, {"name": title, "sha256": hashlib.sha256(manifest).hexdigest()}


@collector_paused()
def adapted(
    parent: Model,
    origin: dict[str, str],
    examples: Sequence[Example],
    seed: int,
    data: list[dict[str, str]],
) -> tuple[Model, Comparison]:
    """The parent's learners come back as they are, unless the held-out documents gain."""
    if not (annotated := [example for example in examples if example.is_annotated]):
        raise InputError(
            "adapting needs coreference annotation, and these files have none. Write drafts with "
            "`antecede resolve --to marked`, and correct them."
        )
    parts = parts_of(annotated, parent.knowledge)
    before = []
    for part in parts:
        evidence = gather(parent, part.phrases)
        before += describe(parent, evidence.ranking, decide(parent, evidence))
    adaptation = Adaptation(parent, parts, seed)
    tested = [example for part in parts for example in part.examples]
    comparison = _compared(tested, before, adaptation.adapt_links(), "folds")
    comparison |= {"documents": len(annotated), "adapted": _helps(comparison, adaptation)}
    if not comparison["adapted"]:
        warnings.warn(
            "adapting shows no clear gain on these documents, so the model is its parent, "
            "unchanged. Correct more texts, and adapt to them all together.",
            InputWarning,
            stacklevel=4,
        )
        provenance = {**parent.provenance, "parent": origin | {"rounds": {}}}
        return replace(parent, provenance=provenance), comparison
    adaptation.adapt_others()
    provenance = {
        "seed": seed,
        "training_data": [*parent.provenance["training_data"], *data],
        "parent": origin | {"rounds": adaptation.rounds},
    }
    return replace(adaptation.model, provenance=provenance), comparison


def _helps(comparison: Comparison, adaptation: Adaptation) -> bool:
    """On a few documents F1 moves by a point by chance, and the ranker's loss is far steadier."""
    has_gained = comparison["after"] > comparison["before"] and adaptation.ranks_better
    return bool(has_gained or comparison["interval"][0] >= _BEYOND_CHANCE)


def compared_with(
    baseline: Model, model: Model, dev: Sequence[Example], unseen: Sequence[Unseen]
) -> Comparison:
    """On `dev`, or else on training documents, as learners that did not see them resolve them."""
    if examples := [example for example in dev if example.is_annotated]:
        found, on = resolve_all(model, [example.parsed for example in examples]), "dev"
    else:
        some, on = unseen[:: -(-len(unseen) // _MOST_COMPARED)], "folds"
        examples = [own.alignment.example for own in some]
        found = [describe(model, own.ranking, own.partition)[0] for own in some]
    theirs = resolve_all(baseline, [example.parsed for example in examples])
    return _compared(examples, theirs, found, on)


def _compared(
    examples: Sequence[Example], before: Sequence[Document], after: Sequence[Document], on: str
) -> Comparison:
    keys = [example.gold for example in examples]
    size = {"documents": len(keys), "words": sum(len(key.words) for key in keys)}
    return {"on": on} | size | gain(keys, before, after)._asdict()
