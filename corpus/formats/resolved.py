"""The text with names in place of its third-person pronouns, or the edits that make it so."""

from dataclasses import asdict

from antecede.corpus.document import Document
from antecede.corpus.records.json_objects import dump
from antecede.corpus.rewriting.edits import edits, resolved_text
from antecede.corpus.rewriting.options import Rewriting

_DEFAULT = Rewriting()


def write(document: Document, position: int = 0, options: Rewriting = _DEFAULT) -> str:
    return "\n" * bool(position) + resolved_text(document, options).removesuffix("\n") + "\n"


def write_edits(document: Document, position: int = 0, options: Rewriting = _DEFAULT) -> str:
    return dump({"id": document.id, "edits": [asdict(edit) for edit in edits(document, options)]})
