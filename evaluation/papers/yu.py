"""Tables 1 to 4 of Yu, Moosavi, Paun and Poesio 2020, with gold anaphors."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from tqdm import tqdm

from antecede.corpus.errors import InputError
from antecede.evaluation import tasks
from antecede.evaluation.folds import folds_of
from antecede.evaluation.scoring import Report
from antecede.evaluation.studies.findings import Findings, Row, Table
from antecede.evaluation.studies.runs import Design
from antecede.resolver.evidence import gold_table
from antecede.resolver.labels import Example
from antecede.resolver.model import Model
from antecede.resolver.pipeline import resolve_gold_anaphors
from antecede.resolver.split.baselines import BASELINES
from antecede.resolver.split.lessons import lessons_of
from antecede.resolver.split.strategies import MAIN, STRATEGIES, Plan
from antecede.resolver.split.training import Method, with_scorers
from antecede.resolver.training import main_corpus, train_types

_NONE = "no auxiliary data"
# Our name for each kind of data; the paper's documents and anaphors.
_SIZES = {
    MAIN: (301, 697),
    "splits": (165, 507),
    "crowd": (467, 6_262),
    "element-of": (213, 1_059),
    "single-coref": (462, 30_372),
    "coordinations": (None, None),
}
# Lenient F1 on dev, in the order of `STRATEGIES`.
_STRATEGIES = {
    _NONE: (58.2, 58.2, 58.2),
    "splits": (59.8, 59.0, 59.0),
    "crowd": (61.2, 62.9, 62.6),
    "element-of": (59.2, 64.3, 61.1),
    "single-coref": (67.6, 66.5, 69.5),
}
_COMBINATIONS = (
    ("crowd", "single-coref"),
    ("element-of", "single-coref"),
    ("crowd", "element-of", "single-coref"),
)
# Lenient F1 and strict accuracy on test.
_TEST = {
    "recent-2": (20.6, 3.6),
    "recent-3": (27.1, 0.9),
    "recent-4": (28.9, 0.0),
    "recent-5": (28.2, 0.0),
    "random": (15.7, 0.0),
    _NONE: (58.6, 22.7),
    "splits": (61.8, 30.9),
    "crowd": (65.7, 31.8),
    "element-of": (64.8, 34.5),
    "single-coref": (69.6, 42.7),
    "crowd + single-coref": (68.9, 40.9),
    "element-of + single-coref": (68.4, 39.1),
    "crowd + element-of + single-coref": (70.0, 43.6),
}
_BY_SIZE = {"2": ((60.1, 33.1), (69.5, 44.0)), "3+": ((52.1, 6.1), (65.3, 21.2))}
_BY_AMOUNT = {
    1_000: (60.1, 28.8),
    6_000: (63.3, 32.5),
    10_000: (65.9, 40.0),
    20_000: (67.0, 46.3),
    30_000: (69.5, 46.3),
}


def arrau_split(examples: Sequence[Example]) -> tuple[list[Example], list[Example], list[Example]]:
    """Of every ten documents that have a split anaphor, seven train, one is dev and two test.

    The documents that have none are training data, of the auxiliary kinds.
    """
    marked = [e for e in examples if any(m.status == "split" for m in e.gold.mentions)]
    dev, test = marked[7::10], [e for n, e in enumerate(marked) if n % 10 > 7]
    held_out = {id(example) for example in dev + test}
    return [example for example in examples if id(example) not in held_out], dev, test


class _Runs:
    """Trains each plan once. Without ARRAU's split, the folds serve as both dev and test."""

    def __init__(
        self, examples: Sequence[Example], model: Model, method: Method, design: Design
    ) -> None:
        self.method, self.seed = replace(method, with_sets=False), design.seed
        main = main_corpus(examples)
        others = [example for example in examples if example.auxiliary]
        self.is_arrau = all(example.gold.format == "mmax2" for example in main)
        if self.is_arrau:
            seen, dev, test = arrau_split(main)
            parts = [(seen + others, dev, test)]
        else:
            folds = (
                (seen, [main[n] for n in tested])
                for seen, tested in folds_of(main, others, design.folds, design.seed)
            )
            parts = [(seen, tested, tested) for seen, tested in folds]
        if sum(bool(e.gold.members) for e in main) < (10 if self.is_arrau else design.folds):
            raise InputError(
                "too few of these documents have split antecedents. Give more documents."
            )
        self.parts = [
            (replace(model, types=train_types(main_corpus(p[0]), model.knowledge)), *p)
            for p in parts
        ]
        self._reports: dict[str, dict[str, Report]] = {}

    def reports(
        self, plan: Plan, *, scorer: str = "", most: int | None = None
    ) -> dict[str, Report]:
        """On "dev" and on "test"."""
        method = replace(
            self.method,
            plan={"cluster-mates": "concatenation", **plan},
            most=most or self.method.most,
        )
        if (key := f"{method}{scorer}") not in self._reports:
            pairs: dict[str, list[Any]] = {"dev": [], "test": []}
            for model, seen, dev, test in tqdm(
                self.parts, scorer or ", ".join(plan), unit="fold", leave=False, disable=None
            ):
                trained = model if scorer else with_scorers(model, seen, method, self.seed)[0]
                chosen = replace(trained, scorer=scorer or ("neural" if method.neural else "pairs"))
                for name, tested in (("dev", dev), ("test", test)):
                    pairs[name] += [
                        (e.gold, resolve_gold_anaphors(chosen, e)) for e in tested if e.gold.members
                    ]
            self._reports[key] = {name: tasks.split(own) for name, own in pairs.items()}
        return self._reports[key]


