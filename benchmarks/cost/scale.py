"""One long document against a short one, and two processes against one."""

import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import mean

from figures.pages import Rows

from antecede.corpus.reading import read_paths
from cost.processes import Cost, cost_of

RESOLVE = ("-m", "antecede", "resolve", "--to", "json")
SHORT = 20_000


def one_document(texts: list[str], scratch: Path) -> Rows:
    words = "\n\n".join(texts * 2).split(" ")
    if len(words) < 10 * SHORT:
        sys.exit(f"The corpus has {len(words) // 2:,} words. Give one of {5 * SHORT:,} or more.")
    # The short documents are the long one's tenths. Half run before it and half after, since a
    # shared machine's speed drifts.
    tenths = [words[start : start + SHORT] for start in range(0, 10 * SHORT, SHORT)]
    costs: dict[int, list[Cost]] = {}
    for part in (words[:5], *tenths[:5], words[: 10 * SHORT], *tenths[5:], words[:5]):
        (path := scratch / "one.txt").write_text(" ".join(part), encoding="utf-8")
        costs.setdefault(len(part), []).append(cost_of(*RESOLVE, path))
    cpu = {size: mean(cost.cpu for cost in own) for size, own in costs.items()}
    short, long = (cpu[size] - cpu[5] for size in (SHORT, 10 * SHORT))
    found = {
        f"one document of {size:,} words": f"{cpu[size]:.1f} CPU seconds; "
        f"{max(cost.megabytes for cost in own):.0f} MB"
        for size, own in sorted(costs.items())
    }
    found["ten times the words"] = f"{long / short:.1f} times the CPU, start-up aside"
    return [{"work": work, "cost": cost} for work, cost in found.items()]


def two_processes(texts: list[str], scratch: Path) -> Rows:
    (many := scratch / "many").mkdir()
    for number, text in enumerate(texts):
        (many / f"{number}.txt").write_text(text, encoding="utf-8")
    one, two = (cost_of(*RESOLVE, many, "-j", jobs).seconds for jobs in (1, 2))
    files = sorted(many.iterdir())
    with ThreadPoolExecutor(2) as pool:
        halves = pool.map(lambda half: cost_of(*RESOLVE, *half).seconds, (files[::2], files[1::2]))
    cost = (
        f"{one / two:.2f} times as fast as with `-j 1`; two separate commands reach "
        f"{one / max(halves):.2f}"
    )
    return [{"work": f"{len(texts)} files with `-j 2`", "cost": cost}]


def measure(folder: Path) -> Rows:
    texts = [document.text for document in read_paths([folder])]
    with tempfile.TemporaryDirectory() as name:
        return [*one_document(texts, Path(name)), *two_processes(texts, Path(name))]
