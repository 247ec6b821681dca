"""What adapting the shipped model gains by the amount of corrected text, and what it costs."""

import random
import time
import warnings
from collections import defaultdict
from collections.abc import Sequence
from functools import cache, partial
from pathlib import Path
from statistics import fmean
from typing import Any

from matplotlib import rc_context
from matplotlib.figure import Figure

from antecede.api.adapting import adapted, parent_named
from antecede.api.examples import read_examples
from antecede.corpus.errors import InputWarning
from antecede.evaluation.metrics.scoring import score_documents
from antecede.resolver.model import Model
from antecede.resolver.resolving import resolve_all
from antecede.resolver.training.data.labels import Example

Curve = list[tuple[int, float]]
"""CoNLL F1 after so many corrected words."""

WORDS = (2_500, 5_000)
"""Of the smaller samples. The last point of a curve is the whole corpus."""
DRAWS = 2
read = partial(read_examples, format=None, parser="builtin", reparse=True)
shipped = cache(partial(parent_named, "shipped"))


def measure(corpora: Path, plot: Path | None = None) -> dict[str, Any]:
    paths = {
        name: [corpora / f"codi-crac/{stem}_{part}.2022.CONLLUA" for part in ("train", "dev")]
        for name, stem in (("LIGHT", "light"), ("Persuasion", "Persuasion"))
    }
    curves = {name: curve(*map(read, own)) for name, own in paths.items()}
    if plot:
        draw(curves, plot)
    times = times_resolving(paths["LIGHT"][0])
    return {"curves": curves, "genres": genres(corpora / "gum"), "times": times}


def adapt(examples: Sequence[Example]) -> Model | None:
    """None if the model is left as it is."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", InputWarning)
        model, comparison = adapted(*shipped(), examples, 0, [])
    return model if comparison["adapted"] else None


def score(model: Model, test: Sequence[Example]) -> float:
    found = resolve_all(model, [example.parsed for example in test])
    return score_documents(zip([example.gold for example in test], found, strict=True))["conll"]


def words_of(examples: Sequence[Example]) -> int:
    return sum(len(example.gold.words) for example in examples)


def curve(pool: list[Example], test: list[Example]) -> Curve:
    before = score(shipped()[0], test)

    def after(order: list[Example], words: int) -> float:
        starts = (order[:count] for count in range(1, len(order) + 1))
        model = adapt(min(starts, key=lambda own: abs(words_of(own) - words)))
        return score(model, test) if model else before

    draws = [random.Random(seed).sample(pool, len(pool)) for seed in range(DRAWS)]
    samples = [(words, fmean(after(own, words) for own in draws)) for words in WORDS]
    return [(0, before), *samples, (words_of(pool), after(pool, words_of(pool)))]


def genres(gum: Path) -> list[dict[str, Any]]:
    """The change on a genre's dev and test documents, after 2 of its train and after all."""
    paths = defaultdict[tuple[str, bool], list[Path]](list)
    for path in sorted(gum.glob("*/*.conllu")):
        paths[path.stem.split("_")[1], path.parent.name == "train"].append(path)
    rows = []
    for genre in sorted({genre for genre, _ in paths}):
        for examples in ((pool := read(paths[genre, True][:20]))[:2], pool):
            row = {"genre": genre, "documents": len(examples), "adapted": False, "change": 0.0}
            if model := adapt(examples):
                test = read(paths[genre, False])
                row |= {"adapted": True, "change": score(model, test) - score(shipped()[0], test)}
            rows.append(row)
    return rows


def times_resolving(path: Path) -> float:
    """Both read and parse the files, with the models loaded already."""
    start = time.process_time()
    examples = read(path)
    parsed = time.process_time()
    resolve_all(shipped()[0], [example.parsed for example in examples])
    resolved = time.process_time()
    adapt(examples)
    return (parsed - start + time.process_time() - resolved) / (resolved - start)


def draw(curves: dict[str, Curve], plot: Path) -> None:
    figure = Figure(figsize=(6.4, 3.6), layout="constrained")
    axes = figure.subplots()
    for name, points in curves.items():
        axes.plot(*zip(*points, strict=True), "o-", label=name)
    axes.set(xlabel="corrected words", ylabel="CoNLL F1 on other documents")
    axes.grid(alpha=0.3)
    axes.legend()
    with rc_context({"svg.fonttype": "none", "svg.hashsalt": "antecede"}):
        figure.savefig(plot, metadata={"Date": None})
