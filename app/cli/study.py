"""The commands `study`, `features` and `reproduce`."""

import json
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import antecede
from antecede.batch.destinations import file_for, opened
from antecede.choices import INTEGRATIONS, PAPERS, STUDIES
from antecede.cli.arguments import (
    AsJson,
    Auxiliary,
    Corpora,
    Device,
    Encoding,
    Features,
    From,
    ModelFolder,
    Neural,
    Output,
    ParserName,
    Preset,
    Scorer,
    Seed,
    Steps,
    Task,
    choice,
)
from antecede.console import print_result, say
from antecede.corpus.errors import refuse

Trees = Annotated[
    str, choice("--setting", ("own-trees", "gold-trees"), "setting for a study", "The trees")
]
Folds = Annotated[int, Option(min=2, metavar="K", help="Folds of cross-validation, by document.")]
Threads = Annotated[
    int | None,
    Option(
        "-j", "--jobs", min=1, metavar="N", help="Folds at once. By default, one for each core."
    ),
]
_LIST = "Repeat it, or separate them with commas."


def _listed(values: list[str] | None) -> list[str]:
    return [item.strip() for value in values or [] for item in value.split(",")]


def study(
    kind: Annotated[str, Argument(metavar="KIND", help=f"{', '.join(STUDIES)}.")],
    paths: Corpora,
    output: Annotated[
        Path,
        Option(
            "-o", "--output", metavar="DIR", help="The folder for the tables, figures and report."
        ),
    ],
    task: Task = "coreference",
    setting: Trees = "own-trees",
    folds: Folds = 5,
    seed: Seed = 0,
    auxiliary: Auxiliary = None,
    learners: Annotated[
        list[str] | None,
        Option(
            "--learners",
            "--learner",
            metavar="NAME",
            help=f"Learners to compare, or for the split task scorers. {_LIST}",
        ),
    ] = None,
    feature_sets: Annotated[
        list[str] | None,
        Option(
            "--feature-sets",
            "--feature-set",
            metavar="SET",
            help=f"Sets to compare, such as all, form+syntax or all~length. {_LIST}",
        ),
    ] = None,
    integrations: Annotated[
        list[str] | None,
        Option(
            "--integrations",
            "--integration",
            metavar="NAME",
            help=f"Integrations to compare: {', '.join(INTEGRATIONS)}. {_LIST}",
        ),
    ] = None,
    responses: Annotated[
        list[Path] | None,
        Option(
            "--response",
            metavar="PATH",
            help="A system's output, to compare or to list the errors of. Repeat for several.",
        ),
    ] = None,
    groups: Annotated[
        list[str] | None,
        Option(metavar="NAME", help=f"For stages: only these groups and rules. {_LIST}"),
    ] = None,
    train: Annotated[
        list[Path] | None,
        Option(metavar="PATH", help="For stages: train on this, without each group in turn."),
    ] = None,
    model: ModelFolder = None,
    neural: Neural = False,
    source_format: From = None,
    encoding: Encoding = None,
    parser: ParserName = "builtin",
    features: Features = None,
    jobs: Threads = None,
) -> None:
    """Measure which features matter, and write a report."""
    from antecede.api.findings.folder import check_destination

    check_destination(output, kind)
    found = antecede.study(
        kind,
        paths,
        task=task,
        setting=setting,
        folds=folds,
        seed=seed,
        auxiliary=auxiliary or (),
        learners=_listed(learners),
        feature_sets=_listed(feature_sets),
        integrations=_listed(integrations),
        responses=responses or (),
        groups=_listed(groups),
        train=train or (),
        model=model,
        neural=neural,
        format=source_format,
        encoding=encoding,
        parser=parser,
        jobs=jobs,
    )
    found.save(output)
    print_result(str(found))
    say(
        f"Wrote {output / f'{kind}.csv'}, with its table and figures. Open {output / 'report.html'}"
    )


def features(
    paths: Annotated[
        list[Path] | None,
        Argument(metavar="PATH", help="Annotated files, to export their matrix."),
    ] = None,
    task: Task = "coreference",
    output: Output = None,
    setting: Trees = "own-trees",
    model: ModelFolder = None,
    source_format: From = None,
    encoding: Encoding = None,
    parser: ParserName = "builtin",
    features: Features = None,
    as_json: AsJson = False,
) -> None:
    """List the features, or export their values. With a PATH, it writes CSV or -o FILE.npz."""
    from antecede.api.features import catalogue_page, write_csv

    refuse({"a matrix is written as CSV or .npz. Leave out --json.": paths and as_json})
    target = file_for(output, [*(paths or []), *(features or [])])
    if not paths:
        listing = f"{json.dumps(antecede.catalogue())}\n" if as_json else catalogue_page()
        with opened(target) as file:
            file.write(listing.encode())
        return
    matrix = antecede.feature_matrix(
        paths,
        task,
        setting=setting,
        model=model,
        format=source_format,
        encoding=encoding,
        parser=parser,
    )
    if target:
        matrix.save(target)
    else:
        with opened(None) as stream:
            write_csv(matrix, stream)


def reproduce(
    paths: Corpora,
    papers: Annotated[
        list[str] | None,
        Option("--paper", metavar="NAME", help=f"Only these: {', '.join(PAPERS)}. {_LIST}"),
    ] = None,
    test: Annotated[
        list[Path] | None,
        Option(metavar="PATH", help="Another corpus, for Kabadjov's second experiment."),
    ] = None,
    auxiliary: Auxiliary = None,
    output: Annotated[
        Path | None,
        Option("-o", "--output", metavar="DIR", help="Also write tables and a report here."),
    ] = None,
    folds: Annotated[
        int | None, Option(min=2, metavar="K", help="By default 10 for Kabadjov, and else 5.")
    ] = None,
    seed: Seed = 0,
    scorer: Scorer = None,
    preset: Preset = None,
    steps: Steps = None,
    device: Device = "auto",
    model: ModelFolder = None,
    source_format: From = None,
    encoding: Encoding = None,
    parser: ParserName = "builtin",
    jobs: Threads = None,
) -> None:
    """Run the papers' experiments, and print their figures too."""
    from antecede.api.findings.folder import check_destination

    if output:
        check_destination(output, "reproduce")
    found = antecede.reproduce(
        paths,
        papers=_listed(papers),
        test=test or (),
        auxiliary=auxiliary or (),
        folds=folds,
        seed=seed,
        scorer=scorer,
        preset=preset,
        steps=steps,
        device=device,
        model=model,
        format=source_format,
        encoding=encoding,
        parser=parser,
        jobs=jobs,
    )
    if output:
        found.save(output)
    print_result(str(found))
