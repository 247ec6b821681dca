"""What may stand in place of a pronoun."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Proposals:
    """Every replacement that a result offers."""

    confidence: float
    """The score that one needs, unless the user gives another."""
