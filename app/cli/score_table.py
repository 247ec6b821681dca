"""Scores as a table that a person reads."""

from collections.abc import Iterator
from typing import Any

_NAMES = {
    "muc": "MUC",
    "bcub": "B-cubed",
    "ceafe": "CEAFe",
    "ceafm": "CEAFm",
    "lea": "LEA",
    "blanc": "BLANC",
    "mentions": "mention detection",
    "lenient": "lenient",
    "detection": "anaphors detected",
    "names": "names, B-cubed",
    "finding": "quotations found",
    "recognition": "anaphors recognised",
    "full": "with their anchors",
}
_SETTINGS = (
    "task",
    "setting",
    "detector",
    "scorer",
    "folds",
    "seeds",
    "documents",
    "match",
    "singletons",
    "split_counted",
)
_MAIN = {
    "conll": "CoNLL F1",
    "lenient": "lenient F1",
    "full": "F1 with anchors",
    "f1": "F1",
    "macro_f1": "mean F1",
    "accuracy": "accuracy",
}
_SIZES = ("instances", "positives", "anaphors", "pronouns", "quotations")


def as_table(report: dict[str, Any]) -> str:
    facts = {key: report[key] for key in (*_SETTINGS, *_SIZES) if key in report}
    heading = ", ".join(f"{key.replace('_', ' ')}: {_plain(value)}" for key, value in facts.items())
    if "coverage" in report:
        return "\n".join([heading, "", *_rewriting(report)])
    lines, rows = [heading, ""], [*_rows(report)]
    if any(isinstance(value, dict) for _, value in rows):
        lines.append(f"{'':32}{'precision':>10}{'recall':>10}{'F1':>10}")
    for name, value in rows:
        cells = (
            [value[key] for key in ("precision", "recall", "f1")]
            if isinstance(value, dict)
            else [value]
        )
        lines.append(f"{name:32}" + "".join(f"{cell:10.2f}" for cell in cells).rjust(30))
    if _has_interval(report):
        main = next(name for key, name in _MAIN.items() if key in report)
        lines += ["", "95% interval for {}: {:.1f} to {:.1f}".format(main, *report["interval"])]
    return "\n".join(lines)


def _rewriting(report: dict[str, Any]) -> Iterator[str]:
    yield f"{'confidence':12}{'precision':>10}{'coverage':>10}{'replacements':>14}"
    for point in (report, *report["curve"][::5]):
        name = f"{point['confidence']:.1f}" if "confidence" in point else "default"
        figures = f"{point['precision']:10.2f}{point['coverage']:10.2f}{point['replacements']:14}"
        yield f"{name:12}{figures}"
    if _has_interval(report):
        low, high = report["interval"]
        yield f"\n95% interval for the default's precision: {low:.1f} to {high:.1f}"
    if own := report.get("descriptions"):
        yield (
            f"with --descriptions: precision {own['precision']:.2f} and coverage "
            f"{own['coverage']:.2f}, in {own['replacements']} more replacements"
        )


def _has_interval(report: dict[str, Any]) -> bool:
    """It is over documents, so with only one it has no width and would claim certainty."""
    return "interval" in report and report.get("documents") != 1


def _plain(value: object) -> object:
    return ("no", "yes")[value] if isinstance(value, bool) else value


def _rows(report: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    if "f1" in report:
        yield report["task"], report
    yield from ((name, report[key]) for key, name in _NAMES.items() if key in report)
    yield from (
        (f"{name} ({scores['key']})", scores) for name, scores in report.get("classes", {}).items()
    )
    for kind, scores in report.get("non_referring", {}).items():
        if scores["key"]:
            yield f"non-referring: {kind}", scores
    for size, scores in report.get("by_size", {}).items():
        yield from (
            (f"{size} members ({scores['anaphors']}): {n.split()[0]}", v) for n, v in _rows(scores)
        )
    yield from ((f"by default: {name}", own) for name, own in report.get("default", {}).items())
    yield from report.get("by_gender", {}).items()
    yield from ((f"accuracy: {name}", own) for name, own in report.get("by_pronoun", {}).items())
    for kind, scores in report.get("by_type", {}).items():
        yield from (
            (f"{kind}: {name}", value) for name, value in scores.items() if name not in _SIZES
        )
    tenths = {f"tenth {n}": own for n, own in enumerate(report.get("by_tenth", []), 1)}
    for part, scores in (report.get("by_novel", {}) | tenths).items():
        yield from ((f"{part[:17]}: {name}", scores[name]) for name in ("accuracy", "names"))
    if report.get("split", {}).get("anaphors"):
        yield from ((f"split: {name}", value) for name, value in _rows(report["split"]))
    for name, scores in report.get("descriptions", {}).items():
        if any(scores.values()):
            yield f"descriptions: {name}", scores
    totals = {"accuracy": "accuracy", "strict": "strict accuracy", "conll": "CoNLL F1"}
    totals |= {
        "selection": "anchor selection",
        "relation": "type of relation",
        "macro_f1": "mean F1",
        "brier": "Brier score",
        "calibration_error": "calibration error",
    }
    yield from ((name, report[key]) for key, name in totals.items() if key in report)
