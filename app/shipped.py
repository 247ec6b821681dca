"""Where the shipped models are, and the parsers by name."""

from functools import cache
from pathlib import Path

from antecede.options import check_choice
from antecede.parsing.parser import Parser

MODELS = Path(__file__).parent / "models"
RESOLVER = MODELS / "resolver"
PARSERS = ("builtin", "stanza")


@cache
def load_parser(name: str) -> Parser:
    """Imports the parser's library, which takes longer than anything else at start-up."""
    check_choice(name, PARSERS, "parser")
    if name == "stanza":
        from antecede.parsing.stanza_parser import StanzaParser

        return StanzaParser()
    from antecede.parsing.builtin import BuiltinParser

    return BuiltinParser(MODELS / "parser")
