"""Train the scorers of members."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import cycle

from antecede.corpus.errors import InputError, InputWarning
from antecede.resolver.model import Model
from antecede.resolver.neural.settings import FineTuning, Settings
from antecede.resolver.split.detection import WORTH_A_READING
from antecede.resolver.split.scorers import SetScorer, train_scorer
from antecede.resolver.stages.detection import gold_table
from antecede.resolver.training.held_out import Material
from antecede.resolver.training.labels import Example
from antecede.resolver.training.split.datasets import lessons_of, with_first_pass
from antecede.resolver.training.split.strategies import MAIN, PLANS, Plan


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
    neural: Settings | FineTuning | None = None
    """Given if the torch scorer is to be trained too."""
    device: str = "auto"

    @property
    def is_fine_tuned(self) -> bool:
        return isinstance(self.neural, FineTuning)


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
    ranker, sets, by_text = train_scorer(
        with_first_pass(lessons, materials),
        method.plan,
        method.most,
        seed,
        with_sets=method.with_sets,
    )
    model = replace(model, split_ranker=ranker, split_sets=sets)
    if method.neural and MAIN not in lessons:
        raise InputError(
            "the torch scorer needs split antecedents to learn from. Give a corpus that marks them."
        )
    if isinstance(method.neural, Settings):
        from antecede.resolver.neural.scorer import train_neural

        neural = train_neural(lessons, method.plan, method.neural, method.device, seed)
        model = replace(model, neural=neural, scorer="neural")
    # If the full scorer judged only the documents without a split, its scores would show which.
    others = cycle(list(by_text.values()) or [model.set_scorer])
    return model, [by_text.get(m.table.text) or next(others) for m in materials]


def with_reader(
    model: Model,
    examples: Sequence[Example],
    method: Method,
    seed: int,
    materials: Sequence[Material] = (),
) -> Model:
    """The model with a fine-tuned reader, if the method has one.

    Besides the marked plurals, it learns from those that the detector would ask it about.
    """
    if not isinstance(settings := method.neural, FineTuning):
        return model
    from antecede.resolver.neural.fine_tuned import rows_to_read, train_fine_tuned

    detector, doubted = replace(model.split_detectors, least=WORTH_A_READING), {}
    for material in (m for m in materials if not m.example.auxiliary):
        rows = rows_to_read(detector.probabilities(material.table, model.set_scorer))
        doubted[material.example] = {
            material.table.mentions[row].position: material.twins[row] for row in rows
        }
    taught = [(e, doubted.get(e, {})) for e in examples if e.gold.mentions]
    tuned = train_fine_tuned(taught, settings, method.device, seed)
    thresholds = replace(model.thresholds, split=settings.threshold)
    return replace(model, neural=tuned, scorer="neural", thresholds=thresholds)


def _teaches_members(example: Example) -> bool:
    return bool(example.gold.members if example.is_partly_labelled else example.gold.mentions)
