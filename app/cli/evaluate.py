"""The commands `train`, `evaluate` and `score`."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

import antecede
from antecede.choices import MATCHES, SETTINGS
from antecede.cli.arguments import (
    AsJson,
    Auxiliary,
    Bridging,
    Corpora,
    Counts,
    Device,
    Encoder,
    Encoding,
    Features,
    From,
    Glove,
    Integration,
    ModelFolder,
    Neural,
    ParserName,
    Plan,
    Preset,
    Reparse,
    Rules,
    Scorer,
    Seed,
    Steps,
    Style,
    Task,
    choice,
)
from antecede.cli.score_table import as_table
from antecede.console import print_result, say

Match = Annotated[
    str | None,
    choice("--match", MATCHES, "way to match mentions", "By default head, or exact without heads"),
]
Singletons = Annotated[bool, Option("--singletons", help="Count entities of one mention.")]
_SMALL_CORPUS = 100_000
"""Words."""


def train(
    paths: Corpora,
    output: Annotated[
        Path, Option("-o", "--output", metavar="DIR", help="The folder to write the model to.")
    ],
    from_model: Annotated[
        str | None,
        Option(metavar="DIR|shipped", help="Adapt this model, instead of starting from nothing."),
    ] = None,
    dev: Annotated[
        list[Path] | None, Option(metavar="PATH", help="Data to tune the thresholds on.")
    ] = None,
    auxiliary: Auxiliary = None,
    counts: Counts = None,
    source_format: From = None,
    encoding: Encoding = None,
    parser: ParserName = "builtin",
    reparse: Reparse = False,
    seed: Seed = 0,
    licence: Annotated[str, Option(help="The data's licence, for the manifest.")] = "not stated",
    scorer: Scorer = None,
    plan: Plan = None,
    preset: Preset = None,
    encoder: Encoder = None,
    glove: Glove = None,
    steps: Steps = None,
    device: Device = "auto",
    bridging: Bridging = False,
    neural: Neural = False,
    features: Features = None,
) -> None:
    """Train a model on annotated files, or adapt one to them."""
    from antecede.api.resolver import check_destination

    check_destination(output)
    options: dict[str, Any] = {"format": source_format, "parser": parser, "reparse": reparse}
    resolver = antecede.train(
        paths,
        from_model=from_model,
        dev=dev or (),
        auxiliary=auxiliary or (),
        counts=counts,
        seed=seed,
        licence=licence,
        scorer=scorer,
        plan=plan,
        preset=preset,
        encoder=encoder,
        glove=glove,
        steps=steps,
        device=device,
        bridging=bridging,
        neural=neural,
        encoding=encoding,
        **options,
    )
    resolver.save(output)
    for line in _compared(resolver.comparison or {}):
        say(line)
    if (resolver.comparison or {}).get("adapted", True):
        say(f"Wrote the model to {output}. Use it with: antecede resolve --model {output}")
    else:
        say(f"Wrote the model to {output} as it was before adapting.")


def _compared(found: dict[str, Any]) -> Iterator[str]:
    before, after, (low, high) = found["before"], found["after"], found["interval"]
    data = f"{found['documents']:,} document{'s' * (found['documents'] != 1)}"
    how = "of dev" if found["on"] == "dev" else "by cross-validation"
    change = f"{after - before:+.1f} (95% interval {low:+.1f} to {high:+.1f})"
    yield f"CoNLL F1 on {data} ({found['words']:,} words), {how}:"
    if "adapted" in found:
        yield f"  {before:.1f} before adapting, {after:.1f} after: {change}"
        return
    yield f"  {before:.1f} for the shipped model, {after:.1f} for yours: {change}"
    if found["training_words"] < _SMALL_CORPUS or after < before:
        yield (
            f"You trained on {found['training_words']:,} words. To build on what the shipped model "
            "knows, add: --from-model shipped"
        )


def evaluate(
    paths: Corpora,
    task: Task = "coreference",
    setting: Annotated[
        str | None,
        choice(
            "--setting",
            SETTINGS,
            "setting",
            "What the system is given; by default own-trees, or raw-text for a task on raw text",
        ),
    ] = None,
    model: ModelFolder = None,
    integration: Integration = "post-filter",
    rules: Rules = None,
    detector: Annotated[
        str | None,
        Option(metavar="NAME", help="Measure this detector by itself, such as evans or poesio."),
    ] = None,
    learner: Annotated[
        str | None,
        Option(metavar="NAME", help="The detector's learner, such as tree, maxent or svm."),
    ] = None,
    train: Annotated[
        list[Path] | None, Option(metavar="PATH", help="Train on this first. Repeat for several.")
    ] = None,
    folds: Annotated[
        int | None, Option(metavar="K", help="Train and test by cross-validation.")
    ] = None,
    seeds: Annotated[
        int, Option(metavar="N", help="Repeat the cross-validation, and pool the runs.")
    ] = 1,
    auxiliary: Auxiliary = None,
    counts: Counts = None,
    source_format: From = None,
    encoding: Encoding = None,
    parser: ParserName = "builtin",
    scorer: Scorer = None,
    plan: Plan = None,
    preset: Preset = None,
    encoder: Encoder = None,
    glove: Glove = None,
    steps: Steps = None,
    device: Device = "auto",
    style: Style = "gum",
    match: Match = None,
    singletons: Singletons = False,
    bridging: Bridging = False,
    neural: Neural = False,
    features: Features = None,
    as_json: AsJson = False,
) -> None:
    """Resolve annotated files, and score the result."""
    report = antecede.evaluate(
        paths,
        task=task,
        setting=setting,
        model=model,
        integration=integration,
        rules=rules,
        detector=detector,
        learner=learner,
        train=train or (),
        folds=folds,
        seeds=seeds,
        auxiliary=auxiliary or (),
        counts=counts,
        format=source_format,
        encoding=encoding,
        parser=parser,
        scorer=scorer,
        plan=plan,
        preset=preset,
        encoder=encoder,
        glove=glove,
        steps=steps,
        device=device,
        style=style,
        match=match,
        singletons=singletons,
        bridging=bridging,
        neural=neural,
    )
    _print(report, as_json)


def score(
    key: Annotated[Path, Argument(help="The gold annotation: a file or a folder.")],
    response: Annotated[Path, Argument(help="A system's output for the same documents.")],
    match: Match = None,
    singletons: Singletons = False,
    split: Annotated[
        bool | None,
        Option(
            "--split/--no-split",
            help="Count split antecedents. By default, for CoNLL-UA with --singletons.",
        ),
    ] = None,
    source_format: From = None,
    encoding: Encoding = None,
    as_json: AsJson = False,
) -> None:
    """Score a response against a key, as the official scorers do."""
    report = antecede.score(
        key,
        response,
        match=match,
        singletons=singletons,
        split=split,
        format=source_format,
        encoding=encoding,
    )
    _print(report, as_json)


def _print(report: dict[str, Any], as_json: bool) -> None:
    print_result(json.dumps(report) if as_json else as_table(report))
