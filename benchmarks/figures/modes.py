"""The tables that set the default and `--neural` side by side."""

from collections.abc import Callable
from typing import Any

from figures.pages import Rows, Tables, interval_of, main_figure
from figures.store import Store

TABLES = Tables()
table = TABLES.add
_MODES = {"default": "default", "neural": "`--neural`"}
_EVERYDAY = {
    "pronouns": "pronouns",
    "he, she": "*he* and *she*",
    "it": "*it*",
    "they": "*they*",
    "other nouns precision": "links between different nouns, precision",
    "split precision": "split plurals, precision",
    "split recall": "split plurals, recall",
    "rewrite precision": "replacements, precision",
    "rewrite coverage": "replacements, coverage",
}


def _both(found: Store, figures: dict[str, Callable[[Any], object]]) -> list[dict[str, object]]:
    return [
        {"measure": name} | {heading: figure(found[mode]) for mode, heading in _MODES.items()}
        for name, figure in figures.items()
    ]


def _speed(found: Store) -> dict[str, object]:
    steps = found["speed"]["raw"], found["neural-speed"]
    ratios = (float(rows[1]["times as fast"]) for rows in steps)
    shown = (f"{ratio:.2g} times as fast" for ratio in ratios)
    name = "speed on raw text, against spaCy's en_core_web_sm"
    return {"measure": name} | dict(zip(_MODES.values(), shown, strict=True))


@table
def headline(found: Store) -> Rows:
    def of(kind: str, *keys: str) -> Callable[[Any], object]:
        return lambda own: tuple(own[kind][key][0] for key in keys)

    figures = {
        "coreference on GUM test, CoNLL F1": lambda own: own["coreference"]["conll"],
        "everyday pronouns, % right": of("real", "pronouns"),
        "of those, *it*": of("real", "it"),
        "of those, *they*": of("real", "they"),
        "names in place of pronouns: precision; coverage": of(
            "real", "rewrite precision", "rewrite coverage"
        ),
        "split plurals in simple texts: precision; recall": of(
            "written", "split precision", "split recall"
        ),
    }
    return [*_both(found, figures), _speed(found)]


@table
def everyday(found: Store) -> Rows:
    return [
        {"measure": name}
        | {
            f"{text}: {heading}": "{:.1f} of {:,}".format(*found[mode][kind][key])
            for kind, text in (("real", "by people"), ("written", "model-written"))
            for mode, heading in _MODES.items()
        }
        for key, name in _EVERYDAY.items()
    ]


@table
def modes(found: Store) -> Rows:
    def by_type(key: str) -> Callable[[Any], object]:
        return lambda own: tuple(side[key] for side in own["winobias"]["by_type"].values())

    figures = {
        "GUM test, CoNLL F1": lambda own: main_figure(own["coreference"], "conll"),
        "GUM test, calibration error": lambda own: own["coreference"]["calibration_error"],
        "WinoBias dev, accuracy: type 1; type 2": by_type("accuracy"),
        "WinoBias dev, gap: type 1; type 2": by_type("gap"),
    }
    return _both(found, figures)


@table
def shipped_splits(found: Store) -> Rows:
    figures = {
        "lenient F1": lambda own: main_figure(own["splits"], "lenient", "f1"),
        "precision": lambda own: own["splits"]["lenient"]["precision"],
        "recall": lambda own: own["splits"]["lenient"]["recall"],
        "F1 of finding the anaphors": lambda own: own["splits"]["detection"]["f1"],
    }
    return _both(found, figures)


@table
def network(found: Store) -> Rows:
    tasks = ("stages", "pronoun", "rewrite", "expletive", "discourse-new")
    return [
        {"task": "coreference" if task == "stages" else task, "without it": interval_of(row)}
        for task in tasks
        for row in found["network"][task]
        if row["name"] == "network"
    ]


@table
def neural_speed(found: Store) -> Rows:
    return found["neural-speed"]
