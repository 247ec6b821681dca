"""The commands `resolve` and `convert`."""

from collections import Counter
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Option

from antecede.api.result import with_proposals
from antecede.batch import Batch, Work
from antecede.batch.destinations import refuse_overwriting
from antecede.batch.jobs import Job, inputs_of, resolver_for
from antecede.batch.output import format_of, writing
from antecede.batch.resuming import stamp
from antecede.batch.targets import output_test
from antecede.choices import STYLES
from antecede.cli.arguments import (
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
    TextField,
    To,
    choice,
)
from antecede.cli.rewriting import (
    Chunks,
    ChunksField,
    Confidence,
    NameForm,
    Names,
    OncePer,
    rewriter_for,
)
from antecede.console import FAILED, say
from antecede.corpus.document import Document
from antecede.corpus.errors import UsageError, refuse
from antecede.corpus.reading import files_under
from antecede.corpus.writing import RESULT_WRITERS, REWRITTEN, WRITERS, losses
from antecede.shipped import RESOLVER, load_parser


def resolve(
    paths: Inputs = None,
    text: Text = None,
    source_format: From = None,
    text_field: TextField = None,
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
    once_per: OncePer = None,
    name_form: NameForm = None,
    names: Names = None,
    chunks: Chunks = None,
    chunks_field: ChunksField = None,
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
    format = to or format_of(output) or "view"
    refuse({"--gold is for a page. Add --to html.": gold and format != "html"})
    rewriter = rewriter_for(format, confidence, once_per, name_form, names, chunks, chunks_field)
    inputs = inputs_of(paths, text, source_format, text_field, output_test(paths, output, format))
    batch = Batch(inputs, format, output)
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
    settings = f"{job} {source_format} {text_field} {to} {rewriter} {stamps}"
    finish, write = writing(batch, rewriter, RESULT_WRITERS, by_suffix=to is None)
    batch.run(Work(job, write, settings, jobs, scheduler, finish))
    raise typer.Exit(FAILED if batch.failed else 0)


def convert(
    paths: Inputs = None,
    source_format: From = None,
    text_field: TextField = None,
    to: To = None,
    output: Output = None,
    confidence: Confidence = None,
    once_per: OncePer = None,
    name_form: NameForm = None,
    names: Names = None,
    chunks: Chunks = None,
    chunks_field: ChunksField = None,
) -> None:
    """Write files in another format, and say what that format cannot hold."""
    if (format := to or format_of(output)) is None:
        raise UsageError(f"name the format to write with --to: {', '.join(OUTPUTS)}.")
    rewriter = rewriter_for(format, confidence, once_per, name_form, names, chunks, chunks_field)
    inputs = inputs_of(paths, None, source_format, text_field, output_test(paths, output, format))
    batch, lost = Batch(inputs, format, output), Counter[str]()

    def write_and_compare(document: Any, position: int) -> str:
        written = WRITERS[format](document, position)
        lost.update(losses(document, written, format))
        return written

    finish, write = writing(batch, rewriter, WRITERS, by_suffix=to is None)
    if format in WRITERS and format not in REWRITTEN:
        finish, write = None, write_and_compare
    settings = f"{source_format} {text_field} {to} {rewriter}"
    batch.run(Work(partial(_ready_for, format), write, settings, finish=finish))
    if lost:
        listed = ", ".join(f"{name} ({count})" for name, count in lost.items())
        say(f"warning: {format} cannot hold these (in so many documents): {listed}.")
    raise typer.Exit(FAILED if batch.failed else 0)


def _ready_for(format: str, document: Document) -> Any:
    """Plain text is parsed on its way to a format that needs words."""
    if format == "html":
        from antecede.viewer.page import section_of

        return section_of(document)
    if format in REWRITTEN:
        return with_proposals(document)
    if document.words or format in ("json", "view") or not document.text.strip():
        return document
    return load_parser("builtin").parse(document)
