"""One long document against a short one, and two processes against one: `scale.py GUM_TRAIN`."""

import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from processes import cost_of

from antecede.corpus.reading import read_paths

RESOLVE = ("-m", "antecede", "resolve", "--to", "json")


def main(folder: Path, scratch: Path) -> None:
    texts = [document.text for document in read_paths([folder])]
    words = "\n\n".join(texts * 2).split(" ")
    costs = {}
    for size in (5, 20_000, 200_000):
        (path := scratch / f"{size}.txt").write_text(" ".join(words[:size]), encoding="utf-8")
        costs[size] = cost = cost_of(*RESOLVE, path)
        print(f"one document of {size:7,} words: {cost.cpu:5.1f} CPU s, {cost.megabytes:5.0f} MB")
    short, long = (costs[size].cpu - costs[5].cpu for size in (20_000, 200_000))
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
