"""Take a group of features from every stage at once, or a rule, and measure the final output."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from time import process_time

import numpy as np
from tqdm import tqdm

from antecede.classifiers.boosting.learner import leaving_out
from antecede.corpus.collector import collector_paused
from antecede.corpus.errors import InputError, check_choice
from antecede.evaluation.metrics.bootstrap import f1
from antecede.evaluation.studies.findings import Chart, Findings, Row, Table
from antecede.evaluation.studies.significance import difference_columns
from antecede.evaluation.studies.stages.groups import (
    NETWORK,
    TYPE_CLUES,
    Group,
    groups_of,
    shuffled,
    timed,
)
from antecede.evaluation.studies.stages.shares import shares
from antecede.evaluation.tasks import bridging, tallies
from antecede.evaluation.tasks.measures import require_annotation
from antecede.evaluation.tasks.tallies import Tally
from antecede.features.registry import FEATURES
from antecede.resolver.model import STAGES, Model
from antecede.resolver.options import Options
from antecede.resolver.pipeline import Resolution
from antecede.resolver.resolving import finished, resolutions_of
from antecede.resolver.rules.registry import RULES
from antecede.resolver.training.data.labels import Example

OF_ONE_OUTPUT = ("coreference", "pronoun", "rewrite", "expletive", "discourse-new", "split")
"""One run of the resolver answers all of these."""
_MEASURES = tallies.MEASURES | {"bridging": "F1 with both right"}
_AT_ONCE = 30
"""Documents. Values are shuffled among all of their mentions."""


def effects(
    task: str,
    examples: Sequence[Example],
    model: Model,
    *,
    chosen: Sequence[str] = (),
    retrain: Callable[[], Model] | None = None,
    seed: int = 0,
) -> Findings:
    """A table for each task. With `retrain`, a group is left out of training, and not shuffled."""
    tasks = [task] + [
        own for own in OF_ONE_OUTPUT[1:] if task == "coreference" and _has(own, examples)
    ]
    if task == "bridging" and not any(example.gold.bridges for example in examples):
        raise InputError("these files have no bridging to study. Give a corpus that has.")
    declared = [*dict.fromkeys(own.group for own in FEATURES.values()), *RULES]
    for name in chosen:  # Before any training.
        check_choice(name, declared, "group or rule")
    options, model = Options(bridging=task == "bridging"), retrain() if retrain else model
    groups = groups_of(model, _stages_behind(task))
    if retrain:  # The guesser of types has no other feature.
        groups.pop(TYPE_CLUES, None)
    units = [*groups, *(RULES if task != "bridging" else ())]
    for name in chosen:
        check_choice(name, units, "group of this model's features, nor a rule")

    def measured(own: Model, without: Sequence[str] = ()) -> dict[str, Tally]:
        found = _resolved(own, examples, replace(options, without_rules=frozenset(without)))
        return {name: _tallies(name, examples, found) for name in tasks}

    def without(name: str) -> dict[str, Tally]:
        if name in RULES:
            return measured(model, [name])
        if name == NETWORK:
            return measured(model.without_network())
        if not retrain:
            return measured(shuffled(model, name, seed))
        with leaving_out(groups[name].features):
            return measured(retrain())

    whole, costs = measured(model), _costs(model, examples, options, groups)
    lessened = {
        n: without(n) for n in tqdm(chosen or units, "taking out", leave=False, disable=None)
    }
    how = "left out of the training of" if retrain else "shuffled for"
    findings = {}
    for own in tasks:
        rows = [
            {"name": name, "level": "rule" if name in RULES else "group"}
            | difference_columns("change", found[own], whole[own], seed)
            | {"cpu_share": costs.get(name), "description": _description(name, groups)}
            for name, found in lessened.items()
        ]
        findings["stages" if own == task else own] = _table(own, rows, whole[own], how)
    if task == "coreference":
        findings["shares"] = shares(model, [example.parsed for example in examples], seed)
    return findings


def _has(task: str, examples: Sequence[Example]) -> bool:
    try:
        require_annotation(task, examples)
    except InputError:
        return False
    return True


def _stages_behind(task: str) -> list[str]:
    """Neither a link's score nor a bridge's type has a part in any of the measures."""
    idle = ("second_pass_with_detectors", "link_score", "bridge_type")
    return [s for s in STAGES if s not in idle and s.startswith("bridge") == (task == "bridging")]


@collector_paused()
def _resolved(model: Model, examples: Sequence[Example], options: Options) -> list[Resolution]:
    size = 1 if options.bridging else _AT_ONCE  # Bridges are judged in a document's own table.
    batches = ([e.parsed for e in examples[n : n + size]] for n in range(0, len(examples), size))
    return [found for batch in batches for found in resolutions_of(model, batch, options)]


def _tallies(task: str, examples: Sequence[Example], found: Sequence[Resolution]) -> Tally:
    if task != "bridging":
        pairs = zip(examples, found, strict=True)
        documents = [finished(example.parsed, own.seen, own.options) for example, own in pairs]
        return tallies.of_responses(task, examples, documents)
    return np.array(
        [
            tallies.of_counts(bridging.full(bridging.judged(e.gold, own), own.model.thresholds))
            for e, own in zip(examples, found, strict=True)
        ]
    )


def _costs(
    model: Model, examples: Sequence[Example], options: Options, groups: dict[str, Group]
) -> dict[str, float]:
    """Percentages of the CPU time from trees to results, where that can be told apart."""
    start, found = process_time(), _resolved(model, examples, options)
    whole, seconds = process_time() - start, defaultdict[str | None, float](float)
    _resolved(timed(model, seconds), examples, options)
    partitions = (own.partition for own in found)
    for context in {own.table: own.context for own in partitions}.values():  # One for each batch.
        for rule in RULES.values():
            start = process_time()
            list(rule.function(context))
            seconds[rule.name] += process_time() - start
    apart = [
        name
        for name, group in groups.items()
        if 2 * sum(FEATURES[own].function is not None for own in group.features)
        > len(group.features)
    ]
    return {name: 100 * seconds[name] / max(whole, 1e-9) for name in (*apart, *RULES)}


def _description(name: str, groups: dict[str, Group]) -> str:
    if name in RULES:
        return RULES[name].description
    if name == NETWORK:
        return "What the encoder knows and the features do not. It is taken out, not shuffled."
    return f"Seen by: {', '.join(groups[name].learners)}."


def _table(task: str, rows: list[Row], whole: Tally, how: str) -> Table:
    measure = _MEASURES.get(task, "F1")
    note = (
        f"With everything, {measure} is {f1(whole.sum(axis=0)):.1f}. A group is {how} every "
        "learner at once, and a rule is switched off. Intervals are 95%, over resampled documents. "
        "cpu share is the percentage of the time from trees to results. It is blank for a group "
        "that its stage computes along with its other work."
    )
    charts = [
        Chart(f"{task}-{level}s", "name", "change", f"change in {measure}", {"level": level})
        for level in dict.fromkeys(row["level"] for row in rows)
    ]
    rows.sort(key=lambda row: (row["level"], row["change"]))
    return Table(f"Through the stages: {task}", rows, note, charts)
