"""The `antecede` command. Each command imports what it needs, so that `--help` is instant."""

import json
import sys
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer import Argument, Option

import antecede
from antecede.batch import Batch, find_inputs
from antecede.console import FAILED, guarded, say
from antecede.corpus.document import Document
from antecede.corpus.formats.view import printable
from antecede.corpus.reading import ALIASES, READERS
from antecede.corpus.writing import RESULT_WRITERS, SUFFIXES, WRITERS
from antecede.destinations import opened
from antecede.options import MATCHES, SETTINGS, TASKS, UsageError, check_choice
from antecede.reports import as_table
from antecede.shipped import PARSERS, load_parser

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


def _choice(flag: str, choices: Any, what: str, help: str) -> Any:
    def check(value: str | None) -> str | None:
        if value is not None:
            value = ALIASES.get(value.lower(), value.lower())
            check_choice(value, tuple(choices), what)
        return value

    return Option(flag, callback=check, metavar="NAME", help=f"{help}: {', '.join(choices)}.")


Inputs = Annotated[
    list[str] | None,
    Argument(metavar="[PATH]...", help="Files or folders, or - for standard input."),
]
Corpora = Annotated[list[Path], Argument(metavar="PATH...", help="Annotated files or folders.")]
From = Annotated[
    str | None, _choice("--from", READERS, "format", "The input's format, if not to be detected")
]
To = Annotated[
    str | None, _choice("--to", WRITERS, "format that can be written", "The output's format")
]
Output = Annotated[
    str | None,
    Option("-o", "--output", metavar="PATH", help="A file, or a folder for a file to each input."),
]
ModelFolder = Annotated[
    Path | None, Option("--model", metavar="DIR", help="A model other than the shipped one.")
]
ParserName = Annotated[str, _choice("--parser", PARSERS, "parser", "The parser")]
Reparse = Annotated[bool, Option("--reparse", help="Keep only the input's words and sentences.")]
Auxiliary = Annotated[
    list[Path] | None, Option(metavar="PATH", help="More training data. Repeat for several.")
]
AsJson = Annotated[bool, Option("--json", help="Write one JSON object.")]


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
    jobs: Annotated[
        int, Option("-j", "--jobs", min=1, metavar="N", help="Documents to resolve at once.")
    ] = 1,
) -> None:
    """Find the mentions of each text, and what they refer to."""
    if paths and text is not None:
        raise UsageError("give either a PATH or --text, not both.")
    format = to or _format_of(output) or "view"
    inputs = find_inputs(_or_stdin(paths) if text is None else [], text, source_format)
    batch = Batch(inputs, format, RESULT_WRITERS[format], output)
    _model(model)  # A bad model is reported once, before any input is read.
    batch.run(partial(_resolve, model, parser, reparse, gold_mentions), workers=jobs)
    raise typer.Exit(FAILED if batch.failed else 0)


@cache
def _model(folder: Path | None) -> "Model":
    from antecede.resolving import load_model

    return load_model(folder)


def _resolve(
    model: Path | None, parser: str, reparse: bool, gold_mentions: bool, document: Document
) -> Document:
    from antecede.resolving import resolve_document

    return resolve_document(
        _model(model), document, parser, reparse=reparse, gold_mentions=gold_mentions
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
        paths, dev=dev or (), auxiliary=auxiliary or (), seed=seed, licence=licence, **options
    )
    resolver.save(output)
    say(f"Wrote the model to {output}. Use it with: antecede resolve --model {output}")


@cli.command()
def evaluate(
    paths: Corpora,
    task: Annotated[str, _choice("--task", TASKS, "task", "What to measure")] = "coreference",
    setting: Annotated[
        str, _choice("--setting", SETTINGS, "setting", "What the system is given")
    ] = "own-trees",
    model: ModelFolder = None,
    folds: Annotated[
        int | None, Option(metavar="K", help="Train and test by cross-validation.")
    ] = None,
    seeds: Annotated[
        int, Option(metavar="N", help="Repeat the cross-validation, and pool the runs.")
    ] = 1,
    auxiliary: Auxiliary = None,
    source_format: From = None,
    parser: ParserName = "builtin",
    as_json: AsJson = False,
) -> None:
    """Resolve annotated files, and score the result against their annotation."""
    runs: dict[str, Any] = {
        "model": model,
        "folds": folds,
        "seeds": seeds,
        "auxiliary": auxiliary or (),
    }
    _print(
        antecede.evaluate(
            paths, task=task, setting=setting, format=source_format, parser=parser, **runs
        ),
        as_json,
    )


@cli.command()
def score(
    key: Annotated[Path, Argument(help="The gold annotation: a file or a folder.")],
    response: Annotated[Path, Argument(help="A system's output for the same documents.")],
    match: Annotated[
        str | None,
        _choice(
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


def main() -> None:
    guarded(lambda: cli(prog_name="antecede"))
