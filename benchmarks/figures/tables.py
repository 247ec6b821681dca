"""The tables of docs/results.md and docs/findings.md, from the steps' results."""

from typing import Any

from figures.pages import Rows, Tables, interval_of, main_figure
from figures.steps import CLASSIC, SETTINGS
from figures.store import Store, checksum_of_models

TABLES = Tables()
table = TABLES.add
_MOST_USED = 10


@table
def measured_on(found: Store) -> Rows:
    return [{"the models' checksum": f"`{checksum_of_models()}`"} | found["speed"]["processor"]]


@table
def frequent_names(found: Store) -> Rows:
    return found["names"]


@table
def parser(found: Store) -> Rows:
    return found["parser"]


@table
def coreference(found: Store) -> Rows:
    names = {setting: f"`{setting}`" for setting in SETTINGS} | {
        "spacy": "`own-trees` with `--parser spacy:en_core_web_sm`",
        "dev": "`own-trees` on dev",
    }
    return [
        {
            "setting": name,
            "CoNLL F1": main_figure(report := found["coreference"][key], "conll"),
            "calibration error of `link_score`": report["calibration_error"],
        }
        for key, name in names.items()
    ]


@table
def kinds(found: Store) -> Rows:
    rows = sorted(found["coreference"]["errors"]["by-kind"], key=lambda row: row["error_rate"])
    return [
        {
            "kind of mention": row["kind"],
            "links": row["judged"],
            "in error": round(row["error_rate"]),
        }
        for row in rows
    ]


@table
def benchmarks(found: Store) -> Rows:
    """docs/results.md gives the published figures' sources."""
    own = found["other-corpora"]
    gap = own["gap"]
    rows = [
        (
            "GUM test",
            "CoNLL F1",
            main_figure(found["coreference"]["own-trees"], "conll"),
            "xrenner's rules 56.3, and its classifier 59.0 (measured here, with gold trees)",
        ),
        (
            "OntoGUM test",
            "CoNLL F1, exact match",
            main_figure(own["ontogum"], "conll"),
            "*dcoref 39.7; SpanBERT 64.6*",
        ),
        (
            "LitBank, 3 openings",
            "CoNLL F1",
            main_figure(own["litbank"], "conll"),
            "*Maverick 78.0*",
        ),
        ("GAP validation", "F1", main_figure(gap, "f1"), "*parallelism 66.9*"),
        (
            "",
            "masculine; feminine",
            tuple(side["f1"] for side in gap["by_gender"].values()),
            "*69.4; 64.4*",
        ),
    ]
    headings = "corpus", "measure", "Antecede", "others; *published* figures in italics"
    return [dict(zip(headings, row, strict=True)) for row in rows]


@table
def pronouns(found: Store) -> Rows:
    conll = {row["resolver"]: row["CoNLL F1"] for row in found["integrations"]}
    return [
        {
            "resolver": f"`{name}`" if name in CLASSIC else name,
            "all": main_figure(report, "accuracy"),
        }
        | {f"*{word}*": round(value) for word, value in report["by_pronoun"].items()}
        | {"CoNLL F1": conll.get(f"`--rules {name}`", "[above](#coreference)")}
        for name, report in found["pronouns"].items()
    ]


@table
def speakers(found: Store) -> Rows:
    whole = found["speakers"]
    return [
        {
            "book": name,
            "quotations with an *I*": own["quotations"],
            "its speaker is right": own["accuracy"],
            "names: B-cubed precision; recall": (own["names"]["precision"], own["names"]["recall"]),
        }
        for name, own in (whole["by_novel"] | {"all": whole}).items()
    ]


@table
def bridging(found: Store) -> Rows:
    return [
        {
            "setting": f"`{setting}`",
            "anchor selection": own["selection"],
            "recognition, F1": own["recognition"]["f1"],
            "both right, F1": main_figure(own, "full", "f1"),
            "by default: precision; recall": _precision_and_recall(own["default"]["full"]),
        }
        for setting, own in found["bridging"].items()
    ]


def _precision_and_recall(report: Any) -> tuple[float, float]:
    return report["precision"], report["recall"]


@table
def rules(found: Store) -> Rows:
    changes = {row["name"]: row["change"] for row in found["without-rules"]["stages"]}
    return [
        row
        | {
            "rule": f"`{row['rule']}`",
            "dev's CoNLL F1 without it": f"{round(changes[row['rule']], 2) + 0:+.2f}",
        }
        for row in sorted(found["rules"], key=lambda row: -row["uses"])
    ]


