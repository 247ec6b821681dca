"""Measure what is not yet measured for these models, and write the docs' tables."""

import argparse
import os
import sys
import traceback
from contextlib import suppress
from pathlib import Path

from joblib import Parallel, delayed
from threadpoolctl import threadpool_limits

from figures import modes, pages, papers, tables
from figures.steps import ROOT, STEPS, Places
from figures.store import Store

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
TABLES = tables.TABLES | modes.TABLES | papers.TABLES


def cpu_minutes() -> float:
    """Of this process, and of those that it has waited for."""
    return sum(os.times()[:4]) / 60


def run(name: str, places: Places, store: Store) -> bool:
    """A step that fails costs only itself."""
    start = cpu_minutes()
    try:
        with threadpool_limits(1 if STEPS[name].is_timed else None):
            store.keep(name, STEPS[name].measure(places))
    except Exception:
        traceback.print_exc()
        return False
    print(f"{name}: {cpu_minutes() - start:.1f} CPU minutes", file=sys.stderr)
    return True


def write_tables(store: Store) -> None:
    found = {}
    for name, table in TABLES.items():
        with suppress(FileNotFoundError):  # One of its steps is still to be run.
            found[name] = table(store)
    for page in PAGES:
        pages.write(page, found)
    if waiting := [name for name in TABLES if name not in found]:
        print(f"Not measured, and left as they were: {', '.join(waiting)}", file=sys.stderr)


def main() -> int:
    parser = argparse.ArgumentParser("all.sh", description=__doc__)
    parser.add_argument("corpora", type=Path, help="a folder with a folder for each corpus")
    parser.add_argument("xrenner", nargs="?", help="a Python with xrenner: cost/peer.py")
    parser.add_argument("release", nargs="?", help="one with the last release: cost/release.py")
    parser.add_argument("--work", type=Path, default=Path("work/figures"), help="kept results")
    parser.add_argument("--only", nargs="*", choices=STEPS, default=[*STEPS], metavar="STEP")
    parser.add_argument("-j", "--jobs", type=int, default=1, help="steps to run at once")
    given = parser.parse_args()
    places = Places(given.corpora, given.xrenner, given.release)
    store = Store(given.work, [name for name, step in STEPS.items() if step.trains])
    waiting = [name for name in given.only if not store.has(name)]
    shared = (delayed(run)(name, places, store) for name in waiting if not STEPS[name].is_timed)
    passed = Parallel(given.jobs, batch_size=1)(shared)
    passed += [run(name, places, store) for name in waiting if STEPS[name].is_timed]
    write_tables(store)
    return not all(passed)


if __name__ == "__main__":
    sys.exit(main())
