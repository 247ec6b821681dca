"""Both scorers of split antecedents, trained on train and tested on the rest: `scorers.py GUM`.

The encoder's vectors are not cached beforehand, and the parser is left out of both times.
"""

import os
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

from antecede.corpora import read_in_setting
from antecede.evaluation.tasks import split
from antecede.resolver.pipeline import resolve_gold_anaphors
from antecede.resolver.split.training import with_scorers
from antecede.resolving import load_model
from antecede.split_options import method_of


def main(gum: Path) -> None:
    seen, tested = (
        read_in_setting([gum / name for name in names], "own-trees", None, "builtin")
        for names in (["train"], ["dev", "test"])
    )
    for scorer in ("sets", "neural"):
        method = method_of(scorer, None, None, None, None, None, "cpu")
        start = time.process_time()
        model, _ = with_scorers(load_model(None), seen, method, seed=0)
        trained = time.process_time()
        pairs = [(e.gold, resolve_gold_anaphors(model, replace(e, tables={}))) for e in tested]
        costs = (
            f"training {trained - start:.0f} CPU s, prediction {time.process_time() - trained:.1f}"
        )
        report = split(pairs)
        lenient = f"lenient {report['lenient']['f1']:.1f} {report['interval']}"
        print(f"{scorer}: {lenient}, strict {report['strict']:.1f}; {costs}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["ANTECEDE_CACHE"]:
        main(Path(sys.argv[1]))
