"""Antecede reads English and says what each noun phrase refers to.

>>> import antecede
>>> result = antecede.load().resolve("The vet met the farmer. They talked.")
>>> result.find("They").entity.name
'The vet and the farmer'

The names in `__all__` are the public interface. Everything in a submodule may change.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from antecede.corpus.errors import AntecedeError, InputError, InputWarning, ModelError

if TYPE_CHECKING:
    from antecede.classifiers.estimators import Detector, MentionFeatures
    from antecede.corpora import instances
    from antecede.experiments import evaluate
    from antecede.exporting import FeatureMatrix, catalogue, feature_matrix
    from antecede.features.registry import entity_feature, feature, pair_feature
    from antecede.files import read, score
    from antecede.learning import train
    from antecede.reproducing import reproduce
    from antecede.resolver.explanation import Explanation
    from antecede.resolving import Resolver, load
    from antecede.result import Edit, Entity, Mention, Result
    from antecede.study_report import Study
    from antecede.studying import study

__version__ = "0.1.0"
__all__ = [
    "AntecedeError",
    "Detector",
    "Edit",
    "Entity",
    "Explanation",
    "FeatureMatrix",
    "InputError",
    "InputWarning",
    "Mention",
    "MentionFeatures",
    "ModelError",
    "Resolver",
    "Result",
    "Study",
    "catalogue",
    "entity_feature",
    "evaluate",
    "feature",
    "feature_matrix",
    "instances",
    "load",
    "pair_feature",
    "read",
    "reproduce",
    "score",
    "study",
    "train",
]

# Imported on first use, so that `--help` and `score` wait for neither LightGBM nor spaCy.
_HOMES = {
    "evaluate": "experiments",
    "instances": "corpora",
    "study": "studying",
    "reproduce": "reproducing",
    "Study": "study_report",
    "Explanation": "resolver.explanation",
    **dict.fromkeys(["FeatureMatrix", "catalogue", "feature_matrix"], "exporting"),
    **dict.fromkeys(["entity_feature", "feature", "pair_feature"], "features.registry"),
    "train": "learning",
    **dict.fromkeys(["Detector", "MentionFeatures"], "classifiers.estimators"),
    **dict.fromkeys(["read", "score"], "files"),
    **dict.fromkeys(["Resolver", "load"], "resolving"),
    **dict.fromkeys(["Edit", "Entity", "Mention", "Result"], "result"),
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'antecede' has no attribute {name!r}")
    return getattr(import_module(f"antecede.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
