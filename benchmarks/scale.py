"""One long document against a short one, and two processes against one: `scale.py GUM_TRAIN`."""

import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import mean

from processes import Cost, cost_of

from antecede.corpus.reading import read_paths

RESOLVE = ("-m", "antecede", "resolve", "--to", "json")
SHORT = 20_000


def main(folder: Path, scratch: Path) -> None:
    texts = [document.text for document in read_paths([folder])]
    words = "\n\n".join(texts * 2).split(" ")
    if len(words) < 10 * SHORT:
        sys.exit(f"{folder} has {len(words) // 2:,} words. Give a corpus of {5 * SHORT:,} or more.")
    # The short documents are the long one's tenths. Half run before it and half after, since a
    # shared machine's speed drifts.
    tenths = [words[start : start + SHORT] for start in range(0, 10 * SHORT, SHORT)]
    costs: dict[int, list[Cost]] = {}
    for part in (words[:5], *tenths[:5], words[: 10 * SHORT], *tenths[5:], words[:5]):
        (path := scratch / "one.txt").write_text(" ".join(part), encoding="utf-8")
        costs.setdefault(len(part), []).append(cost_of(*RESOLVE, path))
    cpu = {size: mean(cost.cpu for cost in own) for size, own in costs.items()}
    for size, own in costs.items():
        megabytes = max(cost.megabytes for cost in own)
        print(f"one document of {size:7,} words: {cpu[size]:5.1f} CPU s, {megabytes:5.0f} MB")
    short, long = (cpu[size] - cpu[5] for size in (SHORT, 10 * SHORT))
    print(f"ten times the words take {long / short:.1f} times as long, start-up aside")
    (many := scratch / "many").mkdir()
    for number, text in enumerate(texts):
        (many / f"{number}.txt").write_text(text, encoding="utf-8")
    one, two = (cost_of(*RESOLVE, many, "-j", jobs).seconds for jobs in (1, 2))
    print(f"{len(texts)} text files: {one:.0f} s with -j 1; -j 2 is {one / two:.2f} times as fast")
    files = sorted(many.iterdir())
    with ThreadPoolExecutor(2) as pool:
        halves = pool.map(lambda half: cost_of(*RESOLVE, *half).seconds, (files[::2], files[1::2]))
    print(f"the machine's limit, two separate commands at once: {one / max(halves):.2f} times")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        main(Path(sys.argv[1]), Path(name))
