"""Score and read files. Nothing here needs a model or a parser."""

from collections.abc import Iterable, Iterator
from os import PathLike
from pathlib import Path
from typing import cast

from antecede.api.result import Result
from antecede.choices import MATCHES, check_choice
from antecede.corpus.errors import InputError
from antecede.corpus.formats import jsonlines
from antecede.corpus.reading import read_paths
from antecede.evaluation.metrics.matching import Match
from antecede.evaluation.metrics.pairing import pair_documents
from antecede.evaluation.metrics.scoring import Report, score_documents

AnyPath = str | PathLike[str]
Paths = AnyPath | Iterable[AnyPath]


def as_paths(paths: Paths) -> list[Path]:
    return [Path(paths)] if isinstance(paths, str | PathLike) else [Path(path) for path in paths]


def read(
    paths: Paths, *, format: str | None = None, text_field: str | None = None
) -> Iterator[Result]:
    """Stored results, or a corpus's own annotation, one document at a time."""
    return map(Result, read_paths(as_paths(paths), format, text_field))


def score(
    key: Paths,
    response: Paths,
    *,
    match: str | None = None,
    singletons: bool = False,
    split: bool | None = None,
    format: str | None = None,
) -> Report:
    """The figures that `antecede score --json` writes."""
    check_choice(match or "head", MATCHES, "way to match mentions")
    wanted = list(read_paths(as_paths(key), format))
    found = [jsonlines.predictions(document) for document in read_paths(as_paths(response), format)]
    if not any(document.words for document in wanted):
        raise InputError(f"{as_paths(key)[0]}: the key has no annotation. Give an annotated file.")
    pairs = pair_documents(wanted, found)
    return score_documents(
        pairs, match=cast(Match | None, match), singletons=singletons, split=split
    )
