"""The measurements, the quickest first. Each gives what the command in the docs gives."""

import json
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from accuracy import adaptation, detectors, integration, names, parser, rewriting, rules
from cost import conversation, neural, scale, speed

import antecede
from antecede import evaluate
from antecede.rebuild.steps import MEASURED_WHOLE, NON_COMMERCIAL
from antecede.resolver.rules.registry import RULES
from antecede.shipped import EVERYDAY

ROOT = Path(__file__).parents[2]
SETTINGS = ("own-trees", "raw-text", "gold-trees", "gold-mentions")
CLASSIC = ("lappin-leass", "centering", "mitkov", "sieve", "hobbs", "nearest")


@dataclass(frozen=True)
class Places:
    corpora: Path
    xrenner: str | None
    release: str | None

    def __truediv__(self, name: str) -> Path:
        return self.corpora / name


@dataclass(frozen=True)
class Step:
    measure: Callable[[Places], Any]
    trains: bool = False
    """It trains what it measures, and so outlasts the shipped resolver."""
    is_timed: bool = False
    """It runs on one thread, with nothing beside it."""


def coreference(at: Places) -> Any:
    test = at / "gum/test"
    return {setting: evaluate(test, setting=setting) for setting in SETTINGS} | {
        "dev": evaluate(at / "gum/dev"),
        "spacy": evaluate(test, parser="spacy:en_core_web_sm"),
        "errors": antecede.study("errors", test).tables | {"errors": None},
    }


def other_corpora(at: Places) -> Any:
    books = sorted((at / "litbank").iterdir())
    return {
        "ontogum": evaluate(at / "ontogum/test", style="ontonotes", match="exact"),
        "litbank": evaluate([b for b in books if any(title in b.name for title in MEASURED_WHOLE)]),
        "gap": evaluate(at / "gap/gap-validation.tsv", task="gap"),
    }


def side_by_side(at: Places, *, neural: bool) -> Any:
    """The everyday texts and their scorer lie beside the corpora."""
    folder = at.corpora.resolve().parent
    command = [sys.executable, folder / "tools/check_everyday.py", "--json", *["--neural"] * neural]
    unseen = [
        path
        for path in sorted((at / "gum").glob("*/*.conllu"))
        if path.parent.name == "test" or set(path.stem.split("_")) & {*NON_COMMERCIAL}
    ]
    measure = partial(evaluate, neural=neural)
    return {
        kind: json.loads(subprocess.check_output([*command, folder / f"everyday/{kind}.marked"]))
        for kind in ("real", "written")
    } | {
        "coreference": measure(at / "gum/test"),
        "splits": measure([path for path in unseen if path.parent.name != "dev"], task="split"),
        "winobias": measure(sorted((at / "winobias").glob("*.dev")), task="winobias"),
    }


def pronouns(at: Places) -> Any:
    return {
        name or "learned": evaluate(at / "gum/test", task="pronoun", rules=name)
        for name in (None, *CLASSIC)
    }


def shipped_detectors(at: Places) -> Any:
    tasks = ("expletive", "discourse-new")
    return {task: evaluate(at / "gum/test", task=task) for task in tasks} | {
        "pooled": evaluate([at / "gum/dev", at / "gum/test"], task="expletive"),
    }


def bridging(at: Places) -> Any:
    return {
        setting: evaluate(at / "gumbridge/test", task="bridging", setting=setting)
        for setting in ("gold-mentions", "raw-text")
    }


def stages(at: Places, **options: Any) -> Any:
    return antecede.study("stages", at / "gum/dev", **options).tables


def members(at: Places) -> Any:
    return evaluate(at / "gum", task="split", setting="gold-anaphors", folds=5)


def papers_on_gum(at: Places) -> Any:
    other = at / "codi-crac"
    return antecede.reproduce(at / "gum", test=other, auxiliary=other).tables


STEPS = {
    "parser": Step(lambda at: parser.measure(at / "gum/test"), trains=True),
    "coreference": Step(coreference),
    "other-corpora": Step(other_corpora),
    "default": Step(partial(side_by_side, neural=False)),
    "pronouns": Step(pronouns),
    "shipped-detectors": Step(shipped_detectors),
    "speakers": Step(lambda at: evaluate(at / "novels", task="speakers")),
    "names": Step(lambda at: names.measure(at / "text")),
    "bridging": Step(bridging),
    "rewriting": Step(lambda at: rewriting.measure(at / "gum/test", ROOT / "docs/rewriting.svg")),
    "adaptation": Step(lambda at: adaptation.measure(at.corpora, ROOT / "docs/own-domain.svg")),
    "integrations": Step(lambda at: integration.measure(at / "gum/test")),
    "rules": Step(lambda at: rules.measure([at / "gum/train", EVERYDAY / "train"])),
    "without-rules": Step(partial(stages, groups=[*RULES])),
    "neural": Step(partial(side_by_side, neural=True)),
    "network": Step(partial(stages, groups=["network"], neural=True)),
    "stages": Step(stages),
    "members": Step(members, trains=True),
    "detectors": Step(lambda at: detectors.measure(at.corpora), trains=True),
    "papers-on-codi": Step(lambda at: antecede.reproduce(at / "codi-crac").tables, trains=True),
    "papers-on-gum": Step(papers_on_gum, trains=True),
    "speed": Step(lambda at: speed.measure(at / "gum/test", at.xrenner, at.release), is_timed=True),
    "neural-speed": Step(lambda at: neural.measure(at / "gum/test"), is_timed=True),
    "scale": Step(lambda at: scale.measure(at / "gum/train"), is_timed=True),
    "conversation": Step(lambda at: conversation.measure(at / "gum/test"), is_timed=True),
}
