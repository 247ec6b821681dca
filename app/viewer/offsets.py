"""Move offsets between two copies of a text that differ in their spacing."""

from bisect import bisect_left
from collections.abc import Callable

from antecede.corpus.document import Document
from antecede.corpus.errors import InputError

Range = tuple[int, int]


def offsets_in(target: Document, source: Document) -> Callable[[Range], Range]:
    """From a range of the source that begins and ends with a letter, to that of the target."""
    if target.letters != source.letters:
        raise InputError("the gold document has another text. Give the annotation of this one.")
    to, of = (
        [n for n, letter in enumerate(text) if not letter.isspace()]
        for text in (target.text, source.text)
    )
    return lambda found: (to[bisect_left(of, found[0])], to[bisect_left(of, found[1]) - 1] + 1)
