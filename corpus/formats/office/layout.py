"""Make paragraphs of a PDF file's lines, without what is printed in the margins of its pages."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from statistics import median, median_low

from antecede.corpus.prose.hyphenation import Hyphenation

_PAGE_NUMBER = re.compile(r"(?:[-–—] ?|(?i:page) )?(?:\d{1,3}|[ivx]+)(?: ?(?:of|/) ?\d+| ?[-–—])?")
_STOP = re.compile(r"(?<!\b[A-Z])(?<!\b(?:Mr|Ms|Dr|St))(?<!\bMrs)[.?!:…][\"'”’)]*(?:\[\d+\])?$")
_GOES_ON = re.compile(r"(?:\w[-,]|\b(?:the|an?|of|to|in|and|or|by|for|with|that))$")
_ITEM = re.compile(r"(?:[•*–-]|\(?(?:\d{1,2}|[a-z])[.)]) ")
_SHORT = 25
"""Characters. Even a newspaper's column holds more."""
_EDGE, _MARGIN = 50, 72
"""Points from the top or the bottom of the paper: where a body seldom begins, and where most do."""
_NEAR = 12
"""So many lines before and after a line show the width of its column."""


@dataclass(frozen=True, slots=True, eq=False)
class Line:
    """Lengths are in points, and `y` grows upwards."""

    text: str
    page: int
    left: float
    right: float
    y: float
    size: float
    is_bold: bool
    first_word: float
    """The width of its first word."""


@dataclass(frozen=True, slots=True)
class Page:
    lines: list[Line]
    bottom: float
    top: float
    has_picture: bool


def without_margins(pages: list[Page]) -> list[Page]:
    """Running headers, footers and page numbers are peeled off, a row at a time."""
    size = _usual_size([line for page in pages for line in page.lines])
    for is_top in (True, False) * 3:
        running = set(_running(pages, size, is_top))
        pages = [replace(p, lines=[own for own in p.lines if own not in running]) for p in pages]
    return pages


def _usual_size(lines: list[Line]) -> float:
    return median([line.size for line in lines for _ in line.text[::10]] or [0])


def _running(pages: list[Page], size: float, is_top: bool) -> Iterator[Line]:
    """The outermost rows, at a height where most pages repeat their words or count on."""
    by_height = defaultdict(list)
    for page in (page for page in pages if page.lines):
        depths = {own: page.top - own.y if is_top else own.y - page.bottom for own in page.lines}
        depth = min(depths.values())
        row = [line for line in page.lines if depths[line] < depth + size / 2]
        largest, text = max(line.size for line in row), " ".join(line.text for line in row)
        is_title = largest > 1.2 * size or (depth > _MARGIN and all(own.is_bold for own in row))
        if is_title or depth > (page.top - page.bottom) / 5:
            continue
        inner = sorted(depths.values())[len(row) :][:3]
        is_apart = any(b - a > 1.6 * size for a, b in pairwise([depth, *inner]))
        is_small = depth < _EDGE and largest < 0.9 * size and not _STOP.search(text)
        if _PAGE_NUMBER.fullmatch(text) or (is_apart and is_small):
            yield from row
        row *= is_apart or not (inner or _STOP.search(text))
        by_height[round(depth / 3)].append((row, _marks(text, row[0].page) if row else set()))
    for rows in by_height.values():
        counts = Counter(mark for _, marks in rows for mark in marks)
        repeated = sum(any(counts[mark] > 1 for mark in marks) for _, marks in rows)
        if repeated > max(len(rows) / 2, len(pages) / 10):
            yield from (line for row, _ in rows for line in row)


def _marks(text: str, page: int) -> set[str | int]:
    """What another page's row may share: its words, or a number that counts the pages."""
    if _STOP.search(text):  # Footnotes and questions may count on too.
        return {text}
    numbers = re.findall(r"^\d{1,4}(?= |$)|\b\d{1,4}$", text)
    return {re.sub(r"\d+", "0", text), *(int(number) - page for number in numbers)}


