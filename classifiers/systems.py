"""The papers' detectors and our own, each a choice of features and a learner, or a rule."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from antecede.classifiers import detectors, rules
from antecede.classifiers.boosting.learner import Recipe
from antecede.features.phrase import Phrase
from antecede.features.registry import FEATURES


@dataclass(frozen=True, slots=True)
class System:
    tasks: tuple[str, ...]
    features: Sequence[str] = ()
    """Names of features, or of groups."""
    learner: str = "lightgbm"
    rule: Callable[[Phrase], Any] | None = None
    recipe: Recipe = detectors.DISCOURSE_NEW
    """LightGBM's settings."""
    is_open: bool = False
    """It gains the user's own features. A paper's system stays as it was published."""


def _own(recipe: Recipe, *tasks: str) -> System:
    """A shipped detector's design, without the features that only the whole resolver supplies."""
    features = [name for name in recipe.features if FEATURES[name].function]
    return System(tasks, features, recipe=recipe, is_open=True)


_IT = ("expletive", "it-class")
SYSTEMS = {
    "expletive": _own(detectors.EXPLETIVE, *_IT),
    "lappin-leass": System(("expletive",), rule=rules.lappin_leass),
    "all-expletive": System(("expletive",), rule=bool),
    "evans": System(_IT, detectors.EVANS_GROUPS, "knn"),
    "versley": System(_IT, learner="tree-kernel"),
    "bergsma": System(_IT, ("bergsma-lexical", "bergsma-fillers"), "logistic"),
    "bergsma-lexical": System(_IT, ("bergsma-lexical",), "logistic"),
    "bergsma-counts": System(_IT, ("bergsma-fillers",), "logistic"),
    "nada": System(_IT, ("bergsma-lexical", *detectors.NADA_COUNTS), "logistic"),
    "non-referring": _own(detectors.NON_REFERRING, "non-referring"),
    "non-referring-rules": System(("non-referring",), rule=rules.any_type),
    "discourse-new": _own(detectors.DISCOURSE_NEW, "discourse-new"),
    "poesio": System(("discourse-new",), detectors.DESCRIPTION_GROUPS),
    "vieira-poesio": System(("discourse-new",), rule=rules.no_direct_antecedent),
    "same-head": System(("discourse-new",), rule=rules.no_same_head),
    "all-new": System(("discourse-new",), rule=bool),
    "antecedenthood": _own(detectors.ANTECEDENTHOOD, "antecedenthood", "chain-length"),
    "karttunen": System(("antecedenthood",), rule=rules.licenses_anaphora),
    "information-status": _own(detectors.INFORMATION_STATUS, "information-status"),
}


def default_name(task: str) -> str:
    """Antecede's own system for a detector's task."""
    return next(name for name, system in SYSTEMS.items() if system.is_open and task in system.tasks)


def default_system(task: str) -> System:
    return SYSTEMS[default_name(task)]
