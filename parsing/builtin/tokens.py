"""Cut text into tokens by spaCy's rules for English, and a long paragraph into passages."""

import re
from collections.abc import Iterator

from spacy import tokenizer, util
from spacy.lang.en import English
from spacy.vocab import Vocab

from antecede.parsing.spelling import EMOJI, EMOJI_CHARACTERS

Offsets = list[tuple[int, int]]

SENTENCE_END = (".", "?", "!")
# The tokenizer is quadratic in a run without spaces, and the networks in a sentence's length.
_RUN = re.compile(rf"({EMOJI.pattern})|[^\s{EMOJI_CHARACTERS}]{{1,200}}")
_LONGEST_PASSAGE = 500


class Tokenizer:
    """Its vocabulary is bare, since working out each new word's attributes doubles the time."""

    def __init__(self) -> None:
        rules = English.Defaults
        self._cut = tokenizer.Tokenizer(
            Vocab(),
            rules.tokenizer_exceptions,
            util.compile_prefix_regex(rules.prefixes or []).search,
            util.compile_suffix_regex(rules.suffixes or []).search,
            util.compile_infix_regex(rules.infixes or []).finditer,
            rules.token_match,
            rules.url_match,
        )

    def offsets(self, text: str) -> Offsets:
        runs, offsets = list(_RUN.finditer(text)), []
        spaced = " ".join(["." if run[1] else run[0] for run in runs])
        lengths = iter(self._cut(spaced).to_array("LENGTH").tolist())
        for run in runs:
            start, last = run.span()
            while start < last:
                length = next(lengths)
                offsets.append((start, start := last if run[1] else start + length))
        return offsets


def passages(text: str, offsets: Offsets) -> Iterator[Offsets]:
    """Cut a long paragraph at a sentence's likely end, or anywhere if it has none."""
    start = 0
    while start < len(offsets):
        end = start + _LONGEST_PASSAGE
        if end < len(offsets):
            likely = (
                place
                for place in range(end, start, -1)
                if text[slice(*offsets[place - 1])] in SENTENCE_END
                and text[offsets[place][0]].isupper()
            )
            end = next(likely, end)
        yield offsets[start:end]
        start = end
