"""The arguments and options that several commands share."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from antecede import choices
from antecede.corpus.errors import check_choice


def choice(flag: str, names: Any, what: str, help: str) -> Any:
    def check(value: str | None) -> str | None:
        if value is not None:
            value = choices.ALIASES.get(value.lower(), value.lower())
            check_choice(value, names, what)
        return value

    return Option(flag, callback=check, metavar="NAME", help=f"{help}: {', '.join(names)}.")


Inputs = Annotated[
    list[str] | None,
    Argument(metavar="PATH", help="Files or folders, or - for standard input."),
]
Corpora = Annotated[list[Path], Argument(metavar="PATH", help="Annotated files or folders.")]
From = Annotated[
    str | None,
    choice("--from", choices.READERS, "format", "The input's format, if not to be detected"),
]
Encoding = Annotated[
    str | None,
    Option(
        callback=choices.check_encoding,
        metavar="NAME",
        help="The input's encoding, such as cp1250. By default a byte order mark, a declared "
        "charset, UTF-8, and else Windows-1252.",
    ),
]
To = Annotated[
    str | None, choice("--to", choices.OUTPUTS, "format that can be written", "The output's format")
]
Output = Annotated[
    str | None,
    Option(
        "-o", "--output", metavar="PATH", help="A file, or a folder with a file for each input."
    ),
]
ModelFolder = Annotated[
    Path | None, Option("--model", metavar="DIR", help="A model other than the shipped one.")
]
ParserName = Annotated[
    str,
    Option(
        callback=choices.check_parser,
        metavar="NAME",
        help=f"The parser: {', '.join(choices.PARSERS)}.",
    ),
]
Reparse = Annotated[bool, Option("--reparse", help="Keep only the input's words and sentences.")]
Auxiliary = Annotated[
    list[Path] | None, Option(metavar="PATH", help="More training data. Repeat for several.")
]
AsJson = Annotated[bool, Option("--json", help="Write one JSON object.")]
Integration = Annotated[
    str,
    choice(
        "--integration",
        choices.INTEGRATIONS,
        "way to integrate the detectors",
        "How the detectors steer the ranker",
    ),
]
Rules = Annotated[
    str | None,
    choice("--rules", choices.RULES, "set of rules", "Link by this classic algorithm instead"),
]
Counts = Annotated[
    Path | None,
    Option(metavar="DIR", help="A count table to train with, in place of the shipped one."),
]
Jobs = Annotated[int, Option("-j", "--jobs", min=1, metavar="N", help="Processes to work in.")]
Scorer = Annotated[
    str | None,
    choice("--scorer", choices.SCORERS, "scorer", "What finds the members of split antecedents"),
]
Neural = Annotated[
    bool, Option("--neural", help="Add a pretrained encoder: more accurate, and much slower.")
]
Device = Annotated[str, choice("--device", choices.DEVICES, "device", "Where a network runs")]
Plan = Annotated[
    str | None,
    Option(
        metavar="KIND=STRATEGY,...",
        help="The scorer's auxiliary data, as a list or by name: default, annealed, paper, none.",
    ),
]
Preset = Annotated[
    str | None, choice("--preset", choices.PRESETS, "preset", "The neural scorer's design")
]
Encoder = Annotated[
    str | None,
    Option(metavar="NAME", help="The encoder: a Hugging Face name, or a folder."),
]
Glove = Annotated[Path | None, Option(metavar="FILE", help="GloVe vectors for it.")]
Steps = Annotated[int | None, Option(metavar="N", help="Training steps in each of its phases.")]
Task = Annotated[str, choice("--task", choices.TASKS, "task", "The task")]
Seed = Annotated[
    int, Option(min=0, max=2**31 - 1, metavar="N", help="The same seed gives the same result.")
]
Text = Annotated[str | None, Option(help="This text instead of a file.")]
TextField = Annotated[
    str | None,
    Option(metavar="NAME", help='The field or column that holds the text, if it is not "text".'),
]


def _define(files: list[Path] | None) -> list[Path] | None:
    if files:
        from antecede.batch.own_features import define_features

        define_features(files)
    return files


Features = Annotated[
    list[Path] | None,
    Option(
        callback=_define, metavar="FILE", help="A Python file with your own features, which is run."
    ),
]


Style = Annotated[str, choice("--style", choices.STYLES, "style", "The scheme to follow")]
Bridging = Annotated[bool, Option("--bridging", help='Also find what "the roof" belongs to.')]
Genders = Annotated[
    list[str] | None,
    Option(
        "--gender",
        metavar="NAME=GENDER",
        help="masculine, feminine, neuter or nonbinary. Repeat for several.",
    ),
]
Aliases = Annotated[
    list[str] | None,
    Option("--alias", metavar="NAME=ALIAS", help="Two names for one entity. Repeat for several."),
]
GoldMentions = Annotated[bool, Option("--gold-mentions", help="Use the input's mentions.")]
