"""Turn the options for split antecedents into a way of training."""

from dataclasses import replace
from pathlib import Path

from antecede import choices
from antecede.api.files import AnyPath
from antecede.corpus.errors import check_choice, refuse
from antecede.resolver.neural import require_extra
from antecede.resolver.neural.settings import PRESETS
from antecede.resolver.training.split.datasets import KINDS
from antecede.resolver.training.split.method import Method
from antecede.resolver.training.split.strategies import PLANS, STRATEGIES, Plan

_PLANS = {"small": "annealed", "paper": "paper"}
"""By preset."""


def plan_named(text: str) -> Plan:
    """One of the plans by name, or a list such as "crowd=pre-training,single-coref=annealing"."""
    if "=" not in text:
        check_choice(text, tuple(PLANS), "named plan, nor a list of KIND=STRATEGY")
        return PLANS[text]
    plan = {}
    for item in text.split(","):
        kind, _, strategy = map(str.strip, item.partition("="))
        check_choice(kind, tuple(KINDS), "kind of auxiliary data")
        check_choice(strategy, STRATEGIES, "strategy")
        plan[kind] = strategy
    return plan


def encoder_named(encoder: AnyPath) -> str:
    """A folder is stored by its whole path, so that the model works from anywhere."""
    return str(Path(encoder).resolve() if Path(encoder).is_dir() else encoder)


def method_of(
    scorer: str | None,
    plan: str | None,
    preset: str | None,
    encoder: AnyPath | None,
    glove: AnyPath | None,
    steps: int | None,
    device: str,
) -> Method:
    check_choice(scorer or "sets", choices.SCORERS, "scorer")
    check_choice(preset or "small", choices.PRESETS, "preset")
    check_choice(device, choices.DEVICES, "device")
    settings = PRESETS[preset or "small"]
    refuse(
        {
            "this is for the torch scorer. Add --scorer neural.": scorer != "neural"
            and (preset or encoder or glove or steps),
            "training needs at least 1 step.": steps is not None and steps < 1,
        }
    )
    usual = _PLANS.get(preset or "small") if scorer == "neural" else None
    method = Method(plan_named(plan or usual or "default"), asked=bool(plan))
    if scorer != "neural":
        return method
    require_extra()
    name = encoder and encoder_named(encoder)
    settings = replace(settings, encoder=name or settings.encoder, steps=steps or settings.steps)
    if glove:
        settings = replace(settings, glove=str(Path(glove).resolve()))
    return replace(method, neural=settings, device=device)
