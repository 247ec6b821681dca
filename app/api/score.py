"""Score a response against a key. It needs neither a model nor a parser."""

from typing import cast

from antecede.api.files import Paths, as_paths
from antecede.choices import MATCHES
from antecede.corpus.errors import InputError, check_choice
from antecede.corpus.formats import jsonlines
from antecede.corpus.reading import read_paths
from antecede.evaluation.metrics.matching import Match
from antecede.evaluation.metrics.pairing import pair_documents
from antecede.evaluation.metrics.scoring import Report, score_documents


def score(
    key: Paths,
    response: Paths,
    *,
    match: str | None = None,
    singletons: bool = False,
    split: bool | None = None,
    format: str | None = None,
    encoding: str | None = None,
) -> Report:
    """The figures that `antecede score --json` writes."""
    check_choice(match or "head", MATCHES, "way to match mentions")
    wanted = list(read_paths(as_paths(key), format, encoding=encoding))
    found = list(
        map(jsonlines.predictions, read_paths(as_paths(response), format, encoding=encoding))
    )
    if not any(document.words for document in wanted):
        raise InputError(f"{as_paths(key)[0]}: the key has no annotation. Give an annotated file.")
    pairs = pair_documents(wanted, found)
    return score_documents(
        pairs, match=cast(Match | None, match), singletons=singletons, split=split
    )
