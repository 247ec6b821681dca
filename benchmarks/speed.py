"""CPU time of each part against the built-in parser's, in one run: `speed.py GUM_FOLDER`."""

import resource
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

import antecede
from antecede.corpus.formats.plain import from_text
from antecede.corpus.reading import read_paths
from antecede.shipped import load_parser


def cpu_seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def cold_start(code: str) -> tuple[float, float]:
    """A new process's CPU seconds, and the peak megabytes of any process so far."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run([sys.executable, "-c", code], check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    seconds = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return seconds, after.ru_maxrss / 1024


def main(folder: Path) -> None:
    starts = {
        "loading the parser": "from antecede.shipped import load_parser; load_parser('builtin')",
        "resolving one sentence": "import antecede; antecede.load().resolve('It is raining.')",
    }
    costs = {name: cold_start(code) for name, code in starts.items()}
    for name, (seconds, megabytes) in costs.items():
        ratio = seconds / costs["loading the parser"][0]
        print(f"{name:36}{seconds:8.1f} s      {ratio:5.2f} x {megabytes:6.0f} MB")

    documents = list(read_paths([folder]))
    texts, words = [d.text for d in documents], sum(len(d.words) for d in documents)
    parser, resolver = load_parser("builtin"), antecede.load()
    resolver.resolve(texts[0])
    parts: dict[str, Callable[[], object]] = {
        "the parser alone": lambda: [parser.parse(from_text(text, "a")) for text in texts],
        "raw text to JSON": lambda: [result.to("json") for result in resolver.resolve_many(texts)],
        "parsed files to JSON": lambda: [r.to("json") for r in resolver.resolve_files(folder)],
        "scoring the files against themselves": lambda: antecede.score(folder, folder),
    }
    times = {name: cpu_seconds(work) for name, work in parts.items()}
    for name, seconds in times.items():
        ratio = seconds / times["the parser alone"]
        print(f"{name:36}{words / seconds:8.0f} words/s{ratio:5.2f} x")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
