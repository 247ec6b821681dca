"""Sentence breaks: where they fall if a file gives none, and which mentions cross them."""

import re
import warnings
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from textwrap import shorten

from antecede.corpus.document import Document, Span
from antecede.corpus.errors import InputWarning
from antecede.corpus.prose.english import OPENERS, any_of

_STOP = re.compile(r"\.|[.?!]*[?!][.?!]*")
_CLOSING = re.compile(r"[)\]}”’»]|''|-R[RSC]B-")
_AFTER_HEADING = re.compile(
    r"(?!(?i:the|an?|of|in|to|and|or|but|that|by|for|from|at|with|as) )\w+ "
    rf"(?![AI] |His ){any_of(OPENERS)} [a-z]"
)
"""Three words, of which the second has a capital only because it opens a sentence."""
_LONGEST = 200
"""Words, where there is no stop."""


def find_sentences(forms: Sequence[str]) -> Iterator[Span]:
    """A sentence ends with a heading, or with a stop and the quotes and brackets after it."""
    start, stop, quoting = 0, "", False
    for index, form in enumerate(forms):
        closes = bool(_CLOSING.fullmatch(form) or _STOP.fullmatch(form)) or (
            form == '"' and (quoting or index + 1 == len(forms))
        )
        # "Who?" she asked.
        goes_on = form in ",;:" or (form[0].islower() and forms[index - 1] != stop)
        opens = index and _AFTER_HEADING.match(" ".join(forms[index - 1 : index + 2]))
        if (stop and not closes and not goes_on) or opens or index - start == _LONGEST:
            yield start, index
            start = index
        stop = form if _STOP.fullmatch(form) else stop if closes and index > start else ""
        quoting ^= form == '"'
    if forms:
        yield start, len(forms)


def warn_of_crossing(document: Document, format: str) -> None:
    """For a format whose tools expect each mention to lie in one sentence."""
    ends = [sentence.end for sentence in document.sentences]
    crossing = [
        mention
        for mention in document.mentions
        if mention.entity is not None and ends[bisect_right(ends, mention.start)] < mention.end
    ]
    if crossing:
        first, others = crossing[0], len(crossing) - 1
        words = shorten(document.text_of(first.spans), 60, placeholder=" ...")
        warnings.warn(
            f'{document.id}: the mention "{words}" crosses a sentence boundary, at the end of '
            f"sentence {bisect_right(ends, first.start) + 1}"
            + f", and so do {others} more" * (others > 1)
            + ", and so does 1 more" * (others == 1)
            + f". It is written whole, but other tools for {format} may refuse or drop it. Join "
            "the sentences, or write conll-ua or json.",
            InputWarning,
            stacklevel=2,
        )
