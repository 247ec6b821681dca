"""Collect what shows of a marked-up text, and make a document of it."""

import re
from bisect import bisect_left
from collections.abc import Iterable
from html import unescape
from html.entities import html5
from itertools import chain, groupby
from typing import NamedTuple

from antecede.corpus.document import Document, Paragraph
from antecede.corpus.prose.lines import cut_at_line_ends
from antecede.corpus.prose.turns import with_turns
from antecede.corpus.prose.visible import Visible

_WITHOUT_SEMICOLON = "|".join(sorted((name for name in html5 if name[-1] != ";"), reverse=True))
_ENTITY = re.compile(
    rf"&(?:#[0-9]{{1,9}};?|#[xX][0-9a-fA-F]{{1,9}};?|\w{{2,32}};|{_WITHOUT_SEMICOLON})"
)
_ADDRESS = re.compile(
    r"(?:\b(?:https?|ftp|file)://|\bwww\.|\bmailto:)[^\s<>\"`]*[^\s<>\"`.,;:!?)\]'’”]"
    r"|(?<![\w.+-])[\w.+-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63})+"
)


class Run(NamedTuple):
    """A range of a marked-up text that may show."""

    start: int
    end: int
    written: str
    """What it shows as, once its character references are decoded."""
    block: int = 0
    heading: bool = False
    code: int = 0
    """Runs that share a number other than 0 are one word."""
    gap: str = ""
    """The space or line end before it."""
    aside: int = 0


class Html(NamedTuple):
    """Source that only a browser's rules can lay out."""

    source: str
    start: int = 0


class Page:
    """Collects the paragraphs of a text's visible part."""

    def __init__(self, text: str) -> None:
        self.visible = Visible(text)
        self._paragraphs = [Paragraph(0, 0)]
        self._code: list[tuple[int, int]] = []

    def add(self, start: int, end: int, shown: str | None = None) -> None:
        self.visible.add(start, end, shown)
        self._paragraphs[-1].end = self.visible.length

    def add_escaped(self, start: int, end: int, written: str | None = None) -> None:
        """Text with character references."""
        written, done = self.visible.given[start:end] if written is None else written, 0
        for found in _ENTITY.finditer(written):
            self.add(start + done, start + found.start(), written[done : found.start()])
            self.add(start + found.start(), start + found.end(), unescape(found[0]))
            done = found.end()
        self.add(start + done, end, written[done:])

    def add_runs(self, runs: Iterable[Run]) -> None:
        block = None
        for _, together in groupby(runs, lambda run: (run.block, run.code or -run.end)):
            first, *rest = together
            if first.block != block:
                self.begin(heading=first.heading, aside=first.aside)
            else:
                self.add(first.start, first.start, first.gap)
            block = first.block
            if first.code:
                code = "".join(run.gap + unescape(run.written) for run in (first, *rest))
                self._add_code(first.start, (first, *rest)[-1].end, code)
            else:
                self.add_escaped(first.start, first.end, first.written)

    def _add_code(self, start: int, end: int, code: str) -> None:
        """One word, in backticks, so that `it` is taken for no English word."""
        first = self.visible.length
        self.add(start, end, f"`{' '.join(code.split())}`")
        self._code.append((first, self.visible.length))

    def begin(self, *, heading: bool = False, speaker: str = "", aside: int = 0) -> None:
        """Start a paragraph."""
        if self._paragraphs[-1].start == self._paragraphs[-1].end:
            self._paragraphs.pop()
        else:
            self.visible.add(0, 0, "\n")
        place = self.visible.length
        self._paragraphs.append(Paragraph(place, place, heading, speaker, aside=aside))

    def _width_of(self, start: int, end: int) -> int:
        return max(end - start, len(range(*self.visible.origin(start, end))))

    def document(self, identifier: str, source: str, markup: str) -> Document:
        text = self.visible.text
        paragraphs = with_turns(
            text, [p for p in self._paragraphs if text[p.start : p.end].strip()]
        )
        if markup:  # A caption's lines end anywhere.
            parts = (cut_at_line_ends(text, own, self._width_of) for own in paragraphs)
            paragraphs = [*chain.from_iterable(parts)]
        for paragraph in paragraphs:
            first, last = (bisect_left(self._code, (n,)) for n in (paragraph.start, paragraph.end))
            addresses = _ADDRESS.finditer(text, paragraph.start, paragraph.end)
            paragraph.verbatim = self._code[first:last] + [found.span() for found in addresses]
        return Document(
            identifier,
            self.visible.given,
            paragraphs=paragraphs,
            source=source,
            markup=markup,
            visible=self.visible,
        )
