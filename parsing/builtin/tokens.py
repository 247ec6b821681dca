"""Cut text into tokens by spaCy's rules for English, and a long paragraph into passages."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from spacy import tokenizer, util
from spacy.lang.en import English
from spacy.vocab import Vocab

from antecede.parsing.spelling import EMOJI, EMOJI_CHARACTERS, plain_spelling

Offsets = list[tuple[int, int]]

SENTENCE_END = (".", "?", "!")
# The tokenizer is quadratic in a run without spaces, and the networks in a sentence's length.
_DASH = "(?:--+|—)"
_RUN = re.compile(
    rf"({EMOJI.pattern})|{_DASH}(?=[\"'])|(?:[^-—\s{EMOJI_CHARACTERS}]|(?!{_DASH}[\"'])[-—]){{1,200}}"
)
"""A dash before a quotation mark ends a run, as in `said--"no`."""
_BY_A_QUOTATION_MARK = ('"', r'[,.?!](?=")', f'(?<="){_DASH}')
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
            util.compile_infix_regex([*_BY_A_QUOTATION_MARK, *(rules.infixes or [])]).finditer,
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


@dataclass(frozen=True, slots=True)
class Stretch:
    """Tokens of the text with that number. An emoji says nothing of syntax, and has no form."""

    text: int
    offsets: Offsets
    spoken: Sequence[int]
    """The place of each form among the tokens."""
    forms: list[str]

    @classmethod
    def of(cls, number: int, text: str, offsets: Offsets) -> "Stretch":
        spoken: Sequence[int] = range(len(offsets))
        spans = offsets
        if not text.isascii() and EMOJI.search(text, offsets[0][0], offsets[-1][1]):
            spoken = [n for n in spoken if not EMOJI.match(text, offsets[n][0])] or spoken
            spans = [offsets[n] for n in spoken]
        return cls(
            number, offsets, spoken, [plain_spelling(text[start:end]) for start, end in spans]
        )

    def __len__(self) -> int:
        return len(self.offsets)

    def cut(self, starts: list[int]) -> Iterator["Stretch"]:
        """Before each of those forms."""
        cuts = pairwise([0, *(self.spoken[start] for start in starts[1:]), len(self)])
        for (start, end), (first, last) in zip(
            pairwise([*starts, len(self.forms)]), cuts, strict=True
        ):
            spoken = [place - first for place in self.spoken[start:end]]
            yield Stretch(self.text, self.offsets[first:last], spoken, self.forms[start:end])
