"""The commands `resolve` and `convert`."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from antecede.batch import Batch, Work, inputs_of
from antecede.batch.converting import write_converted
from antecede.batch.destinations import refuse_overwriting
from antecede.batch.jobs import Job, resolver_for, stated
from antecede.batch.output import format_of, writing
from antecede.batch.rewriter import rewriter_for
from antecede.batch.targets import output_test
from antecede.choices import OUTPUTS
from antecede.cli.arguments import (
    Aliases,
    Bridging,
    Device,
    Encoder,
    Encoding,
    Features,
    From,
    Genders,
    GoldMentions,
    Inputs,
    Integration,
    Jobs,
    ModelFolder,
    Neural,
    Output,
    ParserName,
    Reparse,
    Rules,
    Scorer,
    Style,
    Text,
    TextField,
    To,
)
from antecede.cli.rewriting import (
    Chunks,
    ChunksField,
    Confidence,
    Descriptions,
    NameForm,
    Names,
    OncePer,
    Speakers,
)
from antecede.console import FAILED
from antecede.corpus.errors import UsageError, refuse


def resolve(
    paths: Inputs = None,
    text: Text = None,
    source_format: From = None,
    encoding: Encoding = None,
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
    neural: Neural = False,
    encoder: Encoder = None,
    device: Device = "auto",
    style: Style = "gum",
    bridging: Bridging = False,
    genders: Genders = None,
    aliases: Aliases = None,
    confidence: Confidence = None,
    once_per: OncePer = None,
    name_form: NameForm = None,
    names: Names = None,
    chunks: Chunks = None,
    chunks_field: ChunksField = None,
    speakers: Speakers = False,
    descriptions: Descriptions = False,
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
    rewriter = rewriter_for(
        format, confidence, once_per, name_form, names, chunks, chunks_field, speakers, descriptions
    )
    is_output = output_test(paths, output, format)
    inputs = inputs_of(paths, text, source_format, text_field, encoding, is_output)
    batch = Batch(inputs, format, output)
    refuse_overwriting(batch.targets, filter(None, [gold, *(features or [])]))
    choices = {
        "parser": parser,
        "integration": integration,
        "rules": rules,
        "scorer": scorer,
        "neural": neural,
        "encoder": encoder,
        "device": device,
        "style": style,
        "bridging": bridging,
    }
    files = tuple(file.resolve() for file in features or [])
    folder = model.resolve() if model and scheduler else model
    gold = gold and gold.resolve()
    job = Job(
        folder,
        (*choices.items(),),
        files,
        reparse,
        gold_mentions,
        format == "html",
        gold,
        stated(genders, aliases),
        encoding,
    )
    resolver_for(job)  # A bad model is reported once, before any input is read.
    settings = f"{job} {job.stamps()} {source_format} {text_field} {to} {rewriter}"
    finish, write = writing(batch, rewriter, by_suffix=to is None)
    batch.run(Work(job, write, settings, jobs, scheduler, finish))
    raise typer.Exit(FAILED if batch.failed else 0)


def convert(
    paths: Inputs = None,
    source_format: From = None,
    encoding: Encoding = None,
    text_field: TextField = None,
    to: To = None,
    output: Output = None,
    confidence: Confidence = None,
    once_per: OncePer = None,
    name_form: NameForm = None,
    names: Names = None,
    chunks: Chunks = None,
    chunks_field: ChunksField = None,
    speakers: Speakers = False,
    descriptions: Descriptions = False,
) -> None:
    """Write files in another format, and say what it cannot hold."""
    if (format := to or format_of(output)) is None:
        raise UsageError(f"name the format to write with --to: {', '.join(OUTPUTS)}.")
    rewriter = rewriter_for(
        format, confidence, once_per, name_form, names, chunks, chunks_field, speakers, descriptions
    )
    is_output = output_test(paths, output, format)
    inputs = inputs_of(paths, None, source_format, text_field, encoding, is_output)
    batch = Batch(inputs, format, output)
    settings = f"{source_format} {encoding} {text_field} {to} {rewriter}"
    write_converted(batch, rewriter, settings, by_suffix=to is None)
    raise typer.Exit(FAILED if batch.failed else 0)
