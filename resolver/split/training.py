"""Train the scorers of members."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import cycle

from antecede.corpus.errors import InputWarning
from antecede.resolver.evidence import gold_table
from antecede.resolver.labels import Example
from antecede.resolver.material import Material
from antecede.resolver.model import Model
from antecede.resolver.neural.settings import Settings
from antecede.resolver.split.lessons import lessons_of, with_first_pass
from antecede.resolver.split.ranker import SetScorer, train_scorer
from antecede.resolver.split.strategies import PLANS, Plan


@dataclass(frozen=True, slots=True)
class Method:
    """How the scorers of members are trained."""

    plan: Plan = field(default_factory=lambda: PLANS["default"])
    asked: bool = False
    """The user chose the plan, and so is told of a kind of data that the corpora lack."""
    most: int = 3_000
    """Anaphors of one auxiliary kind that LightGBM learns from."""
    with_sets: bool = True
    """They take most of the time, and a test of another scorer does without them."""
    neural: Settings | None = None
    """Given if the torch scorer is to be trained too."""
    device: str = "auto"


def with_scorers(
    model: Model,
    examples: Sequence[Example],
    method: Method,
    seed: int,
    materials: Sequence[Material] = (),
) -> tuple[Model, list[SetScorer]]:
    """The model with new scorers, and for each material, a scorer that has not seen it.

    They learn from gold entities, since split anaphors are too few to lose any to earlier errors.
    LightGBM also learns from the materials, whose entities are like those that it will meet.
    """
    annotated = [example for example in examples if _teaches_members(example)]
    tables = [gold_table(example, model.knowledge) for example in annotated]
    lessons = lessons_of(annotated, tables, method.plan)
    if method.asked and (absent := [kind for kind in method.plan if kind not in lessons]):
        message = f"the corpora have no data of these kinds in the plan: {', '.join(absent)}."
        warnings.warn(message, InputWarning, stacklevel=2)
    for table in tables:
        model.types.supply(table)
    scorer, by_text = train_scorer(
        with_first_pass(lessons, materials),
        method.plan,
        method.most,
        seed,
        with_sets=method.with_sets,
    )
    model = replace(model, split_ranker=scorer.ranker, split_sets=scorer.sets)
    if method.neural:
        from antecede.resolver.neural.scorer import train_neural

        neural = train_neural(lessons, method.plan, method.neural, method.device, seed)
        model = replace(model, neural=neural, scorer="neural")
    # If the full scorer judged only the documents without a split, its scores would show which.
    others = cycle(list(by_text.values()) or [scorer])
    return model, [by_text.get(m.table.text) or next(others) for m in materials]


def _teaches_members(example: Example) -> bool:
    return bool(example.gold.members if example.is_partly_labelled else example.gold.mentions)
