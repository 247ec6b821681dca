"""Collect what shows of a marked-up text, and make a document of it."""

import re
from bisect import bisect_left
from html import unescape

from antecede.corpus.document import Document, Paragraph
from antecede.corpus.prose.turns import with_turns
from antecede.corpus.prose.visible import Visible

_ENTITY = re.compile(r"&(?:#[0-9]{1,9};?|#[xX][0-9a-fA-F]{1,9};?|\w{2,32};?)")
_ADDRESS = re.compile(
    r"(?:\b(?:https?|ftp|file)://|\bwww\.|\bmailto:)[^\s<>\"`]*[^\s<>\"`.,;:!?)\]'’”]"
    r"|(?<![\w.+-])[\w.+-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63})+"
)
_ONE_LINE = str.maketrans("\r\n", "  ")


class Page:
    """Collects the paragraphs of a text's visible part."""

    def __init__(self, text: str) -> None:
        self.visible = Visible(text)
        self._paragraphs = [Paragraph(0, 0)]
        self._code: list[tuple[int, int]] = []

    def add(self, start: int, end: int, shown: str | None = None) -> None:
        self.visible.add(start, end, shown)
        self._paragraphs[-1].end = self.visible.length

    def add_escaped(self, start: int, end: int, *, one_line: bool = False) -> None:
        """Text with character references."""
        text = self.visible.given
        for found in [*_ENTITY.finditer(text, start, end), None]:
            stop = found.start() if found else end
            self.add(start, stop, text[start:stop].translate(_ONE_LINE) if one_line else None)
            if found:
                self.add(*found.span(), unescape(found[0]))
                start = found.end()

    def add_code(self, start: int, end: int, code: str) -> None:
        """One word, in backticks, so that `it` is taken for no English word."""
        first = self.visible.length
        self.add(start, end, f"`{' '.join(code.split())}`")
        self._code.append((first, self.visible.length))

    def begin(self, *, heading: bool = False, speaker: str = "") -> None:
        """Start a paragraph."""
        if self._paragraphs[-1].start == self._paragraphs[-1].end:
            self._paragraphs.pop()
        else:
            self.visible.add(0, 0, "\n")
        place = self.visible.length
        self._paragraphs.append(Paragraph(place, place, heading, speaker))

    def document(self, identifier: str, source: str, markup: str) -> Document:
        text = self.visible.text
        paragraphs = with_turns(
            text, [p for p in self._paragraphs if text[p.start : p.end].strip()]
        )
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
