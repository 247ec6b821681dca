"""Read plain text, and find its paragraphs, headings and speakers."""

import re
import warnings

from antecede.corpus.document import Document, Paragraph
from antecede.corpus.errors import InputWarning
from antecede.corpus.formats import captions, html
from antecede.corpus.limits import check_length
from antecede.corpus.prose.english import is_foreign
from antecede.corpus.prose.lines import cut_at_line_ends
from antecede.corpus.prose.turns import with_turns

_LINE = re.compile(r"([^\r\n\u2029]*)(?:\r\n|[\r\n\u2029]|\Z)")
_HEADING = re.compile(r"\s{0,3}#{1,6}\s+(?=\S)")
_RULE = re.compile(r"\s*(?:[-=*_]\s*){3,}$")
_BULLET = re.compile(r"\s*[*•]\s+(?=\S)")
_ITEM = re.compile(r"\s*(?:[-–]|\d{1,2}[.)])\s+\S")
_LONGEST_WRAPPED_LINE = 200
_SAMPLE = 5_000
"""Characters that are enough to tell a language or a format by."""


def from_text(text: str, identifier: str, source: str = "") -> Document:
    """A string with its layout, and no words yet. It may hold a whole web page, or captions."""
    for format in (captions, html):
        if format.recognises(text[:_SAMPLE], ".txt"):
            return format.from_text(text, identifier, source)
    return as_plain(text, identifier, source)


def as_plain(text: str, identifier: str, source: str = "") -> Document:
    check_length(len(text), identifier, source)
    turns = with_turns(text, _paragraphs(text))
    paragraphs = [part for turn in turns for part in cut_at_line_ends(text, turn)]
    return Document(identifier, text, paragraphs=paragraphs, source=source)


def warn_unless_english(document: Document) -> None:
    if is_foreign((document.visible or document).text[:_SAMPLE]):
        warnings.warn(
            f"{document.source or document.id}: this does not look like English, the only "
            "language that Antecede knows. Expect wrong results.",
            InputWarning,
            stacklevel=2,
        )


def _paragraphs(text: str) -> list[Paragraph]:
    """A blank line ends a paragraph. So does every line end, where lines are not wrapped."""
    lines = [(match.start(), match[1]) for match in _LINE.finditer(text)]
    wrapped = (
        sum(len(line) for _, line in lines if len(line) > _LONGEST_WRAPPED_LINE) < len(text) / 2
    )
    paragraphs: list[Paragraph] = []
    is_open = False
    for start, line in lines:
        end = start + len(line)
        if not line.strip() or _RULE.match(line):
            if is_open and line.strip() and "\n" not in text[paragraphs[-1].start : start].rstrip():
                paragraphs[-1].heading = True
            is_open = False
        elif heading := _HEADING.match(line):
            paragraphs.append(Paragraph(start + heading.end(), end, heading=True))
            is_open = False
        elif (
            (bullet := _BULLET.match(line))
            or not is_open
            or _begins_an_item(text, paragraphs[-1], start, line)
            or not (wrapped or line.lstrip()[0].islower())
        ):
            paragraphs.append(Paragraph(start + (bullet.end() if bullet else 0), end))
            is_open = True
        else:
            paragraphs[-1].end = end
    return paragraphs


def _begins_an_item(text: str, before: Paragraph, start: int, line: str) -> bool:
    """Only beside another, or after a colon, since a wrapped line may begin with "12." too."""
    return bool(_ITEM.match(line)) and (
        bool(_ITEM.match(text, before.start))
        or bool(_ITEM.match(text, start + len(line)))
        or text[max(before.end - 9, 0) : before.end].rstrip().endswith(":")
    )
