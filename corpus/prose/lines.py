"""Tell a line end that the writer meant from one where running text was wrapped."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import pairwise

from antecede.corpus.document import Paragraph
from antecede.corpus.prose.english import OPENERS, any_of

_LINE = re.compile(r"\S(?:[^\r\n\u2029]*\S)?")
_STOP = re.compile(r"[.?!…][\"'”’)\]]*$")
_FULL_STOP = re.compile(r"\.[\"'”’)]*(?!\S)")
_UNFINISHED = re.compile(
    r"(?:[-\u2010\u00ad–—;:&/(]|(?<!\S)(?:an?|the|my|your|our|their|its|of|to|at|by|for|from|with"
    r"|into|and|or|but|as|than|if|because|is|are|was|were|called|named))$"
)
_OPENS = re.compile(rf"(?!I\b){any_of(OPENERS)}(?![\w.-])")
_SPEAKS = re.compile(r"(?i)\b(?:i|you|s?he|it|we|they|hi|hello|hey|dear)\b|,$")
_FULL_LINE = 50
"""Characters. Running text is seldom wrapped sooner."""
_ROOM = 0.7
"""The share of its width that a wrapped line fills at least, with the word that did not fit."""
_LONGEST_GREETING = 5


def cut_at_line_ends(
    text: str, paragraph: Paragraph, width_of: Callable[[int, int], int] | None = None
) -> Iterator[Paragraph]:
    """A title, a greeting or a message without a full stop is a paragraph of its own.

    `width_of` gives a range's length in the file, where markup has been left out of it.
    """
    found = list(_LINE.finditer(text, paragraph.start, paragraph.end))
    if len(found) < 2 or paragraph.heading or paragraph.gaps:
        yield paragraph
        return
    lines = [line[0] for line in found]
    widths = [width_of(*line.span()) if width_of else len(line[0]) for line in found]
    start = paragraph.start
    for number, is_title in _meant_ends(lines, widths):
        is_title &= not paragraph.speaker
        yield replace(paragraph, start=start, end=found[number].end(), heading=is_title)
        start = found[number + 1].start()
    yield replace(paragraph, start=start)


def _meant_ends(lines: list[str], widths: list[int]) -> Iterator[tuple[int, bool]]:
    """Each line that ends a paragraph, and whether it is a title."""
    last_stop = max((n for n, line in enumerate(lines) if _FULL_STOP.search(line)), default=-1)
    filled = [
        width + 1 + len(below.split()[0]) for width, below in zip(widths, lines[1:], strict=False)
    ]
    longest = max(map(len, lines))
    is_narrow_column = len(filled) > 2 and min(filled) > max(widths) > _FULL_LINE / 2
    full = 0 if is_narrow_column else max(_FULL_LINE, _ROOM * longest)
    is_ragged = sum(own >= full for own in filled) * 2 <= len(filled)
    are_messages = sum(bool(_UNFINISHED.search(line)) for line in lines) * 8 <= len(lines)
    first, widest, in_quotation = 0, 0, False
    for number, (line, below) in enumerate(pairwise(lines)):
        is_fresh, widest = not widest, max(widest, filled[number])
        is_short = widest < _ROOM * len(below) or filled[number] < _ROOM * min(widest, longest)
        has_room = is_ragged or filled[number] < full
        has_stop, has_capital = bool(_STOP.search(line)), below[0].isupper()
        in_quotation ^= len(re.findall('["“”]', line)) % 2 == 1
        if has_stop or in_quotation or _UNFINISHED.search(line):
            is_meant = False
        elif line.endswith(","):  # "Dear Ann,", "Kind regards,"
            is_meant = is_fresh and has_capital and len(line.split()) <= _LONGEST_GREETING
            is_meant &= is_short or number > last_stop
        elif number >= last_stop and are_messages and has_room:
            # Whoever begins one line with a capital begins every sentence with one.
            is_meant = not below[0].islower() or lines[first][0].islower()
        else:
            is_meant = (is_short and has_capital) or (has_room and bool(_OPENS.match(below)))
        if is_meant:
            if is_fresh and first < number:
                yield number - 1, False
            yield number, is_fresh and is_short and number < last_stop and not _SPEAKS.search(line)
            first = number + 1
        if is_meant or has_stop:
            widest = 0
