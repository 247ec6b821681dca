"""Sentence breaks for a file that gives words but no sentences."""

import re
from collections.abc import Iterator, Sequence

from antecede.corpus.document import Span

_STOP = re.compile(r"\.|[.?!]*[?!][.?!]*")
_CLOSING = re.compile(r"[)\]}”’»]|''|-R[RSC]B-")
_LONGEST = 200
"""Words, where there is no stop."""


def find_sentences(forms: Sequence[str]) -> Iterator[Span]:
    """A sentence ends with a stop, and with the quotes and brackets that close after it."""
    start, stop, quoting = 0, "", False
    for index, form in enumerate(forms):
        closes = bool(_CLOSING.fullmatch(form) or _STOP.fullmatch(form)) or (
            form == '"' and (quoting or index + 1 == len(forms))
        )
        # "Who?" she asked.
        goes_on = form in ",;:" or (form[0].islower() and forms[index - 1] != stop)
        if (stop and not closes and not goes_on) or index - start == _LONGEST:
            yield start, index
            start = index
        stop = form if _STOP.fullmatch(form) else stop if closes and index > start else ""
        if form == '"':
            # A quotation of several paragraphs opens again in each without having closed.
            quoting = not quoting or index == start
    if forms:
        yield start, len(forms)
