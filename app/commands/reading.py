"""The commands `resolve`, `explain`, `serve` and `convert`."""

import json
import sys
from collections import Counter
from dataclasses import asdict, dataclass
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer import Option

import antecede
from antecede.batch import Batch, Work, find_inputs
from antecede.commands.arguments import (
    OUTPUTS,
    Device,
    Features,
    From,
    Inputs,
    Integration,
    Jobs,
    ModelFolder,
    Output,
    ParserName,
    Reparse,
    Rules,
    Scorer,
    Text,
    To,
    choice,
)
from antecede.console import FAILED, print_result, say
from antecede.corpus.document import Document
from antecede.corpus.errors import InputError
from antecede.corpus.formats import resolved
from antecede.corpus.reading import files_under, read_paths
from antecede.corpus.writing import RESULT_WRITERS, SUFFIXES, WRITERS, losses
from antecede.destinations import refuse_overwriting
from antecede.options import STYLES, UsageError, refuse
from antecede.resuming import stamp
from antecede.shipped import RESOLVER, load_parser

if TYPE_CHECKING:
    from antecede.resolving import Resolver
    from antecede.result import Result

GoldMentions = Annotated[bool, Option("--gold-mentions", help="Use the input's mentions.")]
Confidence = Annotated[
    float | None,
    Option(min=0, max=1, metavar="P", help="With --to text, leave pronouns with a lower score."),
]


@dataclass(frozen=True, slots=True)
class _Job:
    """Small enough to send with each document. A worker loads the model only for the first."""

    model: Path | None
    choices: tuple[tuple[str, Any], ...]
    features: tuple[Path, ...]
    reparse: bool
    gold_mentions: bool
    explains: bool
    gold: Path | None = None

    def result(self, document: Document) -> "Result":
        return _resolver(self)._resolve(
            document,
            reparse=self.reparse,
            gold_mentions=self.gold_mentions,
            to_explain=self.explains,
        )

    def __call__(self, document: Document) -> Any:
        """The resolved document, or with explanations its section of a page."""
        result = self.result(document)
        if not self.explains:
            return result._document
        return result._section(_gold_for(document, self.gold) if self.gold else None)


@cache
def _resolver(job: _Job) -> "Resolver":
    from antecede.own_features import define_features

    define_features(job.features)
    return antecede.load(job.model, **dict(job.choices))


@cache
def _gold(path: Path) -> list[Document]:
    return list(read_paths([path]))


def _gold_for(document: Document, path: Path) -> Document:
    letters = "".join(document.text.split())
    found = next(
        (gold for gold in _gold(path) if gold.words and "".join(gold.text.split()) == letters), None
    )
    if found is None:
        raise InputError(
            f"{path}: no annotated document here has the text of {document.id}. Give its gold file."
        )
    return found


def resolve(
    paths: Inputs = None,
    text: Text = None,
    source_format: From = None,
    to: To = None,
    output: Output = None,
    model: ModelFolder = None,
    parser: ParserName = "builtin",
    reparse: Reparse = False,
    gold_mentions: GoldMentions = False,
    integration: Integration = "post-filter",
    rules: Rules = None,
    scorer: Scorer = None,
    device: Device = "auto",
    style: Annotated[str, choice("--style", STYLES, "style", "The scheme to follow")] = "gum",
    confidence: Confidence = None,
    gold: Annotated[
        Path | None, Option(metavar="PATH", help="With --to html, show the differences from this.")
    ] = None,
    features: Features = None,
    jobs: Jobs = 1,
    scheduler: Annotated[
        str | None, Option(metavar="ADDRESS", help="Work on this Dask cluster.")
    ] = None,
) -> None:
    """Find the mentions of each text, and what they refer to."""
    format = to or _format_of(output) or "view"
    refuse({"--gold is for a page. Add --to html.": gold and format != "html"})
    write = _writer(RESULT_WRITERS, format, confidence)
    batch = Batch(_inputs(paths, text, source_format), format, output)
    refuse_overwriting(
        filter(None, batch.targets), [*(files_under(gold) if gold else []), *(features or [])]
    )
    choices = {
        "parser": parser,
        "integration": integration,
        "rules": rules,
        "scorer": scorer,
        "device": device,
        "style": style,
    }
    files = tuple(file.resolve() for file in features or [])
    folder = model.resolve() if model and scheduler else model
    job = _Job(
        folder,
        (*choices.items(),),
        files,
        reparse,
        gold_mentions,
        format == "html",
        gold and gold.resolve(),
    )
    _resolver(job)  # A bad model is reported once, before any input is read.
    stamps = [stamp(path) for path in ((model or RESOLVER) / "manifest.json", *files)]
    batch.run(
        Work(job, write, f"{job} {source_format} {format} {confidence} {stamps}", jobs, scheduler)
    )
    raise typer.Exit(FAILED if batch.failed else 0)


