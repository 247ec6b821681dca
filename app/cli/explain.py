"""The commands `explain` and `serve`."""

import json
from dataclasses import asdict
from typing import Annotated

from typer import Option

from antecede.batch.jobs import Job, inputs_of
from antecede.cli.arguments import (
    Features,
    From,
    GoldMentions,
    Inputs,
    Integration,
    ModelFolder,
    ParserName,
    Reparse,
    Text,
    TextField,
)
from antecede.console import print_result, say
from antecede.corpus.errors import InputError
from antecede.corpus.reading import document_of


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
    text_field: TextField = None,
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
    from antecede.resolver.explain.explainer import explain
    from antecede.resolver.explain.explanation import as_text

    job = Job(
        model,
        (("parser", parser), ("integration", integration)),
        (),
        reparse,
        gold_mentions,
        explains=True,
    )
    count = 0
    inputs = inputs_of(paths, text, source_format, text_field)
    for document in filter(None, (document_of(e) for source in inputs for e in source.read())):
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
    from antecede.api.resolver import load_model
    from antecede.viewer.server import Classroom

    with Classroom(port, load_model(model), parser) as server:
        say(f"Open http://127.0.0.1:{server.server_port}/ in a browser. Ctrl-C stops the server.")
        server.serve_forever()
