"""The tables of docs/papers.md: `antecede reproduce` on two corpora, beside published figures."""

from functools import partial

from figures.pages import Rows, interval_of
from figures.store import Store

_CORPORA = {"GUM": "papers-on-gum", "CODI-CRAC": "papers-on-codi"}
_STRATEGIES = ("concatenation", "pre-training", "annealing")
_MEASURES = ("F_NA", "F_COREF", "F")
_SCORES = ("lenient F1", "strict")


def _figures(row: dict, columns: tuple[str, ...]) -> object:
    if len(columns) == 1 and f"{columns[0]}_low" in row:
        return interval_of(row, columns[0])
    values = tuple(row.get(column) for column in columns)
    return (
        tuple("-" if value is None else value for value in values)
        if any(v is not None for v in values)
        else None
    )


def side_by_side(
    name: str,
    keys: tuple[str, ...],
    columns: tuple[str, ...],
    found: Store,
    published: tuple[str, ...] = (),
) -> Rows:
    """Rows with the same `keys` are one. A cell has the figures in `columns`."""
    rows: dict[tuple, dict[str, object]] = {}
    theirs: dict[tuple, object] = {}
    for corpus, step in _CORPORA.items():
        for row in found[step].get(name, []):
            key = tuple(row[own] for own in keys)
            rows.setdefault(key, {own: row[own] for own in keys})[corpus] = _figures(row, columns)
            theirs[key] = _figures(row, published or tuple(f"published {own}" for own in columns))
    shown = [corpus for corpus, step in _CORPORA.items() if name in found[step]]
    return [
        row
        | {corpus: row.get(corpus) for corpus in shown}
        | ({"published": theirs[key]} if any(theirs.values()) else {})
        for key, row in rows.items()
    ]


TABLES = {
    "evans": partial(side_by_side, "evans", ("class",), ("F1",)),
    "versley": partial(side_by_side, "versley", ("system",), ("F1",)),
    "bergsma": partial(
        side_by_side,
        "bergsma",
        ("system",),
        ("accuracy",),
        published=tuple(f"published, {own}" for own in ("BBN-test", "WSJ-2", "ItBank")),
    ),
    "bergsma-gain": partial(side_by_side, "bergsma", ("system",), ("F1 over lexical",)),
    "kabadjov-1": partial(side_by_side, "kabadjov-1", ("system",), _MEASURES),
    "kabadjov-2": partial(side_by_side, "kabadjov-2", ("system",), ("F_COREF",)),
    "yu-2": partial(side_by_side, "yu-2", ("data",), _STRATEGIES),
    "yu-3": partial(side_by_side, "yu-3", ("system",), _SCORES),
}
