"""Draw a table's charts as SVG."""

import io
import warnings
from textwrap import shorten
from typing import Any

import matplotlib
from matplotlib.figure import Figure

from antecede.corpus.formats.view import printable
from antecede.evaluation.studies.findings import Chart, Row, Table

_MOST_BARS = 25
# Text stays text, a dollar sign is no formula, and the same data gives the same file.
_STYLE: Any = {
    "svg.fonttype": "none",
    "text.parse_math": False,
    "svg.hashsalt": "antecede",
    "font.size": 9,
}


def as_svg(table: Table, chart: Chart) -> str:
    rows = [row for row in table.rows if chart.where.items() <= row.items()]
    with matplotlib.rc_context(_STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph")  # The reader's fonts draw the text.
        figure = _lines(rows, chart) if chart.series else _bars(rows, chart)
        about = ", ".join(f"{key}: {value}" for key, value in chart.where.items())
        figure.suptitle(f"{table.title} ({about})" if about else table.title, fontweight="bold")
        for axes in figure.axes:
            axes.spines[["top", "right"]].set_visible(False)
        figure.savefig(
            text := io.StringIO(), format="svg", metadata={"Date": None, "Creator": None}
        )
    return text.getvalue()


def _interval(rows: list[Row], value: str) -> list[list[Any]]:
    return [[row.get(f"{value}_{end}", row[value]) for row in rows] for end in ("low", "high")]


def _bars(rows: list[Row], chart: Chart) -> Figure:
    rows = sorted(rows, key=lambda row: abs(row[chart.value]))[-_MOST_BARS:]
    figure = Figure(figsize=(6.5, 1.2 + 0.22 * len(rows)), layout="constrained")
    axes, places = figure.subplots(), range(len(rows))
    axes.barh(places, [row[chart.value] for row in rows], color="#7aa6d6")
    low, high = _interval(rows, chart.value)
    axes.hlines(places, low, high, color="black", linewidth=1)
    axes.axvline(0, color="black", linewidth=0.8)
    axes.set_yticks(places, [shorten(printable(str(row[chart.label])), 45) for row in rows])
    axes.set(xlabel=chart.axis, ylabel=chart.where.get("level", chart.label))
    return figure


def _lines(rows: list[Row], chart: Chart) -> Figure:
    series = list(dict.fromkeys(row[chart.series] for row in rows))
    figure = Figure(figsize=(6.5, 3.2), layout="constrained")
    for place, name in enumerate(series, 1):
        own, axes = (
            [row for row in rows if row[chart.series] == name],
            figure.add_subplot(1, len(series), place),
        )
        sizes = [row[chart.label] for row in own]
        axes.plot(sizes, [row[chart.value] for row in own], marker="o")
        low, high = _interval(own, chart.value)
        axes.fill_between(sizes, low, high, alpha=0.2)
        axes.set(xlabel=f"{name} {chart.label}", ylabel=chart.axis)
    return figure
