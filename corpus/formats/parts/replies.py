"""Who wrote each part of an e-mail's body: its sender, or someone whom it quotes."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from antecede.corpus.document import Paragraph
from antecede.corpus.formats.plain import as_plain
from antecede.corpus.prose.english import is_first_name

_MARKS = re.compile(r"(?m)^(?: {0,3}>(?!From ))+")
_INTRODUCTION = re.compile(
    r"""(?mx)^[ ]*(?:
        On[ ].{0,80}\d(?:\s?[AaPp][Mm])?,?\s
        (?P<writer>[^\d<]{1,80}<[^<>]{1,200}>|[^\d<\n]{1,80}|\S+@\S+)\s+wrote:[ ]*$
      | (?:(?:[-_]{3}.{0,60}|Begin[ ]forwarded[ ]message:)\s{1,9})? From:[ ](?P<sender>.{1,300})
        (?:\s{1,9}^[ ]*(?:Sent|Date|To|Cc|Reply-To|Subject):.*)+
    )"""
)
"""A line such as "On 3 May 2024, Bo Lund wrote:", or the headers above a forwarded message."""


def name_in(address: str) -> str:
    """Bo Lund for `"Lund, Bo" <bo@example.org>`, and the address where it has no name."""
    name, _, rest = re.sub(r"^\s*\S+@\S+ \((.+)\)\s*$|\[mailto:.*", r"\1", address).partition("<")
    name = " ".join(name.replace("\\", "").strip("\"' \t\n").split()) or rest.partition(">")[0]
    family, comma, given = name.partition(", ")
    return f"{given} {family}" if comma and is_first_name(given.split()[0]) else name


def paragraphs_of(text: str, sender: str) -> list[Paragraph]:
    """Without the lines that introduce a quoted message, or the marks before its own."""
    clean = _MARKS.sub(lambda found: " " * len(found[0]), text)
    writers, paragraphs, start = {0: sender}, [], 0
    for found in [*_INTRODUCTION.finditer(clean), None]:
        for depth, first, last in _levels(text, start, found.start() if found else len(text)):
            writer = writers.get(depth, f"Unnamed {depth}")
            for own in as_plain(clean[first:last], "").paragraphs:
                paragraphs.append(_placed(own, first, text, writer))
        if found:
            start, depth = found.end(), _depth(text, found.start())
            following = re.compile(r"(?m)^.*\S").search(clean, start)
            depth = max(depth, _depth(text, following.start()) if following else 0)
            writers[depth] = name_in(found["writer"] or found["sender"])
    return paragraphs


def _depth(text: str, line_start: int) -> int:
    return marks[0].count(">") if (marks := _MARKS.match(text, line_start)) else 0


def _levels(text: str, start: int, end: int) -> Iterator[tuple[int, int, int]]:
    """Each run of lines with as many quotation marks: that number, and its range."""
    lines = re.compile(".+").finditer(text, start, end)
    for depth, run in groupby(lines, lambda line: _depth(text, line.start())):
        own = list(run)
        yield depth, own[0].start(), own[-1].end()


def _placed(paragraph: Paragraph, offset: int, text: str, writer: str) -> Paragraph:
    start, end = paragraph.start + offset, paragraph.end + offset
    gaps = [(a + offset, b + offset) for a, b in paragraph.gaps]
    gaps += [marks.span() for marks in _MARKS.finditer(text, start, end)]
    speaker = paragraph.speaker or writer
    return replace(paragraph, start=start, end=end, gaps=sorted(gaps), speaker=speaker)