@table
def rewriting(found: Store) -> Rows:
    return [
        {
            "score": name,
            "default confidence": f"{own['confidence']:.2f}",
            "precision": main_figure(own, "precision"),
            "coverage": own["coverage"],
        }
        for name, own in found["rewriting"].items()
    ] + [
        {
            "score": f"`--descriptions`, in {added['replacements']} more replacements",
            "default confidence": f"{own['confidence']:.2f}",
            "precision": added["precision"],
            "coverage": added["coverage"],
        }
        for own in [found["rewriting"]["learned"]]
        for added in [own["descriptions"]]
    ]


@table
def integrations(found: Store) -> Rows:
    classic = [f"`--rules {name}`" for name in CLASSIC]
    return [row for row in found["integrations"] if row["resolver"] not in classic]


@table
def shipped_detectors(found: Store) -> Rows:
    names = {
        "pooled": "`expletive`, dev and test",
        "expletive": "`expletive`, test",
        "discourse-new": "`discourse-new`, test",
    }
    return [
        {
            "task": name,
            "instances": f"{own['positives']:,} of {own['instances']:,}",
            "F1": main_figure(own, "f1"),
            "accuracy": own["accuracy"],
            "Brier score": own["brier"],
            "calibration error": own["calibration_error"],
        }
        for step, name in names.items()
        for own in [found["shipped-detectors"][step]]
    ]


@table
def detectors(found: Store) -> Rows:
    return [
        {"task": f"`{task}`" * (not place), "detector": name, "F1": report["f1"]}
        for task, reports in found["detectors"].items()
        for place, (name, report) in enumerate(reports.items())
        if "classes" not in report
    ]


@table
def classes(found: Store) -> Rows:
    return [
        {
            "task": f"`{task}`",
            "F1 of each class": ", ".join(
                f"`{label}` {own['f1']:.0f}" for label, own in report["classes"].items()
            ),
        }
        for task, reports in found["detectors"].items()
        for report in reports.values()
        if "classes" in report
    ]


@table
def members(found: Store) -> Rows:
    own = found["members"]
    by_size = tuple(size["lenient"]["f1"] for size in own["by_size"].values())
    return [
        {
            "lenient F1": main_figure(own, "lenient", "f1"),
            "precision; recall": _precision_and_recall(own["lenient"]),
            "strict": own["strict"],
            "lenient F1: two members; more": by_size,
        }
    ]


@table
def release_speed(found: Store) -> Rows:
    return found["speed"]["release"]


@table
def raw_speed(found: Store) -> Rows:
    return found["speed"]["raw"]


@table
def cold_start(found: Store) -> Rows:
    return found["speed"]["cold"]


@table
def parsed_speed(found: Store) -> Rows:
    return found["speed"]["parsed"]


@table
def scale(found: Store) -> Rows:
    return [*found["scale"], *found["conversation"]]


@table
def groups(found: Store) -> Rows:
    """A change is shown where its interval leaves out zero."""
    tasks = ("stages", "pronoun", "rewrite", "expletive", "discourse-new")
    by_name = {task: {row["name"]: row for row in found["stages"][task]} for task in tasks}
    rows = []
    for name, row in by_name["stages"].items():
        sure = {
            task: own["change"]
            for task in tasks[1:]
            if (own := by_name[task][name])["change_high"] < 0 or own["change_low"] > 0
        }
        if row["level"] == "group" and (
            sure or row["change_high"] < 0 or (row["cpu_share"] or 0) >= 1
        ):
            shown = {
                "group": f"`{name}`",
                "CPU share": row["cpu_share"],
                "coreference": interval_of(row),
            }
            rows.append(shown | {task: sure.get(task) for task in tasks[1:]})
    return rows


@table
def shares(found: Store) -> Rows:
    return [
        {"feature": f"`{row['name']}`", "SHAP": f"{row['shap']:.2f}", "is": row["description"]}
        for row in found["stages"]["shares"][:_MOST_USED]
    ]


@table
def adaptation(found: Store) -> Rows:
    return [
        {"corpus": name, "corrected words": words, "CoNLL F1": score}
        for name, rows in found["adaptation"]["curves"].items()
        for words, score in rows
    ]


@table
def adaptation_costs(found: Store) -> Rows:
    trials = found["adaptation"]["genres"]
    return [
        {
            "trials on GUM's genres": len(trials),
            "in which the model was changed": sum(own["adapted"] for own in trials),
            "the worst change in CoNLL F1": min(own["change"] for own in trials),
            "CPU time, in times that of resolving": found["adaptation"]["times"],
        }
    ]
