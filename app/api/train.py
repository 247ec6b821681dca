"""Train a model, and tune it on the final score, which the resolver's layer cannot import."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from antecede import shipped
from antecede.api.adapting import adapted, compared_with, parent_named
from antecede.api.examples import read_examples
from antecede.api.files import AnyPath, Paths, as_paths
from antecede.api.resolver import Resolver, load_model
from antecede.api.split_options import encoder_named, method_of
from antecede.corpus.errors import check_choice, refuse
from antecede.corpus.formats.plain import from_text
from antecede.evaluation.metrics.scoring import score_documents
from antecede.evaluation.tasks.bridging import best_cuts, judged
from antecede.evaluation.tasks.links import link_calibration
from antecede.evaluation.tasks.rewriting import WANTED_PRECISION, safe_confidence
from antecede.features.context import Knowledge
from antecede.features.resources.counts import CountTable
from antecede.parsing.parser import Parser
from antecede.resolver.model import Model, Thresholds
from antecede.resolver.neural import require_extra
from antecede.resolver.neural.settings import Encoding
from antecede.resolver.options import Options
from antecede.resolver.resolving import resolution_of, resolve, resolve_all
from antecede.resolver.training import learners
from antecede.resolver.training.bridges import marked, with_bridges
from antecede.resolver.training.data.held_out import set_aside
from antecede.resolver.training.data.labels import Example
from antecede.resolver.training.data.partial_links import Partial
from antecede.resolver.training.link_scores import Unseen
from antecede.resolver.training.silver import Silver
from antecede.resolver.training.split.method import Method
from antecede.resolver.training.tuning import tune

if TYPE_CHECKING:
    from antecede.resolver.neural.encoder import FrozenEncoder

_ANY_NOUN = Thresholds().noun_link
_LENT = ("types", "expletive", "split_ranker")
_ONLY_ANEW = (
    "--{0} is for training from nothing. An adapted model keeps its parent's counts, bridging and "
    "networks. Leave out either --{0} or --from-model."
)


def train(
    paths: Paths,
    *,
    from_model: AnyPath | None = None,
    dev: Paths = (),
    auxiliary: Paths = (),
    counts: AnyPath | None = None,
    format: str | None = None,
    encoding: str | None = None,
    parser: str = "builtin",
    reparse: bool = False,
    seed: int = 0,
    licence: str = "not stated",
    scorer: str | None = None,
    plan: str | None = None,
    preset: str | None = None,
    encoder: AnyPath | None = None,
    glove: AnyPath | None = None,
    steps: int | None = None,
    device: str = "auto",
    bridging: bool = False,
    neural: bool = False,
) -> Resolver:
    """Train on annotated files, and tune the thresholds on `dev` if it is given.

    `from_model` is a model's folder, or "shipped", to adapt instead of starting from nothing.
    `counts` is a count table to use in place of the shipped one. `licence` goes in the manifest.
    With `bridging`, the model learns that too, and with `neural` it gets a network over the
    `encoder`. The resolver then uses them. The network is weighed against the trees on `dev`, or
    else on a tenth of the documents, which neither learns from.
    """
    sources = as_paths(paths) + as_paths(auxiliary)
    read = partial(read_examples, format=format, encoding=encoding, parser=parser, reparse=reparse)
    data = [{"name": path.resolve().name, "licence": licence} for path in sources]
    if from_model is not None:
        kept: dict[str, object] = {
            "auxiliary": as_paths(auxiliary),
            "counts": counts,
            "bridging": bridging,
        }
        kept |= {"neural": neural, "scorer": scorer, "plan": plan, "preset": preset}
        kept |= {"encoder": encoder, "glove": glove, "steps": steps}
        refuse({_ONLY_ANEW.format(name): given for name, given in kept.items()})
        parent, origin = parent_named(from_model)
        model, comparison = adapted(parent, origin, read(paths), seed, data)
        if comparison["adapted"] and (held_out := read(dev)):
            model = tuned(model, held_out)
        return _compared(Resolver(model, parser), comparison)
    check_choice(scorer or "sets", ("sets", "neural"), "scorer to train")
    refuse({"give either --scorer neural or --neural, not both.": neural and scorer == "neural"})
    method = method_of(scorer, plan, preset, None if neural else encoder, glove, steps, device)
    frozen = _encoder(encoder, device) if neural else None
    knowledge = with_counts(Knowledge.load(shipped.RESOLVER), counts)
    examples, held_out = read(paths) + read(auxiliary, auxiliary=True), read(dev)
    weighed_on = held_out
    if neural and not held_out:
        examples, weighed_on = set_aside(examples)
    if bridging:
        marked(examples)  # Refused now, and not after the rest is trained.
    unseen: list[Unseen] = []
    baseline = load_model(None)
    model = fit_model(
        examples,
        held_out,
        knowledge,
        seed=seed,
        data=data,
        method=method,
        on_unseen=unseen.extend,
        fallback=None if counts else baseline,  # Its detector reads the shipped counts.
    )
    comparison = compared_with(baseline, model, held_out, unseen)
    comparison["training_words"] = sum(len(own.gold.words) for own in examples if not own.auxiliary)
    unseen.clear()
    if bridging:
        model = with_bridging(model, examples, held_out, shipped.load_parser(parser), seed)
    if frozen:
        from antecede.resolver.training.neural.joining import with_network
        from antecede.resolver.training.neural.link_network import train_network

        model = with_network(model, train_network(examples, knowledge, frozen, seed), weighed_on)
    return _compared(Resolver(model, parser, Options(bridging=bridging)), comparison)


def _compared(resolver: Resolver, comparison: dict[str, Any]) -> Resolver:
    resolver.comparison = comparison
    return resolver


def _encoder(name: AnyPath | None, device: str) -> "FrozenEncoder":
    """It is loaded before any training, so that a fault shows at once."""
    require_extra()
    from antecede.resolver.neural.embeddings import device_named
    from antecede.resolver.neural.encoder import FrozenEncoder

    encoding = Encoding(encoder_named(name), revision=None) if name else Encoding()
    return FrozenEncoder(encoding, device_named(device))


def with_bridging(
    model: Model, examples: Sequence[Example], dev: Sequence[Example], parser: Parser, seed: int
) -> Model:
    """Its thresholds are chosen on `dev` as raw text, which is what users bring."""
    model, options = with_bridges(model, examples, seed), Options(bridging=True)
    golds = [example.gold for example in dev if example.gold.bridges]
    texts = parser.parse_all([from_text(gold.text, gold.id) for gold in golds])
    rows = [
        row
        for gold, text in zip(golds, texts, strict=True)
        for row in judged(gold, resolution_of(model, text, options))
    ]
    return model.with_thresholds(**best_cuts(rows, model.thresholds.bridge)) if rows else model


def calibrated(model: Model, dev: Sequence[Example]) -> Model:
    """With the `even_link` that gives the best Brier score."""

    def brier(tried: Model) -> float:
        found = resolve_all(tried, [example.parsed for example in dev])
        pairs = [(example.gold, own) for example, own in zip(dev, found, strict=True)]
        return link_calibration(pairs).get("brier", 0.0)

    return min((model.with_thresholds(even_link=even) for even in (0.5, 0.45, 0.4)), key=brier)


def with_counts(knowledge: Knowledge, counts: AnyPath | None) -> Knowledge:
    return knowledge if counts is None else replace(knowledge, counts=CountTable(Path(counts)))


def fit_model(
    examples: Sequence[Example],
    dev: Sequence[Example],
    knowledge: Knowledge,
    *,
    seed: int,
    data: list[dict[str, str]],
    method: Method | None = None,
    silver: Silver = (),
    labelled: Sequence[Partial] = (),
    noun_link: float = _ANY_NOUN,
    precision: float = WANTED_PRECISION,
    on_unseen: Callable[[list[Unseen]], object] = len,
    fallback: Model | None = None,
) -> Model:
    """`data` names the corpora and their licences for the manifest.

    `precision` is what the default replacements should have on `dev`.
    """
    model = learners.train(
        examples,
        knowledge,
        seed=seed,
        method=method,
        silver=silver,
        partial=labelled,
        on_unseen=on_unseen,
        fallback=fallback,
    )
    if fallback and any(getattr(model, name) is getattr(fallback, name) for name in _LENT):
        data = [*data, *fallback.provenance["training_data"]]
    model = replace(model, provenance={"seed": seed, "training_data": data})
    return tuned(model.with_thresholds(noun_link=noun_link), dev, precision)


def tuned(model: Model, dev: Sequence[Example], precision: float = WANTED_PRECISION) -> Model:
    if dev:
        # Marked text leaves out links that another corpus wants, and CoNLL F1 would punish those.
        full = [example for example in dev if not example.is_marked_text] or dev
        model = replace(
            model, thresholds=tune(model, full, lambda pairs: score_documents(pairs)["conll"])
        )
        model = calibrated(model, full) if model.link_score.forest else model
    if model.replacement.forest:
        pairs = [(example.gold, resolve(model, example.parsed)) for example in dev]
        confidence = safe_confidence(pairs, model.thresholds.replacement, precision)
        model = replace(model, thresholds=replace(model.thresholds, replacement=confidence))
    return model
