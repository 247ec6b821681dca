"""What one stage of the resolver tells a later one: a frozen result whose fields are features."""

from collections.abc import Callable, Mapping
from dataclasses import field, fields
from typing import Any, ClassVar, TypeVar

from numpy.typing import NDArray

from antecede.features.registry import Feature, Kind, Level, register


class StageResult:
    """A dataclass of columns. `table.after(result)` is a table in which a learner finds them."""

    level: ClassVar[Level]

    def columns(self) -> dict[str, NDArray[Any]]:
        columns: dict[str, NDArray[Any]] = {}
        for name, value in vars(self).items():
            columns |= value if isinstance(value, Mapping) else {name: value}
        for column in columns.values():
            column.flags.writeable = False
        return columns


Result = TypeVar("Result", bound=StageResult)


def declared(
    description: str | Mapping[str, str], *, group: str = "", kind: Kind = "number"
) -> Any:
    """A field that is a feature. With descriptions by name, it holds columns by those names."""
    return field(metadata={"description": description, "group": group, "kind": kind})


def stage_result(level: Level, *, group: str) -> Callable[[type[Result]], type[Result]]:
    """Register a result's `declared` fields. Any other is a column that only code may read."""

    def declare(result: Any) -> Any:
        result.level = level
        for own in (own for own in fields(result) if own.metadata):
            about, kind = own.metadata["description"], own.metadata["kind"]
            for name, description in (
                {own.name: about} if isinstance(about, str) else about
            ).items():
                register(Feature(name, own.metadata["group"] or group, level, kind, description))
        return result

    return declare
