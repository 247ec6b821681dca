"""What a study gives back: tables, and how to draw them."""

from dataclasses import dataclass, field
from typing import Any

Row = dict[str, Any]


@dataclass(frozen=True, slots=True)
class Chart:
    """Bars of `value` for each `label`, or with `series` a line for each of those.

    Columns named `value` + "_low" and "_high" are its interval.
    """

    name: str
    label: str
    value: str
    axis: str
    where: Row = field(default_factory=dict)
    """Only the rows that have these values."""
    series: str = ""


@dataclass(frozen=True, slots=True)
class Table:
    title: str
    rows: list[Row]
    note: str = ""
    charts: list[Chart] = field(default_factory=list)

    def __post_init__(self) -> None:
        """Python's own numbers print plainly, and can be written as JSON."""
        for row in self.rows:
            row.update({key: value.item() for key, value in row.items() if hasattr(value, "item")})

    @property
    def columns(self) -> list[str]:
        return list(dict.fromkeys(column for row in self.rows for column in row))


Findings = dict[str, Table]
"""By name. The first is the main table."""
