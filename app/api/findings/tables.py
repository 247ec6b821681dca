"""A table of findings as CSV, LaTeX and plain text. The corpus's words stay text in each."""

import csv
import io
from collections.abc import Iterable, Sequence
from textwrap import fill, shorten
from typing import Any

from antecede.corpus.formats.view import printable
from antecede.corpus.records.table_writer import as_text_cell
from antecede.evaluation.studies.findings import Row, Table

_LATEX = {c: f"\\{c}" for c in "&%$#_{}"} | {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "[": "{[}",
    "*": "{*}",
}
_LONG = ("description", "correlated_with", "before", "after")
"""Columns that only a file or a page has room for."""
_MOST_PRINTED = 40


def csv_line(values: Iterable[Any]) -> str:
    def cell(value: Any) -> Any:
        if isinstance(value, str):
            return printable(as_text_cell(value))
        if value is None or value != value:
            return ""
        return round(value, 6) if isinstance(value, float) else value

    line = io.StringIO()
    csv.writer(line, lineterminator="\n").writerow(map(cell, values))
    return line.getvalue()


def as_csv(table: Table) -> str:
    columns = table.columns
    return csv_line(columns) + "".join(csv_line(map(row.get, columns)) for row in table.rows)


def cells(table: Table, *, brief: bool = False) -> tuple[list[str], list[list[str]]]:
    """The headings and the rows as they are shown, with each interval beside its value."""
    columns = [
        c for c in table.columns if not c.endswith(("_low", "_high")) and not (brief and c in _LONG)
    ]
    return [c.replace("_", " ") for c in columns], [
        [_shown(row, c) for c in columns] for row in table.rows
    ]


def _shown(row: Row, column: str) -> str:
    value = row.get(column)
    if not isinstance(value, float):
        return "" if value is None else str(value)
    if column.startswith("p_"):
        return f"{value:.3f}" if value >= 0.001 else "<0.001"
    is_small = "change" in column or column in ("permutation", "share", "cpu_share", "difference")
    digits = 3 if column == "shap" else 2 if is_small else 1
    if f"{column}_low" not in row:
        return f"{value:.{digits}f}"
    low, high = row[f"{column}_low"], row[f"{column}_high"]
    return f"{value:.{digits}f} [{low:.{digits}f}, {high:.{digits}f}]"


def as_latex(table: Table) -> str:
    """It needs the packages booktabs and longtable."""
    headings, rows = cells(table, brief=True)

    def line(values: Sequence[str]) -> str:
        return " & ".join("".join(_LATEX.get(c, c) for c in printable(value)) for value in values)

    sides = "".join(
        "r" if cell[-1:].isdigit() or cell.endswith("]") else "l"
        for cell in (rows or [headings])[0]
    )
    lines = [
        r"% \usepackage{booktabs,longtable}",
        rf"\begin{{longtable}}{{{sides or 'l'}}}",
        rf"\caption{{{line([f'{table.title}. {table.note}'])}}} \\",
        r"\toprule",
        rf"{line(headings)} \\",
        r"\midrule",
        *(rf"{line(row)} \\" for row in rows),
        r"\bottomrule",
        r"\end{longtable}",
    ]
    return "\n".join(lines) + "\n"


def as_text(table: Table) -> str:
    headings, rows = cells(table, brief=True)
    shown = [
        [shorten(cell, 40, placeholder="...") if " " in cell else cell for cell in row]
        for row in [headings, *rows[:_MOST_PRINTED]]
    ]
    widths = [max(map(len, column)) for column in zip(*shown, strict=True)]
    lines = [
        "  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip()
        for row in shown
    ]
    more = [f"(and {len(rows) - _MOST_PRINTED} more rows)"] * (len(rows) > _MOST_PRINTED)
    return printable(
        "\n".join(
            [f"== {table.title} ==", *filter(None, [fill(table.note, 100)]), "", *lines, *more]
        )
    )
