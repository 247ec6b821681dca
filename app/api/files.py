"""Read files as they are, with neither a model nor a parser."""

from collections.abc import Iterable, Iterator
from os import PathLike
from pathlib import Path

from antecede.api.result import Result
from antecede.corpus.reading import read_paths

AnyPath = str | PathLike[str]
Paths = AnyPath | Iterable[AnyPath]


def as_paths(paths: Paths) -> list[Path]:
    return [Path(paths)] if isinstance(paths, str | PathLike) else [Path(path) for path in paths]


def read(
    paths: Paths,
    *,
    format: str | None = None,
    text_field: str | None = None,
    encoding: str | None = None,
) -> Iterator[Result]:
    """Stored results, or a corpus's own annotation, one document at a time."""
    return map(Result, read_paths(as_paths(paths), format, text_field, encoding))
