"""Every rule, declared once, so that a link can record it and an explanation can name it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal, TypeVar

Kind = Literal["constraint", "trait", "binding"]
Function = TypeVar("Function", bound=Callable[..., Any])


@dataclass(frozen=True, slots=True)
class Rule:
    name: str
    kind: Kind
    description: str
    function: Callable[..., Any]


RULES: dict[str, Rule] = {}


def _declaring(kind: Kind) -> Callable[[Function], Function]:
    def declare(function: Function) -> Function:
        """Its name is the function's, and its description the docstring's first paragraph."""
        summary = " ".join((function.__doc__ or "").split("\n\n")[0].split())
        RULES[function.__name__] = Rule(function.__name__, kind, summary, function)
        return function

    return declare


constraint = _declaring("constraint")
"""From a table of pairs to a column that flags those which may not be linked."""
trait = _declaring("trait")
"""From a pronoun to a value, or None. Two mentions with different values are never one entity."""
binding = _declaring("binding")
"""From the mentions and the row of a pronoun to that of what it stands for, or None."""


def rules_of(kind: Kind) -> list[Rule]:
    return [rule for rule in RULES.values() if rule.kind == kind]
