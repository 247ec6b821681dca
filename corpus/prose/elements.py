"""Lay HTML out on a page as a browser would: blocks, inline elements, and what stays hidden."""

import re
from collections import Counter
from html import unescape
from html.parser import HTMLParser
from typing import NamedTuple

from antecede.corpus.prose.page import Page

_HEADINGS = frozenset("h1 h2 h3 h4 h5 h6".split())
_BLOCKS = _HEADINGS | frozenset(
    "address article aside blockquote body button caption center dd details dialog div dl dt "
    "fieldset figcaption figure footer form header hgroup hr legend li main menu nav ol p pre "
    "section summary table tbody td tfoot th thead tr ul".split()
)
_HIDDEN = frozenset(
    "audio canvas datalist iframe noembed noframes noscript object pre rp rt script select style "
    "svg template textarea title video xml xmp".split()
)
_CODE = frozenset("code kbd math samp tt var".split())
_VOID = frozenset("area base br col embed hr img input link meta param source track wbr".split())
_CELLS = frozenset(("td", "th"))
_ENDED_BY = {
    **dict.fromkeys(("p", *_HEADINGS), _BLOCKS - {"button"}),
    **dict.fromkeys(("dd", "dt"), frozenset(("dd", "dt"))),
    **dict.fromkeys(("rp", "rt"), frozenset(("rp", "rt"))),
    **dict.fromkeys(_CELLS, _CELLS | {"tr", "tbody", "tfoot"}),
    "li": frozenset(("li",)),
    "tr": frozenset(("tr", "tbody", "tfoot")),
    "option": frozenset(("option",)),
}
"""The start tags that end an element whose own end tag was left out."""
_UNDISPLAYED = re.compile(r"(?i)(?<![-\w])(?:display\s*:\s*none|visibility\s*:\s*hidden)")
_FOOTNOTE = re.compile(r"reference|footnote|noteref")


class _Element(NamedTuple):
    tag: str
    block: int
    """The place, among the open elements, of the innermost block."""
    hidden: bool
    heading: bool
    code: bool


class Elements(HTMLParser):
    """Reads ranges of the page's text. An element may stay open from one range to the next."""

    def __init__(self, page: Page) -> None:
        super().__init__()
        self._page = page
        self._open = [_Element("", 0, False, False, False)]
        self._counts: Counter[str] = Counter()
        self._lines: list[int] = []
        self._text_start: int | None = None
        self._code: list[tuple[int, int]] = []

    @property
    def depth(self) -> int:
        return len(self._open)

    @property
    def is_prose(self) -> bool:
        return not (self._open[-1].hidden or self._open[-1].code)

    def read(self, start: int, source: str) -> None:
        """`source` stands at `start` in the page's text."""
        self.reset()
        self._lines = [start, *(start + found.end() for found in re.finditer("\n", source))]
        self.feed(source)
        # What is left is text, unless it is a tag or a comment that the file breaks off in.
        if not re.match(r"<[!?/a-zA-Z]", self.rawdata):
            self.close()
        self._end_text()

    def add_text(self, start: int, end: int, *, one_line: bool = False) -> None:
        if self.is_prose:
            self._page.add_escaped(start, end, one_line=one_line)
        elif not self._open[-1].hidden:
            self._code.append((start, end))

    def close_to(self, depth: int) -> None:
        while len(self._open) > depth:
            closed, around = self._open.pop(), self._open[-1]
            self._counts[closed.tag] -= 1
            if closed.code and not around.code and self._code:
                code = "".join(self._page.visible.given[start:end] for start, end in self._code)
                self._page.add_code(self._code[0][0], self._code[-1][1], unescape(code))
                self._code = []
            if closed.tag in _BLOCKS and not around.hidden:
                self._page.begin(heading=around.heading)

    def handle_data(self, data: str) -> None:
        if self._text_start is None:
            self._text_start = self._offset()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._end_text()
        while tag in _ENDED_BY.get(self._open[self._open[-1].block].tag, ()):
            self.close_to(self._open[-1].block)
        around, values = self._open[-1], {name: value or "" for name, value in attrs}
        element = _Element(
            tag,
            len(self._open) if tag in _BLOCKS or tag in _ENDED_BY else around.block,
            around.hidden or _is_hidden(tag, values),
            around.heading or tag in _HEADINGS,
            around.code or tag in _CODE,
        )
        if tag in _BLOCKS and not element.hidden:
            self._page.begin(heading=element.heading)
        elif tag in ("br", "img", "input") and self.is_prose:
            self._page.add(self._offset(), self._offset(), "\n" if tag == "br" else " ")
        if tag not in _VOID:
            self._open.append(element)
            self._counts[tag] += 1

    def handle_endtag(self, tag: str) -> None:
        self._end_text()
        if tag in _HEADINGS:
            tag = next(filter(self._counts.get, sorted(_HEADINGS)), tag)
        if self._counts[tag]:
            self.close_to(next(n for n in range(self.depth)[::-1] if self._open[n].tag == tag))
        elif tag == "p" and self.is_prose:
            self._page.begin()

    def handle_comment(self, data: str) -> None:
        self._end_text()

    handle_decl = handle_pi = unknown_decl = handle_comment  # type: ignore[assignment]

    def parse_marked_section(self, i: int, report: bool = True) -> int:
        """A browser takes Word's `<![if ...]>` for a comment, where Python may raise an error."""
        return self.parse_bogus_comment(i)

    def _offset(self) -> int:
        line, column = self.getpos()
        return self._lines[line - 1] + column

    def _end_text(self) -> None:
        if self._text_start is not None:
            self.add_text(self._text_start, self._offset(), one_line=True)
            self._text_start = None


def _is_hidden(tag: str, attributes: dict[str, str]) -> bool:
    return (
        tag in _HIDDEN
        or "hidden" in attributes
        or bool(_UNDISPLAYED.search(attributes.get("style", "")))
        or (tag == "dialog" and "open" not in attributes)
        or (tag == "sup" and bool(_FOOTNOTE.search(attributes.get("class", ""))))
    )