def _writer(writers: dict[str, Any], format: str, confidence: float | None) -> Any:
    refuse(
        {
            "--confidence is for resolved text. Add --to text.": confidence is not None
            and format != "text"
        }
    )
    if format == "html":
        from antecede.viewer.page import write

        return write
    return writers[format] if confidence is None else partial(resolved.write, confidence=confidence)


def _inputs(paths: list[str] | None, text: str | None, format: str | None) -> Any:
    refuse(
        {
            "give either a PATH or --text, not both.": paths and text is not None,
            "there is nothing to read. Give a PATH, or - for standard input.": not paths
            and text is None
            and sys.stdin.isatty(),
        }
    )
    return find_inputs(paths or ["-"], text, format)


def _format_of(output: str | None) -> str | None:
    by_suffix = {suffix: format for format, suffix in reversed(SUFFIXES.items())}
    return (by_suffix | {".jsonl": "json", ".htm": "html"}).get(Path(output or "").suffix.lower())


def explain(
    paths: Inputs = None,
    text: Text = None,
    mention: Annotated[
        str | None, Option(metavar="TEXT", help="Only the mentions with these words.")
    ] = None,
    at: Annotated[
        int | None,
        Option(min=0, metavar="OFFSET", help="Only the smallest mention over this character."),
    ] = None,
    reasons: Annotated[
        int, Option(min=0, metavar="N", help="Features to show for each score.")
    ] = 5,
    source_format: From = None,
    model: ModelFolder = None,
    parser: ParserName = "builtin",
    reparse: Reparse = False,
    gold_mentions: GoldMentions = False,
    integration: Integration = "post-filter",
    features: Features = None,
    as_json: Annotated[
        bool, Option("--json", help="Write a line of JSON for each mention, with every feature.")
    ] = False,
) -> None:
    """Show why each mention was resolved as it was."""
    from antecede.resolver.explanation import explain
    from antecede.resolver.explanation_view import as_text

    job = _Job(
        model,
        (("parser", parser), ("integration", integration)),
        (),
        reparse,
        gold_mentions,
        explains=True,
    )
    count = 0
    for document in (
        found for source in _inputs(paths, text, source_format) for found in source.read()
    ):
        result = job.result(document)
        chosen = [
            m
            for m in result.mentions
            if mention is None or m.text.lower().split() == mention.lower().split()
        ]
        chosen = chosen if at is None else [m for m in chosen if m.start <= at < m.end][-1:]
        assert result._resolution
        for found in filter(
            None, explain(result._resolution, [(m.start, m.end, m.head) for m in chosen])
        ):
            print_result(
                json.dumps({"id": result.id, **asdict(found)})
                if as_json
                else "\n" * bool(count) + f"== {result.id}: {as_text(found, reasons)}"
            )
            count += 1
    if not count and (mention is not None or at is not None):
        raise InputError("there is no such mention. Leave out --mention and --at to see them all.")


def serve(
    port: Annotated[
        int, Option(min=0, max=65_535, metavar="N", help="0 takes any free port.")
    ] = 8_000,
    model: ModelFolder = None,
    parser: ParserName = "builtin",
    features: Features = None,
) -> None:
    """Serve a page, on this computer only, to type text into and to try the detectors."""
    from antecede.resolving import load_model
    from antecede.viewer.server import Classroom

    with Classroom(port, load_model(model), parser) as server:
        say(f"Open http://127.0.0.1:{server.server_port}/ in a browser. Ctrl-C stops the server.")
        server.serve_forever()


def convert(
    paths: Inputs = None,
    source_format: From = None,
    to: To = None,
    output: Output = None,
    confidence: Confidence = None,
) -> None:
    """Write files in another format, and say what that format cannot hold."""
    if (format := to or _format_of(output)) is None:
        raise UsageError(f"name the format to write with --to: {', '.join(OUTPUTS)}.")
    writer, lost = _writer(WRITERS, format, confidence), Counter[str]()

    def write(document: Any, position: int) -> str:
        written = writer(document, position)
        lost.update(losses(document, written, format))
        return written

    batch = Batch(_inputs(paths, None, source_format), format, output)
    batch.run(Work(partial(_ready_for, format), write, f"{source_format} {format} {confidence}"))
    if lost:
        listed = ", ".join(f"{name} ({count})" for name, count in lost.items())
        say(f"warning: {format} cannot hold these (in so many documents): {listed}.")
    raise typer.Exit(FAILED if batch.failed else 0)


def _ready_for(format: str, document: Document) -> Any:
    """Plain text is parsed on its way to a format that needs words."""
    if format == "html":
        from antecede.viewer.page import section_of

        return section_of(document)
    if document.words or format in ("json", "view", "text") or not document.text.strip():
        return document
    return load_parser("builtin").parse(document)
