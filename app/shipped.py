"""Where the shipped models are, and the parsers by name."""

from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from antecede.corpus.errors import ModelError, check_choice, how_to_install
from antecede.parsing.parser import Parser

if TYPE_CHECKING:
    from antecede.corpus.lexicon import Lexicon

MODELS = Path(__file__).parent / "models"
RESOLVER = MODELS / "resolver"
PLURALS = Path(__file__).parent / "data" / "plurals.tsv"
EVERYDAY = PLURALS.with_name("everyday")
PARSERS = ("builtin", "stanza", "spacy:NAME")


def check_parser(name: str) -> str:
    if not (name.startswith("spacy:") and name != "spacy:"):
        check_choice(name, PARSERS, "parser")
    return name


@cache
def lexicon() -> "Lexicon":
    from antecede.features.context import Knowledge

    return Knowledge.load(RESOLVER).lexicon


@cache
def load_parser(name: str) -> Parser:
    """Imports the parser's library, which takes longer than anything else at start-up."""
    if check_parser(name).startswith("spacy:"):
        if not find_spec("spacy"):
            raise ModelError(
                f"--parser {name} needs spaCy, which is not installed. {how_to_install('spacy')}"
            )
        from antecede.parsing.spacy_parser import SpacyParser

        return SpacyParser.named(name.removeprefix("spacy:"))
    if name == "stanza":
        from antecede.parsing.stanza_parser import StanzaParser

        return StanzaParser()
    from antecede.parsing.builtin.parser import BuiltinParser

    return BuiltinParser(MODELS / "parser")
