"""Every detector by itself, with own trees: `detectors.py CORPORA [TASK ...]`.

The same figures as `antecede evaluate TEST --task TASK --detector NAME --train TRAIN`, but each
corpus is parsed once.
"""

import sys
from functools import cache
from pathlib import Path

from antecede import Detector, shipped
from antecede.api.examples import read_examples
from antecede.classifiers.systems import SYSTEMS
from antecede.evaluation.tasks.detectors import measure_detector
from antecede.evaluation.tasks.instances import LABELS, instances_of
from antecede.features.context import Knowledge
from antecede.features.expletive.bergsma import patterns

# The patterns of the files to train on, and of those to test on.
GUM = ("gum/train",), ("gum/test",)
DATA = {
    "expletive": (("gum/train",), ("gum/dev", "gum/test")),
    "it-class": (("gum/train",), ("gum/dev", "gum/test")),
    "non-referring": (("codi-crac/*_train*",), ("codi-crac/*_dev*",)),
}
OTHER_LEARNERS = {"poesio": ["tree", "maxent", "svm", "mlp"]}


def main(corpora: Path, tasks: list[str]) -> None:
    knowledge = Knowledge.load(shipped.RESOLVER)

    @cache
    def examples(pattern: str) -> list:
        return read_examples(sorted(corpora.glob(pattern)), None, "builtin", reparse=True)

    for task in tasks or LABELS:
        train, test = ([e for p in side for e in examples(p)] for side in DATA.get(task, GUM))
        print(f"\n{task}")
        for name in (name for name, system in SYSTEMS.items() if task in system.tasks):
            for learner in [None, *OTHER_LEARNERS.get(name, [])]:
                report = measure_detector(
                    Detector(name, learner=learner), task, [(train, test)], knowledge
                )
                keys = ("f1", "macro_f1", "accuracy", "calibration_error")
                figures = {key: report[key] for key in keys if key in report}
                figures |= {
                    f"{c} ({s['key']})": s["f1"] for c, s in report.get("classes", {}).items()
                }
                listed = ", ".join(f"{key} {value:.1f}" for key, value in figures.items())
                print(f"  {name} {learner or ''}: {listed}", flush=True)
        if task == "expletive":
            its = instances_of(test, task, knowledge).mentions
            for size in (5, 4, 3, 2):
                covered = sum(any(found.any for found in patterns(it, size)) for it in its)
                print(f"  the table has a {size}-gram for {100 * covered / len(its):.1f}%")


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