def text_of(pages: list[Page]) -> str:
    """Plain text, with a blank line between paragraphs and "#" before a heading."""
    lines = [line for page in pages for line in page.lines]
    size, blocks = _usual_size(lines), []
    for paragraph in _paragraphs(lines):
        text = "\n".join(line.text for line in paragraph)
        stands_out = all(line.size > 1.15 * size or line.is_bold for line in paragraph)
        blocks.append("# " * (stands_out and len(paragraph) < 4 and text[-1] not in ".,") + text)
    text, pieces, done = "\n\n".join(blocks), [], 0
    for start, end in Hyphenation(text).breaks(0, len(text)):
        pieces.append(text[done:start])
        done = end
    return re.sub(r"(?<!\n)\n(?!\n)", " ", "".join([*pieces, text[done:]])) + "\n"


def _paragraphs(lines: list[Line]) -> list[list[Line]]:
    """A footnote or a caption that interrupts a sentence comes after that paragraph."""
    steps = defaultdict(list)
    for before, line in pairwise(lines):
        if _is_below(line, before) and line.text[0].islower():
            steps[round(line.size)].append(before.y - line.y)
    leadings = {size: median_low(own) for size, own in steps.items()}
    size, paragraphs, body = _usual_size(lines), list[list[Line]](), list[Line]()
    for index, line in enumerate(lines):
        near, after = lines[max(index - _NEAR, 0) : index + _NEAR], lines[index + 1 : index + 2]
        leading = leadings.get(round(line.size), 2.4 * line.size)
        is_body = abs(line.size - size) < 0.05 * size
        last = paragraphs[-1] if paragraphs else []
        if is_body and body and not _STOP.search(body[-1].text) and last[-1].size < 0.95 * size:
            last = body if line.text[0].islower() or not _is_below(line, body[-1]) else last
        if last and not _begins(line, last[-1], after, near, leading):
            last.append(line)
        else:
            paragraphs.append(last := [line])
        body = last if is_body else body
    return paragraphs


def _is_below(line: Line, other: Line) -> bool:
    return line.y < other.y - other.size / 2 and _shares_column(line, other)


def _shares_column(line: Line, other: Line) -> bool:
    return line.page == other.page and line.left < other.right and other.left < line.right


def _begins(line: Line, last: Line, after: list[Line], near: list[Line], leading: float) -> bool:
    """Whether a line begins a paragraph: by its type, a gap, an indent, or a short line before."""
    if line.page == last.page and abs(line.y - last.y) < last.size / 2:  # A table's next cell.
        return True
    is_item, has_stop = bool(_ITEM.match(line.text)), bool(_STOP.search(last.text))
    goes_on = line.text[0].islower() or bool(_GOES_ON.search(last.text))
    if abs(line.size - last.size) > 0.15 * line.size or line.text[0] == "•":
        return True
    margin = min(own.left for own in [last, *near] if _shares_column(own, last) or own is last)
    width = max(own.right - own.left for own in near)
    room = (margin + width - last.right - line.first_word) / line.size
    is_long = any(len(own.text) >= _SHORT for own in (near if room < 1 else [last]))
    if goes_on and not (has_stop or is_item) and is_long and (room < 1 or not last.is_bold):
        return False
    if line.is_bold != last.is_bold or not is_long or room > (1 if has_stop else 5):
        return True
    if _is_below(line, last) and last.y - line.y > 1.15 * leading:
        return True
    around = [last] * (_is_below(line, last) and not _ITEM.match(last.text))
    around += [own for own in after if _is_below(own, line)]
    is_indented = any(line.left > own.left + line.size / 2 for own in around)
    is_reply = line.text[0] in '"“‘' and (last.text[0] in '"“‘' or last.text[-1] in '"”’')
    ends_early = line.page != last.page and last.y > line.y / 3
    return (has_stop and (is_indented or is_reply or ends_early)) or (
        is_item and (has_stop or not goes_on)
    )
