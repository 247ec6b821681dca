"""CPU time beside the parser's and xrenner's, in one run: `speed.py GUM_TEST [XRENNER_PYTHON]`.

With xrenner it also draws docs/speed.svg.
"""

import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

from matplotlib.figure import Figure
from processes import cost_of

import antecede
from antecede.corpus.formats.plain import from_text
from antecede.corpus.reading import read_paths
from antecede.shipped import load_parser

HERE = Path(__file__).parent
XRENNER_CONLL = 56.31
"""With gold trees: `antecede score` on its output, with its crash on one document patched."""


def cpu_seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def cold_starts() -> None:
    starts = {
        "loading the parser": "from antecede.shipped import load_parser; load_parser('builtin')",
        "resolving one sentence": "import antecede; antecede.load().resolve('It is raining.')",
    }
    costs = {name: min(cost_of("-c", code) for _ in range(3)) for name, code in starts.items()}
    for name, cost in costs.items():
        ratio = cost.cpu / costs["loading the parser"].cpu
        print(f"{name:28}{cost.cpu:8.1f} s      {ratio:6.2f} x {cost.megabytes:6.0f} MB")


def main(folder: Path, xrenner: str | None = None) -> None:
    cold_starts()
    documents = list(read_paths([folder]))
    texts, words = [d.text for d in documents], sum(len(d.words) for d in documents)
    parser, learned, rules = (
        load_parser("builtin"),
        antecede.load(),
        antecede.load(rules="same-head"),
    )
    learned.resolve(texts[0])
    parts: dict[str, Callable[[], object]] = {
        "the parser alone": lambda: [parser.parse(from_text(text, "a")) for text in texts],
        "raw text to JSON": lambda: [result.to("json") for result in learned.resolve_many(texts)],
        "parsed files to JSON": lambda: [r.to("json") for r in learned.resolve_files(folder)],
        "the same by rules": lambda: [r.to("json") for r in rules.resolve_files(folder)],
        "scoring": lambda: antecede.score(folder, folder),
    }
    rates = {name: words / cpu_seconds(work) for name, work in parts.items()}
    if xrenner:
        command = [xrenner, HERE / "peer.py", folder]
        rates["xrenner's rules"] = float(subprocess.check_output(command).split()[-1])
        draw(folder, rates)
    for name, rate in rates.items():
        peer = rate / rates["xrenner's rules"] if xrenner else float("nan")
        cost = rates["the parser alone"] / rate
        print(f"{name:28}{rate:8.0f} words/s{cost:6.2f} x the parser's time{peer:6.1f} x xrenner")


def draw(folder: Path, rates: dict[str, float]) -> None:
    def conll(rules: str | None) -> float:
        return antecede.evaluate(folder, setting="gold-trees", rules=rules)["conll"]

    points = {
        "Antecede": (rates["parsed files to JSON"], conll(None)),
        "Antecede's rules": (rates["the same by rules"], conll("same-head")),
        "xrenner's rules": (rates["xrenner's rules"], XRENNER_CONLL),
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
