"""The `antecede` command. Each command imports what it needs, so that `--help` is instant."""

import json
import sys
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer import Argument, Option

import antecede
from antecede.arguments import (
    AsJson,
    Auxiliary,
    Corpora,
    Counts,
    From,
    Inputs,
    Integration,
    Jobs,
    ModelFolder,
    Output,
    ParserName,
    Reparse,
    Rules,
    To,
    choice,
)
from antecede.batch import Batch, find_inputs
from antecede.console import FAILED, guarded, say
from antecede.corpus.document import Document
from antecede.corpus.formats.view import printable
from antecede.corpus.reading import files_under
from antecede.corpus.writing import RESULT_WRITERS, SUFFIXES, WRITERS
from antecede.destinations import new_folder, opened
from antecede.options import MATCHES, SETTINGS, TASKS, UsageError, check_choice
from antecede.reports import as_table
from antecede.shipped import load_parser

if TYPE_CHECKING:
    from antecede.resolver.model import Model

cli = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
corpus_cli = typer.Typer(no_args_is_help=True, rich_markup_mode=None)
cli.add_typer(corpus_cli, name="corpus", help="Fetch public corpora.")
counts_cli = typer.Typer(no_args_is_help=True, rich_markup_mode=None)
cli.add_typer(counts_cli, name="counts", help="Make n-gram count tables.")


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"antecede {antecede.__version__}")
        raise typer.Exit


