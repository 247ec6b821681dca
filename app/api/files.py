"""Read files as they are, without a model. Only a marked text needs the parser."""

from collections.abc import Iterable, Iterator
from os import PathLike
from pathlib import Path

from antecede.api.result import Result
from antecede.corpus.document import Document
from antecede.corpus.reading import read_paths
from antecede.shipped import load_parser

AnyPath = str | PathLike[str]
Paths = AnyPath | Iterable[AnyPath]


def as_paths(paths: Paths) -> list[Path]:
    return [Path(paths)] if isinstance(paths, str | PathLike) else [Path(path) for path in paths]


def with_marks_placed(document: Document) -> Document:
    """A marked text has no words, and so no mentions, until it is parsed."""
    return document if document.marks is None else load_parser("builtin").parse(document)


def read(
    paths: Paths,
    *,
    format: str | None = None,
    text_field: str | None = None,
    encoding: str | None = None,
) -> Iterator[Result]:
    """Stored results, or a corpus's own annotation, one document at a time."""
    documents = read_paths(as_paths(paths), format, text_field, encoding)
    return map(Result, map(with_marks_placed, documents))
