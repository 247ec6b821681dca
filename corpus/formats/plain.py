"""Read plain text, and find its paragraphs, headings and speakers."""

import re
import warnings
from collections.abc import Iterable, Iterator

from antecede.corpus import limits
from antecede.corpus.builder import name_after, too_long
from antecede.corpus.document import Document, Paragraph
from antecede.corpus.errors import InputError, InputWarning

_LINE = re.compile(r"([^\r\n\u2029]*)(?:\r\n|[\r\n\u2029]|\Z)")
_HEADING = re.compile(r"\s{0,3}#{1,6}\s+(?=\S)")
_RULE = re.compile(r"\s*(?:[-=*_]\s*){3,}$")
_BULLET = re.compile(r"\s*[*•]\s+(?=\S)")
_LABEL = re.compile(
    r"\s*((?:[^\W\d_][\w\u0300-\u036f.'’-]{0,30}\s){0,3}\w[\w\u0300-\u036f'’-]{0,30}):\s+"
)
_NOT_SPEAKERS = re.compile(
    r"(?i)(notes?|n\.?b|p\.?s|warning|caution|tip|hint|example|source|subject|title|date|from|to"
    r"|re|update|summary|abstract|(step|figure|table|chapter|part|section|day) \w+)$"
)
_LONGEST_WRAPPED_LINE = 200
_ENGLISH = frozenset(
    "the of and to is was that it for with on as by at from are were be been this have has had "
    "not but they he she we you his her their its which who will would can there what".split()
)


def read(lines: Iterable[str], source: str) -> Iterator[Document]:
    text = "".join(lines)
    yield from_text(text, name_after(source), source)


def from_text(text: str, identifier: str, source: str = "") -> Document:
    """A document that has its layout, and no words yet."""
    if len(text) > limits.DOCUMENT_CHARACTERS:
        raise InputError(f"{source or identifier}: {too_long(identifier)}")
    return Document(identifier, text, paragraphs=_paragraphs(text), source=source)


def warn_unless_english(document: Document) -> None:
    """Warn if the text is mostly in another script, or has none of English's small words."""
    sample = document.text[:5_000].lower()
    words = re.findall(r"[^\W\d_]+", sample)
    letters = "".join(words)
    other_script = len(re.findall("[^\0-\u036f]", letters)) > max(len(letters) / 2, 3)
    small_words = sum(map(_ENGLISH.__contains__, words))
    if other_script or (len(words) >= 12 and small_words < len(words) / 20):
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
    labels = [label for _, line in lines if (label := _speaker(line))]
    transcript = len(labels) > 1 or any(label[1].isupper() for label in labels)
    paragraphs: list[Paragraph] = []
    speaker, is_open = "", False
    for start, line in lines:
        end = start + len(line)
        label = _speaker(line) if transcript else None
        if not line.strip() or _RULE.match(line):
            if is_open and line.strip() and "\n" not in text[paragraphs[-1].start : start].rstrip():
                paragraphs[-1].heading = True
            is_open = False
        elif heading := _HEADING.match(line):
            paragraphs.append(Paragraph(start + heading.end(), end, heading=True))
            is_open = False
        elif label and (speaker or not is_open or label[1].isupper()):
            speaker, is_open = " ".join(label[1].split()), True
            paragraphs.append(Paragraph(start + label.end(), end, speaker=speaker))
        elif (
            (bullet := _BULLET.match(line))
            or not is_open
            or not (wrapped or line.lstrip()[0].islower())
        ):
            paragraphs.append(
                Paragraph(start + (bullet.end() if bullet else 0), end, False, speaker)
            )
            is_open = True
        else:
            paragraphs[-1].end = end
    return paragraphs


def _speaker(line: str) -> re.Match[str] | None:
    """The label of a line such as "DR LEE: Come in."."""
    label = _LABEL.match(line)
    if label is None or _NOT_SPEAKERS.match(label[1]) or label[1].isdigit():
        return None
    return label if all(w[0].isupper() or w.isdigit() for w in label[1].split()) else None
