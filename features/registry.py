"""Every feature, declared once, with its name, group, source and description."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from inspect import cleandoc
from typing import Any, Literal, TypeVar, get_origin

Level = Literal["mention", "pair", "entity"]
Kind = Literal["number", "category", "bag"]
Function = TypeVar("Function", bound=Callable[..., Any])


@dataclass(frozen=True, slots=True)
class Feature:
    name: str
    group: str
    level: Level
    kind: Kind
    """From the function's return type: `str` is a category, and `list[str]` a bag of strings."""
    description: str
    source: str = ""
    function: Callable[..., Any] | None = None
    """None where an earlier stage supplies the values."""


FEATURES: dict[str, Feature] = {}


def _register(feature: Feature) -> None:
    if feature.name in FEATURES:
        raise ValueError(f'There is already a feature named "{feature.name}". Rename one of them.')
    FEATURES[feature.name] = feature


def _decorator(level: Level, group: str, source: str) -> Callable[[Function], Function]:
    def register(function: Function) -> Function:
        returns = function.__annotations__.get("return")
        kind: Kind = (
            "category" if returns is str else "bag" if get_origin(returns) is list else "number"
        )
        description = cleandoc(function.__doc__ or "")
        _register(Feature(function.__name__, group, level, kind, description, source, function))
        return function

    return register


def feature(*, group: str, source: str = "") -> Callable[[Function], Function]:
    """Declare a function of one mention."""
    return _decorator("mention", group, source)


def pair_feature(*, group: str, source: str = "") -> Callable[[Function], Function]:
    """Declare a function of a column of anaphors and a column of their candidates."""
    return _decorator("pair", group, source)


def entity_feature(*, group: str, source: str = "") -> Callable[[Function], Function]:
    """Declare a function of an anaphor and an entity, as far as the text has mentioned it."""
    return _decorator("entity", group, source)


def supplied(name: str, description: str, *, group: str, level: Level) -> None:
    """Declare a number that one stage computes for a later one."""
    _register(Feature(name, group, level, "number", description))


def names_in(*groups: str) -> list[str]:
    return [feature.name for feature in FEATURES.values() if feature.group in groups]


def mention_features(names: Iterable[str]) -> dict[str, Callable[..., Any]]:
    """The functions of one mention that have these names, or are in groups that have them."""
    functions: dict[str, Callable[..., Any]] = {}
    for name in names:
        found = [FEATURES[name]] if name in FEATURES else [FEATURES[n] for n in names_in(name)]
        usable = {f.name: f.function for f in found if f.level == "mention" and f.function}
        if not usable:
            raise ValueError(f'"{name}" is neither a feature of one mention nor a group of them.')
        functions |= usable
    return functions
