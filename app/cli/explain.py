"""The commands `explain` and `serve`."""

from typing import Annotated

from typer import Option

from antecede.batch import inputs_of
from antecede.batch.jobs import Job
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
    from antecede.batch.explaining import explanations

    choices = ("parser", parser), ("integration", integration)
    job = Job(model, choices, (), reparse, gold_mentions, explains=True)
    inputs = inputs_of(paths, text, source_format, text_field)
    for explanation in explanations(job, inputs, mention, at, None if as_json else reasons):
        print_result(explanation)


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
    from antecede.api.server import Classroom

    with Classroom(port, load_model(model), parser) as server:
        say(f"Open http://127.0.0.1:{server.server_port}/ in a browser. Ctrl-C stops the server.")
        server.serve_forever()
