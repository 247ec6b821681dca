"""Yu et al.'s three ways to mix auxiliary data with the main corpus, as training goes on."""

from collections.abc import Mapping

MAIN = "main"
STRATEGIES = ("concatenation", "pre-training", "annealing")
Plan = Mapping[str, str]
"""The strategy for each kind of auxiliary data."""

# Chosen by training on GUM train and testing on CODI-CRAC; `element-of`, in folds of GUM.
_DEFAULT = dict.fromkeys(["single-coref", "element-of"], "pre-training") | dict.fromkeys(
    ["cluster-mates", "coordinations", "splits"], "concatenation"
)
PLANS: dict[str, Plan] = {
    "default": _DEFAULT,
    # The best combination in their table 3.
    "paper": {"cluster-mates": "concatenation", "single-coref": "annealing"}
    | dict.fromkeys(["crowd", "element-of"], "pre-training"),
    # The default's data, mixed as the paper found best. Annealing needs no phase of its own.
    "annealed": _DEFAULT | {"single-coref": "annealing"},
    "none": {},
}


def phases(plan: Plan) -> list[Plan]:
    """Pre-training comes first, with its kinds in equal shares. The main corpus follows."""
    early = {kind: "concatenation" for kind, strategy in plan.items() if strategy == "pre-training"}
    rest = {kind: strategy for kind, strategy in plan.items() if kind not in early}
    return [phase for phase in (early, {MAIN: "concatenation"} | rest) if phase]


def shares(phase: Plan, progress: float) -> dict[str, float]:
    """How much of the training each kind of data gets, at a `progress` from 0 to 1.

    Concatenated data counts as much as the main corpus. Annealed data gives way to it in a line.

    >>> shares({"main": "concatenation", "single-coref": "annealing"}, 0.75)
    {'main': 0.75, 'single-coref': 0.25}
    """
    steady = max(progress, 1e-6) if "annealing" in phase.values() else 1.0
    weights = {kind: 1 - steady if s == "annealing" else steady for kind, s in phase.items()}
    return {kind: weight / sum(weights.values()) for kind, weight in weights.items()}
