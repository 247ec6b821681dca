"""Who wrote each part of an e-mail's body: its sender, or someone whom it quotes."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from antecede.corpus.document import Paragraph
from antecede.corpus.formats.parts.attributions import MARKS, attributions, depth_after, depth_at
from antecede.corpus.formats.plain import as_plain

_SIGNATURE = re.compile(r"(?m)^ *-- *$")
"""The line above one."""


def paragraphs_of(text: str, sender: str) -> list[Paragraph]:
    """Without the lines that introduce a quoted message, or the marks before its own."""
    clean = _SIGNATURE.sub(_blank, MARKS.sub(_blank, text))
    writers, paragraphs, start = {0: sender}, [], 0
    for found in [*attributions(text, clean), None]:
        for depth, first, last in _levels(text, start, found.start if found else len(text)):
            writer, part, done = writers.get(depth, f"Unnamed {depth}"), clean[first:last], 0
            speaker = ""
            for own in as_plain(part, "").paragraphs:
                # A label in a message, such as "Bo:", holds only as far as the next blank line.
                if (between := part[done : own.start]).strip() or between.count("\n") > 1:
                    speaker = own.speaker if between.strip() else ""
                paragraphs.append(_placed(own, first, text, speaker or writer))
                done = own.end
        if found:
            start, depth = found.end, max(depth_at(text, found.start), depth_after(text, found.end))
            writers = {level: name for level, name in writers.items() if level < depth}
            writers[depth] = found.writer
    return paragraphs


def _blank(found: re.Match[str]) -> str:
    return " " * len(found[0])


def _levels(text: str, start: int, end: int) -> Iterator[tuple[int, int, int]]:
    """Each run of lines with as many quotation marks: that number, and its range."""
    lines = re.compile(".+").finditer(text, start, end)
    for depth, run in groupby(lines, lambda line: depth_at(text, line.start())):
        own = list(run)
        yield depth, own[0].start(), own[-1].end()


def _placed(paragraph: Paragraph, offset: int, text: str, speaker: str) -> Paragraph:
    start, end = paragraph.start + offset, paragraph.end + offset
    gaps = [(a + offset, b + offset) for a, b in paragraph.gaps]
    gaps += [marks.span() for marks in MARKS.finditer(text, start, end)]
    return replace(paragraph, start=start, end=end, gaps=sorted(gaps), speaker=speaker)
