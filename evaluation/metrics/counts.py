"""Precision, recall and F1 from counts that add up over documents."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Counts:
    """The credit that a response earns against its own size and against the key's."""

    right_in_response: float = 0
    response: float = 0
    right_in_key: float = 0
    key: float = 0

    @classmethod
    def of(cls, right: float, *, response: float, key: float) -> "Counts":
        return cls(right, response, right, key)

    def __add__(self, other: "Counts") -> "Counts":
        return Counts(
            self.right_in_response + other.right_in_response,
            self.response + other.response,
            self.right_in_key + other.right_in_key,
            self.key + other.key,
        )

    @property
    def precision(self) -> float:
        return self.right_in_response / self.response if self.response else 0.0

    @property
    def recall(self) -> float:
        return self.right_in_key / self.key if self.key else 0.0

    @property
    def f1(self) -> float:
        total = self.precision + self.recall
        return 2 * self.precision * self.recall / total if total else 0.0

    def report(self) -> dict[str, float]:
        return {name: percent(getattr(self, name)) for name in ("precision", "recall", "f1")}


def percent(share: float) -> float:
    return round(100 * share, 4)
