"""The commands `explain` and `serve`."""

from typing import Annotated

from typer import Option

from antecede.batch import inputs_of
from antecede.batch.jobs import Job, stated
from antecede.choices import RULES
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
    ModelFolder,
    Neural,
    ParserName,
    Reparse,
    Text,
    TextField,
)
from antecede.console import print_result, say
from antecede.corpus.errors import refuse

Algorithms = Annotated[
    list[str] | None,
    Option(
        "--rules", metavar="NAME", help=f"Several go side by side: learned, {', '.join(RULES)}."
    ),
]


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
    reasons: Annotated[int, Option(min=0, metavar="N", help="Reasons to show for each score.")] = 5,
    why_not: Annotated[
        str | None, Option(metavar="TEXT", help="Say why this earlier mention was not chosen.")
    ] = None,
    numbers: Annotated[
        bool, Option("--numbers", help="Show each learner's own features, with their log odds.")
    ] = False,
    rules: Algorithms = None,
    bridging: Bridging = False,
    genders: Genders = None,
    aliases: Aliases = None,
    source_format: From = None,
    encoding: Encoding = None,
    text_field: TextField = None,
    model: ModelFolder = None,
    neural: Neural = False,
    encoder: Encoder = None,
    device: Device = "auto",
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
    from antecede.api.comparing import LEARNED, algorithms_in
    from antecede.batch.explaining import Question, explanations

    names = algorithms_in(rules)
    refuse(
        {
            "--why-not is about one mention. Add --mention or --at.": why_not is not None
            and mention is None
            and at is None,
            "--why-not asks the learned resolver. Add --rules learned.": why_not is not None
            and LEARNED not in names,
        }
    )
    learned: dict[str, object] = {"integration": integration, "bridging": bridging}
    learned |= {"neural": neural, "encoder": encoder, "device": device}
    jobs = {}
    for name in names:
        choices = ("parser", parser), *(learned if name == LEARNED else {"rules": name}).items()
        jobs[name] = Job(
            model, choices, (), reparse, gold_mentions, True, None, stated(genders, aliases)
        )
    inputs = inputs_of(paths, text, source_format, text_field, encoding)
    question = Question(mention, at, why_not, None if as_json else reasons, numbers)
    for explanation in explanations(jobs, inputs, question):
        print_result(explanation)


def serve(
    port: Annotated[
        int, Option(min=0, max=65_535, metavar="N", help="0 takes any free port.")
    ] = 8_000,
    model: ModelFolder = None,
    neural: Neural = False,
    encoder: Encoder = None,
    device: Device = "auto",
    parser: ParserName = "builtin",
    rules: Algorithms = None,
    features: Features = None,
) -> None:
    """Serve a page to type text into, on this computer only."""
    from antecede.api.classroom.server import Classroom
    from antecede.api.comparing import algorithms_in
    from antecede.api.resolver import load_model

    loaded = load_model(model, None, device, neural, encoder)
    with Classroom(port, loaded, parser, algorithms_in(rules)) as server:
        say(f"Open http://127.0.0.1:{server.server_port}/ in a browser. Ctrl-C stops the server.")
        server.serve_forever()
