"""CPU time beside spaCy's, xrenner's and the last release's, in one run.

It needs en_core_web_sm. With xrenner it also draws docs/speed.svg.
"""

import json
import platform
import re
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import cache, partial
from pathlib import Path
from typing import Any
from unittest.mock import patch

import spacy
from figures.pages import Rows
from matplotlib.figure import Figure

import antecede
from antecede import shipped
from antecede.corpus.document import Document
from antecede.corpus.reading import read_paths
from cost import release
from cost.processes import cost_of

HERE = Path(__file__).parent
SPACY, PEER = "en_core_web_sm", "xrenner's rules"
ROUND = 5
"""Documents. The parts take turns, so that a busy machine slows all of them alike."""
XRENNER_CONLL = 56.31
"""With gold trees: `antecede score` on its output, with its crash on one document patched."""

Work = Callable[[list[Document]], float]
"""Gives the CPU seconds that it took."""


def cpu_seconds(work: Callable[..., object], *arguments: object) -> float:
    start = time.process_time()
    work(*arguments)
    return time.process_time() - start


@contextmanager
def peer(python: str, script: str = "peer.py") -> Iterator[Callable[[object], float]]:
    """What gives another Python's seconds for a line of its input."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([python, HERE / script], text=True, **pipes) as process:

        def ask(line: object) -> float:
            print(line, file=process.stdin, flush=True)
            return float(process.stdout.readline())

        yield ask


def processor() -> dict[str, str]:
    """The ratios depend on whether it has instructions for 8-bit products."""
    known = Path("/proc/cpuinfo")
    facts = dict(re.findall(r"(?m)^(.*?)\s*: (.*)", known.read_text() if known.exists() else ""))
    name = facts.get("model name", platform.processor())
    family = f", family {facts['cpu family']}" if "cpu family" in facts else ""
    wanted = {"AVX-512": "avx512f", "VNNI": "vnni"}
    has = {key: "yes" if flag in facts.get("flags", "") else "no" for key, flag in wanted.items()}
    return {"processor": name + family, **has}


def cold_starts() -> Rows:
    starts = {
        SPACY: f"import spacy; spacy.load('{SPACY}')('It is raining.')",
        "Antecede": "import antecede; antecede.load().resolve('It is raining.')",
    }
    runs = [{name: cost_of("-c", code) for name, code in starts.items()} for _ in range(3)]
    costs = {name: min(run[name] for run in runs) for name in starts}
    return [
        {
            "one sentence, from a cold start": name,
            "CPU seconds": cost.cpu,
            "times as fast": f"{costs[SPACY].cpu / cost.cpu:.2f}",
            "MB": round(cost.megabytes),
        }
        for name, cost in costs.items()
    ]


def rates_of(parts: dict[str, Work], documents: list[Document]) -> dict[str, float]:
    """Words a second. The first document only warms each up."""
    seconds = Counter[str]()
    for work in parts.values():
        work(documents[:1])
    for start in range(1, len(documents), ROUND):
        seconds.update(
            {name: work(documents[start : start + ROUND]) for name, work in parts.items()}
        )
    words = sum(len(document.words) for document in documents[1:])
    return {name: words / total for name, total in seconds.items()}


def rows_of(heading: str, rates: dict[str, float]) -> Rows:
    first = next(iter(rates.values()))
    return [
        {
            heading: name,
            "words per second": int(round(rate, -2)),
            "times as fast": f"{rate / first:.2f}",
        }
        for name, rate in rates.items()
    ]


def on_texts(work: Callable[[list[str]], Iterable[object]], by_sentence: bool = False) -> Work:
    def seconds(documents: list[Document]) -> float:
        texts = [document.text for document in documents]
        if by_sentence:
            texts = [d.text_of(((s.start, s.end),)) for d in documents for s in d.sentences]
        return cpu_seconds(lambda: list(work(texts)))

    return seconds


def resolving(how: Callable[[antecede.Resolver, list[str]], Iterable[antecede.Result]]) -> Any:
    """With a resolver and a parser of its own, so that no part warms another's caches."""
    resolver, parser = antecede.load(), shipped.load_parser.__wrapped__("builtin")

    def work(texts: list[str]) -> list[object]:
        with patch.object(shipped, "load_parser", cache(lambda _: parser)):
            return [result.mentions for result in how(resolver, texts)]

    return work


def on_files(resolver: antecede.Resolver) -> Work:
    def work(documents: list[Document]) -> list[str]:
        return [result.to("json") for result in resolver.resolve_files(d.source for d in documents)]

    return partial(cpu_seconds, work)


def against_release(python: str, documents: list[Document]) -> Rows:
    """Each side has a process for each kind of work, so that none warms another's caches."""

    def asking(ask: Callable[[object], float], work: str) -> Work:
        return lambda some: ask(
            json.dumps([work, [d.text for d in some], [d.source for d in some]])
        )

    rows = []
    for work in release.WORKS:
        with peer(python, "release.py") as old, peer(sys.executable, "release.py") as new:
            rates = rates_of({"old": asking(old, work), "new": asking(new, work)}, documents)
        rows.append(
            {
                "work": work,
                "the last release's words per second": int(round(rates["old"], -2)),
                "today's": int(round(rates["new"], -2)),
                "times as fast": f"{rates['new'] / rates['old']:.2f}",
            }
        )
    return rows


def measure(folder: Path, xrenner: str | None = None, last: str | None = None) -> dict[str, Any]:
    tables = {"processor": processor(), "cold": cold_starts()}
    documents, many = list(read_paths([folder])), antecede.Resolver.resolve_many
    raw = {
        SPACY: on_texts(spacy.load(SPACY).pipe),
        "raw text to results": on_texts(resolving(many)),
        "the same, a call for each text": on_texts(
            resolving(lambda r, texts: map(r.resolve, texts))
        ),
        "the same, a sentence to a record": on_texts(resolving(many), by_sentence=True),
    }
    tables["raw"] = rows_of("raw text", rates_of(raw, documents))
    if last:
        tables["release"] = against_release(last, documents)
    if xrenner:
        with peer(xrenner) as trial:  # Apart, so that each side is timed on text that is new to it.
            readable = [document for document in documents if trial(Path(document.source))]
        with peer(xrenner) as peer_seconds:
            parsed = {
                PEER: lambda some: sum(peer_seconds(Path(document.source)) for document in some),
                "parsed files to JSON": on_files(antecede.load()),
                "the same by rules": on_files(antecede.load(rules="same-head")),
            }
            draw(folder, rates := rates_of(parsed, readable))
        tables["parsed"] = rows_of("parsed files", rates)
    return tables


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
        title="Accuracy against speed",
        xscale="log",
        xlabel="words per CPU second, parsed input",
        ylabel="CoNLL F1, gold trees",
    )
    axes.margins(0.2)
    figure.savefig(HERE.parents[1] / "docs/speed.svg", metadata={"Date": None, "Creator": None})
