"""Where sentences begin: the segmenter decides wherever the spelling leaves that open."""

import re

import numpy as np
from numpy.typing import NDArray

from antecede.corpus.prose.english import any_of
from antecede.corpus.vocabulary import Flags, Integers, Strings
from antecede.parsing.builtin.stretches import SENTENCE_END, Stretches
from antecede.parsing.builtin.tokenizer import CLOSING_ABBREVIATIONS, OPENER, TITLE

_LONGEST_SENTENCE = 40
"""Words to a stop, on average, in text that is taken to be punctuated."""
_TITLE = re.compile(rf"{TITLE}\.")
_CLOSING = re.compile(rf"(?:{any_of(CLOSING_ABBREVIATIONS)}|Ph\.D|[A-Z](?:\.[A-Z])+|[ap]\.m)\.")
_OPENER = re.compile(f"(?!I$){OPENER}")


def sentence_column(stretches: Stretches, odds: NDArray[np.float32]) -> Integers:
    """From each spoken word's log odds of beginning one. The others stay with the word before."""
    words, spoken, _ = stretches
    forms, stretch = words.form[spoken], words.sentence[spoken]
    is_open = ~_after_a_title(forms) & ~_without_a_mark(forms, stretch)
    follows_an_emoji = np.diff(np.flatnonzero(spoken)) > 1
    has_ended = forms[:-1].map(_CLOSING.fullmatch) | follows_an_emoji  # "in D.C. *They* replied"
    found = (has_ended & forms[1:].map(_OPENER.fullmatch)) | (is_open & (odds[1:] > 0))
    is_glued = words.start[spoken][1:] == words.end[spoken][:-1]
    found = _outside_quotation_marks(found, forms, is_glued, stretch) & (np.diff(stretch) == 0)
    begins = np.zeros(len(words), np.intp)
    begins[np.flatnonzero(spoken)[1:]] = found
    return words.sentence + begins.cumsum()


def _after_a_title(forms: Strings) -> Flags:
    """No sentence ends with one: "Mrs. *Holm*"."""
    return forms[:-1].map(_TITLE.fullmatch)


def _without_a_mark(forms: Strings, stretch: Integers) -> Flags:
    """Where the writer uses stops, no sentence ends between two words."""
    stops, is_word = np.bincount(stretch, forms.among(SENTENCE_END)), forms.map(str.isalnum)
    is_punctuated: Flags = stops * _LONGEST_SENTENCE >= np.bincount(stretch)
    return is_punctuated[stretch[1:]] & is_word[:-1] & is_word[1:]


def _outside_quotation_marks(
    found: Flags, forms: Strings, is_glued: Flags, stretch: Integers
) -> Flags:
    """The segmenter sees no spaces, so it cannot tell a mark that opens from one that closes."""
    found, is_double = found.copy(), forms == '"'
    is_inside = stretch[:-2] == stretch[2:]
    for mark in (np.flatnonzero(forms[1:-1].among(('"', "'")) & is_inside) + 1).tolist():
        opens, has_ended = is_glued[mark], found[mark - 1] or found[mark]
        if is_glued[mark - 1] == opens:
            if not is_double[mark]:
                continue
            opens = is_double[stretch.searchsorted(stretch[mark]) : mark].sum() % 2 == 0
        if forms[mark + 1][0].isupper() and forms[mark - 1] in SENTENCE_END:
            # A question may have its speaker after it: '"Why?" Ann asked'.
            has_ended |= opens or forms[mark - 1] == "."
        found[mark - 1], found[mark] = has_ended and opens, has_ended and not opens
    return found
