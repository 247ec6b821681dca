"""Runs of tokens: a paragraph, or a part of a long one, and then each of its sentences."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from antecede.parsing.builtin.tokenizer import Offsets, tokenize
from antecede.parsing.spelling import plain_spelling

SENTENCE_END = (".", "?", "!")
LONGEST_STRETCH = 500
"""Tokens. Choosing heads is quadratic in a sentence's length."""


@dataclass(frozen=True, slots=True)
class Stretch:
    """Tokens of the text with that number. Emoji and citation marks have no form."""

    text: int
    offsets: Offsets
    spoken: Sequence[int]
    """The place of each form among the tokens."""
    forms: list[str]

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


def stretches(number: int, text: str) -> Iterator[Stretch]:
    """A long paragraph is cut at a sentence's likely end, or anywhere if it has none."""
    offsets, silent = tokenize(text)
    start = 0
    while start < len(offsets):
        end = start + LONGEST_STRETCH
        if end < len(offsets):
            likely = (
                place
                for place in range(end, start, -1)
                if text[slice(*offsets[place - 1])] in SENTENCE_END
                and text[offsets[place][0]].isupper()
            )
            end = next(likely, end)
        own = spans = offsets[start:end]
        spoken: Sequence[int] = range(len(own))
        if silent:
            spoken = [place for place in spoken if own[place][0] not in silent] or spoken
            spans = [own[place] for place in spoken]
        yield Stretch(number, own, spoken, [plain_spelling(text[a:b]) for a, b in spans])
        start = end