@cli.callback()
def _options(
    version: Annotated[
        bool, Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    """Say what each noun phrase of an English text refers to."""


@cli.command()
def resolve(
    paths: Inputs = None,
    text: Annotated[str | None, Option(help="Resolve this text instead of a file.")] = None,
    source_format: From = None,
    to: To = None,
    output: Output = None,
    model: ModelFolder = None,
    parser: ParserName = "builtin",
    reparse: Reparse = False,
    gold_mentions: Annotated[
        bool, Option("--gold-mentions", help="Use the input's mentions.")
    ] = False,
    integration: Integration = "post-filter",
    rules: Rules = None,
    jobs: Jobs = 1,
) -> None:
    """Find the mentions of each text, and what they refer to."""
    if paths and text is not None:
        raise UsageError("give either a PATH or --text, not both.")
    format = to or _format_of(output) or "view"
    inputs = find_inputs(_or_stdin(paths) if text is None else [], text, source_format)
    batch = Batch(inputs, format, RESULT_WRITERS[format], output)
    method = model, integration, rules
    _model(*method)  # A bad model is reported once, before any input is read.
    batch.run(partial(_resolve, method, parser, reparse, gold_mentions), workers=jobs)
    raise typer.Exit(FAILED if batch.failed else 0)


@cache
def _model(folder: Path | None, integration: str, rules: str | None) -> "Model":
    """Each process loads the model once."""
    from antecede.resolving import load_model

    return load_model(folder, integration, rules)


def _resolve(
    method: Any, parser: str, reparse: bool, gold_mentions: bool, document: Document
) -> Document:
    from antecede.resolving import resolve_document

    return resolve_document(
        _model(*method), document, parser, reparse=reparse, gold_mentions=gold_mentions
    )


def _or_stdin(paths: list[str] | None) -> list[str]:
    if not paths and sys.stdin.isatty():
        raise UsageError("there is nothing to read. Give a PATH, or - for standard input.")
    return paths or ["-"]


def _format_of(output: str | None) -> str | None:
    by_suffix = {suffix: format for format, suffix in reversed(SUFFIXES.items())}
    return (by_suffix | {".jsonl": "json"}).get(Path(output or "").suffix.lower())


@cli.command()
def convert(
    paths: Inputs = None, source_format: From = None, to: To = None, output: Output = None
) -> None:
    """Write files in another format, and say what that format cannot hold."""
    if (format := to or _format_of(output)) is None:
        raise UsageError(f"name the format to write with --to: {', '.join(WRITERS)}.")
    batch = Batch(
        find_inputs(_or_stdin(paths), None, source_format), format, WRITERS[format], output
    )
    batch.run(partial(_with_words, format), count_losses=True)
    if batch.lost:
        lost = ", ".join(f"{name} ({count})" for name, count in batch.lost.items())
        say(f"warning: {format} cannot hold these (in so many documents): {lost}.")
    raise typer.Exit(FAILED if batch.failed else 0)


def _with_words(format: str, document: Document) -> Document:
    """Plain text is parsed on its way to a format that needs words."""
    if document.words or format in ("json", "view") or not document.text.strip():
        return document
    return load_parser("builtin").parse(document)


@cli.command()
def train(
    paths: Corpora,
    output: Annotated[
        Path, Option("-o", "--output", metavar="DIR", help="The folder to write the model to.")
    ],
    dev: Annotated[
        list[Path] | None, Option(metavar="PATH", help="Data to tune the thresholds on.")
    ] = None,
    auxiliary: Auxiliary = None,
    counts: Counts = None,
    source_format: From = None,
    parser: ParserName = "builtin",
    reparse: Reparse = False,
    seed: Annotated[
        int, Option(min=0, max=2**31 - 1, metavar="N", help="The same seed gives the same model.")
    ] = 0,
    licence: Annotated[str, Option(help="The data's licence, for the manifest.")] = "not stated",
) -> None:
    """Train a model on annotated files."""
    from antecede.resolver.model import check_destination

    check_destination(output)
    options: dict[str, Any] = {"format": source_format, "parser": parser, "reparse": reparse}
    resolver = antecede.train(
        paths,
        dev=dev or (),
        auxiliary=auxiliary or (),
        counts=counts,
        seed=seed,
        licence=licence,
        **options,
    )
    resolver.save(output)
    say(f"Wrote the model to {output}. Use it with: antecede resolve --model {output}")


@cli.command()
def evaluate(
    paths: Corpora,
    task: Annotated[str, choice("--task", TASKS, "task", "What to measure")] = "coreference",
    setting: Annotated[
        str, choice("--setting", SETTINGS, "setting", "What the system is given")
    ] = "own-trees",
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
    parser: ParserName = "builtin",
    as_json: AsJson = False,
) -> None:
    """Resolve annotated files, and score the result against their annotation."""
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
        parser=parser,
    )
    _print(report, as_json)


@cli.command()
def score(
    key: Annotated[Path, Argument(help="The gold annotation: a file or a folder.")],
    response: Annotated[Path, Argument(help="A system's output for the same documents.")],
    match: Annotated[
        str | None,
        choice(
            "--match", MATCHES, "way to match mentions", "By default head, or exact without heads"
        ),
    ] = None,
    singletons: Annotated[
        bool, Option("--singletons", help="Count entities of one mention.")
    ] = False,
    split: Annotated[
        bool | None,
        Option(
            "--split/--no-split",
            help="Count split antecedents. By default, for CoNLL-UA with --singletons.",
        ),
    ] = None,
    source_format: From = None,
    as_json: AsJson = False,
) -> None:
    """Score a response against a key, as the official scorers do."""
    _print(
        antecede.score(
            key, response, match=match, singletons=singletons, split=split, format=source_format
        ),
        as_json,
    )


def _print(report: dict[str, Any], as_json: bool) -> None:
    with opened(None) as stream:
        stream.write(f"{json.dumps(report) if as_json else printable(as_table(report))}\n".encode())
        stream.flush()


@corpus_cli.command()
def get(
    name: Annotated[str, Argument(metavar="gum|ewt|litbank")],
    cache: Annotated[
        Path | None,
        Option(
            envvar="ANTECEDE_CACHE",
            metavar="DIR",
            help="Where corpora are kept. By default, your cache folder.",
        ),
    ] = None,
    host: Annotated[str | None, Option(metavar="URL", help="A mirror of github.com.")] = None,
) -> None:
    """Fetch a pinned version of a corpus, show its licence, and print its folder."""
    from platformdirs import user_cache_path

    from antecede.corpus.download import CORPORA, HOST, fetch

    check_choice(name, tuple(CORPORA), "known corpus")
    corpus = CORPORA[name]
    say(f"{corpus.repository} at {corpus.commit}. Licence: {corpus.licence}")
    print(fetch(name, cache or user_cache_path("antecede"), host or HOST))


@counts_cli.command()
def build(
    paths: Annotated[
        list[Path], Argument(metavar="PATH...", help="Text files or folders, of any size.")
    ],
    output: Annotated[Path, Option("-o", "--output", metavar="DIR", help="A new folder.")],
    ngrams: Annotated[
        bool, Option("--ngrams", help="The files are Web 1T or Google Books n-grams.")
    ] = False,
    compact: Annotated[
        bool, Option("--compact", help="Only it and they in 4-grams, as in NADA.")
    ] = False,
    jobs: Jobs = 1,
) -> None:
    """Count what fills the place of "it", and what follows "the" and "a"."""
    from antecede.features.count_building import build_counts

    files = [file for path in paths for file in files_under(path)]
    with new_folder(output) as folder:
        build_counts(files, folder, ngrams=ngrams, compact=compact, workers=jobs)
    say(f"Wrote the count table to {output}. Use it with: antecede train --counts {output}")


def main() -> None:
    guarded(lambda: cli(prog_name="antecede"))
