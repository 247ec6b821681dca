"""CPU time beside the parser's and xrenner's, in one run: `speed.py GUM_TEST [XRENNER_PYTHON]`.

With xrenner it also draws docs/speed.svg.
"""

import math
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from matplotlib.figure import Figure
from processes import cost_of

import antecede
from antecede.corpus.formats.plain import from_text
from antecede.corpus.reading import read_paths
from antecede.shipped import load_parser

HERE = Path(__file__).parent
PEER = "xrenner's rules"
XRENNER_CONLL = 56.31
"""With gold trees: `antecede score` on its output, with its crash on one document patched."""


def cpu_seconds(work: Callable[..., object], *arguments: object) -> float:
    start = time.process_time()
    work(*arguments)
    return time.process_time() - start


@contextmanager
def peer(python: str | None) -> Iterator[Callable[[Path], float]]:
    """What gives xrenner's seconds for a file: 0 if it fails, and NaN without xrenner."""
    if python is None:
        yield lambda _: math.nan
        return
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([python, HERE / "peer.py"], text=True, **pipes) as process:

        def ask(path: Path) -> float:
            print(path, file=process.stdin, flush=True)
            return float(process.stdout.readline())

        yield ask


def cold_starts() -> None:
    starts = {
        "loading the parser": "from antecede.shipped import load_parser; load_parser('builtin')",
        "resolving one sentence": "import antecede; antecede.load().resolve('It is raining.')",
    }
    runs = [{name: cost_of("-c", code) for name, code in starts.items()} for _ in range(5)]
    costs = {name: min(run[name] for run in runs) for name in starts}
    for name, cost in costs.items():
        ratio = cost.cpu / costs["loading the parser"].cpu
        print(f"{name:28}{cost.cpu:8.1f} s      {ratio:6.2f} x {cost.megabytes:6.0f} MB")


def main(folder: Path, xrenner: str | None = None) -> None:
    cold_starts()
    parser, learned = load_parser("builtin"), antecede.load()
    raw, rules = antecede.load(), antecede.load(rules="same-head")  # Each has its own caches.
    parts: dict[str, Callable[[Path, str], object]] = {
        "the parser alone": lambda _, text: parser.parse(from_text(text, "a")),
        "raw text to JSON": lambda _, text: raw.resolve(text).to("json"),
        "parsed files to JSON": lambda path, _: [r.to("json") for r in learned.resolve_files(path)],
        "the same by rules": lambda path, _: [r.to("json") for r in rules.resolve_files(path)],
    }
    seconds, words = Counter[str](), 0
    with peer(xrenner) as peer_seconds:
        # They take turns on each document, so that a busy machine slows all of them alike.
        for number, document in enumerate(read_paths([folder])):
            path = Path(document.source)
            own = {name: cpu_seconds(work, path, document.text) for name, work in parts.items()}
            own[PEER] = peer_seconds(path)
            if number and own[PEER]:  # The first document only warms each up.
                seconds.update(own)
                words += len(document.words)
    rates = {name: words / total for name, total in seconds.items()}
    for name, rate in rates.items():
        cost, lead = rates["the parser alone"] / rate, rate / rates[PEER]
        print(f"{name:28}{rate:8.0f} words/s{cost:6.2f} x the parser's time{lead:6.1f} x xrenner")
    if xrenner:
        draw(folder, rates)


def draw(folder: Path, rates: dict[str, float]) -> None:
    def conll(rules: str | None) -> float:
        return antecede.evaluate(folder, setting="gold-trees", rules=rules)["conll"]

    points = {
        "Antecede": (rates["parsed files to JSON"], conll(None)),
        "Antecede's rules": (rates["the same by rules"], conll("same-head")),
        PEER: (rates[PEER], XRENNER_CONLL),
    }
    figure = Figure(figsize=(5, 3), layout="constrained")
    axes = figure.subplots()
    axes.scatter(*zip(*points.values(), strict=True))
    for name, point in points.items():
        axes.annotate(name, point, (0, 6), textcoords="offset points", ha="center")
    axes.set(
        xscale="log", xlabel="words per CPU second, parsed input", ylabel="CoNLL F1, gold trees"
    )
    axes.margins(0.2)
    figure.savefig(HERE.parent / "docs/speed.svg", metadata={"Date": None, "Creator": None})


if __name__ == "__main__":
    main(Path(sys.argv[1]), *sys.argv[2:])