def _figures(report: Report, published: Sequence[float] = ()) -> Row:
    ours = {"lenient F1": report["lenient"]["f1"], "strict": report["strict"]}
    return ours | dict(zip(["published lenient F1", "published strict"], published, strict=False))


def tables(
    examples: Sequence[Example], model: Model, method: Method, design: Design, corpus: str
) -> Findings:
    runs = _Runs(examples, model, method, design)
    annotated = [example for example in examples if example.gold.mentions]
    lessons = lessons_of(
        annotated,
        [gold_table(e, model.knowledge) for e in annotated],
        dict.fromkeys([*_SIZES][1:], ""),
    )
    amounts = {kind: sum(len(q.anaphors) for q in own) for kind, own in lessons.items()}
    kinds = [kind for kind in _SIZES if kind in lessons and kind != MAIN]
    sizes: list[Row] = [
        {"data": kind, "documents": len(lessons.get(kind, [])), "anaphors": amounts.get(kind, 0)}
        | {"published documents": documents, "published anaphors": anaphors}
        for kind, (documents, anaphors) in _SIZES.items()
    ]
    strategies: list[Row] = []
    best: dict[str, str] = {}
    for kind in (_NONE, *kinds):
        found = {
            s: runs.reports({} if kind == _NONE else {kind: s})["dev"]["lenient"]["f1"]
            for s in STRATEGIES
        }
        best[kind] = max(found, key=found.__getitem__)
        published = zip(STRATEGIES, _STRATEGIES.get(kind, ()), strict=False)
        strategies.append(
            {"data": kind} | found | {f"published {s}": value for s, value in published}
        )
    plans: dict[str, Plan] = {_NONE: {}} | {kind: {kind: best[kind]} for kind in kinds}
    for combination in (c for c in _COMBINATIONS if set(c) <= set(kinds)):
        plans[" + ".join(combination)] = dict.fromkeys(combination, "pre-training") | {
            "single-coref": "annealing"
        }
    results = {name: runs.reports({}, scorer=name) for name in BASELINES} | {
        name: runs.reports(plan) for name, plan in plans.items()
    }
    systems: list[Row] = [
        {
            "system": name,
            "recall": own["test"]["lenient"]["recall"],
            "precision": own["test"]["lenient"]["precision"],
        }
        | _figures(own["test"])
        | {
            "lenient F1_low": own["test"]["interval"][0],
            "lenient F1_high": own["test"]["interval"][1],
        }
        | _figures(own["test"], _TEST.get(name, ()))
        for name, own in results.items()
    ]
    winner = max(plans, key=lambda name: results[name]["dev"]["lenient"]["f1"])
    by_size: list[Row] = [
        {
            "antecedents": size,
            "system": name,
            "anaphors": results[name]["test"]["by_size"][size]["anaphors"],
        }
        | _figures(results[name]["test"]["by_size"][size], figures)
        for size, published_figures in _BY_SIZE.items()
        for name, figures in dict(zip((_NONE, winner), published_figures, strict=True)).items()
    ]
    by_amount: list[Row] = []
    for most, figures in _BY_AMOUNT.items() if "single-coref" in kinds else ():
        report = runs.reports({"single-coref": best["single-coref"]}, most=most)["dev"]
        by_amount.append({"at most": most} | _figures(report, figures))
        if most >= amounts["single-coref"]:
            break
    how = (
        "split 7/1/2"
        if runs.is_arrau
        else f"{design.folds} folds as both dev and test, which flatters the best strategy"
    )
    scorer = "the torch scorer" if method.neural else "LightGBM with pairwise decoding"
    note = (
        f"Ours: {corpus}, {how}; {scorer}. Published: ARRAU and Phrase Detectives, with a neural "
        "scorer."
    )
    return {
        "yu-1": Table(
            "Yu et al. 2020, table 1: the data",
            sizes,
            f"Ours: {corpus}. Published: ARRAU and Phrase Detectives.",
        ),
        "yu-2": Table("Yu et al. 2020, table 2: lenient F1 by strategy", strategies, note),
        "yu-3": Table("Yu et al. 2020, table 3: systems and baselines", systems, note),
        "yu-4a": Table("Yu et al. 2020, table 4a: by number of antecedents", by_size, note),
        "yu-4b": Table(
            "Yu et al. 2020, table 4b: by amount of single-antecedent data", by_amount, note
        ),
    }
