"""The commands `resolve` and `convert`."""

from collections import Counter
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Option

from antecede.batch import Batch, Work
from antecede.commands.arguments import (
    OUTPUTS,
    Device,
    Features,
    From,
    GoldMentions,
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
from antecede.commands.jobs import Job, inputs_of, resolver_for
from antecede.console import FAILED, say
from antecede.corpus.document import Document
from antecede.corpus.formats import resolved
from antecede.corpus.reading import files_under
from antecede.corpus.writing import PLACELESS, RESULT_WRITERS, SUFFIXES, WRITERS, Writer, losses
from antecede.destinations import refuse_overwriting
from antecede.options import STYLES, UsageError, refuse
from antecede.resuming import stamp
from antecede.shipped import RESOLVER, load_parser

Confidence = Annotated[
    float | None,
    Option(min=0, max=1, metavar="P", help="With --to text, leave pronouns with a lower score."),
]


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
    batch = Batch(inputs_of(paths, text, source_format), format, output)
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
    job = Job(
        folder,
        (*choices.items(),),
        files,
        reparse,
        gold_mentions,
        format == "html",
        gold and gold.resolve(),
    )
    resolver_for(job)  # A bad model is reported once, before any input is read.
    stamps = [stamp(path) for path in ((model or RESOLVER) / "manifest.json", *files)]
    settings = f"{job} {source_format} {format} {confidence} {stamps}"
    if format in PLACELESS:  # A worker's text is far quicker to send back than its document.
        batch.run(
            Work(partial(_written, job, write), lambda text, _: text, settings, jobs, scheduler)
        )
    else:
        batch.run(Work(job, write, settings, jobs, scheduler))
    raise typer.Exit(FAILED if batch.failed else 0)


def _written(job: Job, write: Writer, document: Document) -> str:
    return write(job(document), 0)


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


def _format_of(output: str | None) -> str | None:
    by_suffix = {suffix: format for format, suffix in reversed(SUFFIXES.items())}
    return (by_suffix | {".jsonl": "json", ".htm": "html"}).get(Path(output or "").suffix.lower())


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

    batch = Batch(inputs_of(paths, None, source_format), format, output)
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
