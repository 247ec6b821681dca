"""Every detector by itself, with own trees.

The same figures as `antecede evaluate TEST --task TASK --detector NAME --train TRAIN`, but each
corpus is parsed once.
"""

from functools import cache
from pathlib import Path

from antecede import Detector, shipped
from antecede.api.examples import read_examples
from antecede.classifiers.systems import SYSTEMS
from antecede.evaluation.metrics.scoring import Report
from antecede.evaluation.tasks.detectors import measure_detector
from antecede.evaluation.tasks.instances import LABELS
from antecede.features.context import Knowledge

# The patterns of the files to train on, and of those to test on.
GUM = ("gum/train",), ("gum/test",)
DATA = {
    "expletive": (("gum/train",), ("gum/dev", "gum/test")),
    "it-class": (("gum/train",), ("gum/dev", "gum/test")),
    "non-referring": (("codi-crac/*_train*",), ("codi-crac/*_dev*",)),
}
OTHER_LEARNERS = {"poesio": ["tree", "maxent", "svm", "mlp"]}
WITH_CLASSES = ("it-class", "non-referring")
"""Of the systems for these tasks, only the first is measured, which is Antecede's own."""


def measure(corpora: Path) -> dict[str, dict[str, Report]]:
    knowledge, reports = Knowledge.load(shipped.RESOLVER), {}

    @cache
    def examples(pattern: str) -> list:
        return read_examples(sorted(corpora.glob(pattern)), None, "builtin", reparse=True)

    for task in LABELS:
        train, test = ([e for p in side for e in examples(p)] for side in DATA.get(task, GUM))
        names = [name for name, system in SYSTEMS.items() if task in system.tasks]
        reports[task] = {
            f"`{name}`, `{learner}`" if learner else f"`{name}`": measure_detector(
                Detector(name, learner=learner), task, [(train, test)], knowledge
            )
            for name in (names[:1] if task in WITH_CLASSES else names)
            for learner in [None, *OTHER_LEARNERS.get(name, [])]
        }
    return reports
