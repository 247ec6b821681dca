"""Tables in Markdown pages, each between a comment that names it and one that ends it."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import reduce
from operator import getitem
from pathlib import Path
from typing import Any

Rows = Sequence[Mapping[str, object]]
TABLE = re.compile(r"(<!-- table: ([\w-]+) -->\n).*?(<!-- end -->)", re.DOTALL)


class Tables(dict[str, Callable[[Any], Rows]]):
    """Functions from the steps' results to rows, by their names in the pages."""

    def add(self, function: Callable[[Any], Rows]) -> None:
        self[function.__name__.replace("_", "-")] = function


def cell(value: object) -> str:
    if isinstance(value, tuple):
        return "; ".join(map(cell, value))
    if isinstance(value, float):
        return f"{round(value, 1) + 0:.1f}"
    return "" if value is None else f"{value:,}" if isinstance(value, int) else str(value)


def with_interval(value: float, interval: Sequence[float]) -> str:
    return f"{cell(float(value))} ({cell(float(interval[0]))} to {cell(float(interval[1]))})"


def main_figure(report: Any, *keys: str) -> str:
    return with_interval(reduce(getitem, keys, report), report["interval"])


def interval_of(row: Mapping[str, Any], column: str = "change") -> str:
    return with_interval(row[column], (row[f"{column}_low"], row[f"{column}_high"]))


def markdown(rows: Rows) -> str:
    columns = list(dict.fromkeys(name for row in rows for name in row))
    lines = [columns, *([cell(row.get(name)) for name in columns] for row in rows)]
    head, *body = (f"| {' | '.join(line)} |\n" for line in lines)
    return "".join([head, "|---" * len(columns), "|\n", *body])


def write(page: Path, tables: Mapping[str, Rows]) -> None:
    """A table that is not given stays as it is."""

    def filled(found: re.Match[str]) -> str:
        return found[1] + markdown(tables[found[2]]) + found[3] if found[2] in tables else found[0]

    page.write_text(TABLE.sub(filled, page.read_text(encoding="utf-8")), encoding="utf-8")
