"""The arguments and options that several commands share."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from antecede.corpus.reading import ALIASES, READERS
from antecede.corpus.writing import WRITERS
from antecede.options import INTEGRATIONS, RULES, check_choice
from antecede.shipped import PARSERS


def choice(flag: str, choices: Any, what: str, help: str) -> Any:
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
    str | None, choice("--from", READERS, "format", "The input's format, if not to be detected")
]
To = Annotated[
    str | None, choice("--to", WRITERS, "format that can be written", "The output's format")
]
Output = Annotated[
    str | None,
    Option("-o", "--output", metavar="PATH", help="A file, or a folder for a file to each input."),
]
ModelFolder = Annotated[
    Path | None, Option("--model", metavar="DIR", help="A model other than the shipped one.")
]
ParserName = Annotated[str, choice("--parser", PARSERS, "parser", "The parser")]
Reparse = Annotated[bool, Option("--reparse", help="Keep only the input's words and sentences.")]
Auxiliary = Annotated[
    list[Path] | None, Option(metavar="PATH", help="More training data. Repeat for several.")
]
AsJson = Annotated[bool, Option("--json", help="Write one JSON object.")]
Integration = Annotated[
    str,
    choice(
        "--integration",
        INTEGRATIONS,
        "way to integrate the detectors",
        "How the detectors steer the ranker",
    ),
]
Rules = Annotated[
    str | None,
    choice("--rules", RULES, "set of rules", "Use no learner, and resolve descriptions by"),
]
Counts = Annotated[
    Path | None,
    Option(metavar="DIR", help="A count table to train with, in place of the shipped one."),
]
Jobs = Annotated[int, Option("-j", "--jobs", min=1, metavar="N", help="Processes to work in.")]
