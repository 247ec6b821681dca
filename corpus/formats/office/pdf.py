"""Find the lines of text on a PDF file's pages, with the library PDFium."""

import re
from collections.abc import Generator, Iterator
from contextlib import closing
from ctypes import c_double, create_string_buffer
from itertools import pairwise
from statistics import median_high, mode
from threading import Lock
from typing import NamedTuple

import pypdfium2
from pypdfium2 import raw

from antecede.corpus.formats.office.layout import Line, Page

IN_USE = Lock()
"""The library must not run in two threads at once."""

_LAST_HYPHEN = "\x02"
"""What the library puts for a hyphen at a line's end."""
_WORD = re.compile(r"[^\s\0-\x1f\ufffe]+\x02?")
_BULLET = re.compile(r"^[●○◦▪■‣\uf000-\uf0ff]$")
"""Word's bullets are private characters of a symbol font."""
_NOTE = re.compile(r"(?<=[^\d\W]{3}|..[.,;:?!)”’])\d{1,3}$")


class _Word(NamedTuple):
    text: str
    left: float
    right: float
    y: float
    size: float
    is_bold: bool
    direction: complex
    """That of its baseline. Its place is given as if the page were turned to make that level."""


def pages_of(data: bytes) -> Generator[Page, None, None]:
    """Words at an angle to the rest of their page, such as a watermark, are left out."""
    with closing(pypdfium2.PdfDocument(data)) as file:
        for number in range(len(file)):
            with closing(file[number]) as page:
                words = list(_words(page.get_textpage()))
                direction = mode([word.direction for word in words] or [1])
                level = [word for word in words if word.direction == direction]
                left, bottom, right, top = page.get_bbox()
                corners = complex(left, bottom), complex(right, top)
                bottom, top = sorted((corner / direction).imag for corner in corners)
                lines = [_line(cell, number) for row in _rows(level) for cell in _cells(row)]
                has_picture = any(page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))
            yield Page(lines, bottom, top, has_picture)


def _words(page: pypdfium2.PdfTextPage) -> Iterator[_Word]:
    """In the order of the file, which keeps each column together."""
    codes = (raw.FPDFText_GetUnicode(page.raw, index) for index in range(page.count_chars()))
    text = "".join(chr(code) if code < 0x110000 else "\ufffd" for code in codes)
    for found in _WORD.finditer(text):
        first, last = found.start(), found.end() - 1
        size, direction = _type_of(page, first)
        word = found[0].replace(_LAST_HYPHEN, "-").encode("utf-16-le", "surrogatepass")
        spelled = _BULLET.sub("•", word.decode("utf-16-le", "replace"))
        if _NOTE.search(spelled) and _type_of(page, last)[0] < 0.9 * size:
            spelled = _NOTE.sub(r"[\g<0>]", spelled)  # The parser passes over a mark so written.
        x, y = c_double(), c_double()
        raw.FPDFText_GetCharOrigin(page.raw, first, x, y)
        start = complex(x.value, y.value) / direction
        box = page.get_charbox(last, loose=True)
        right = max((complex(*corner) / direction).real for corner in (box[:2], box[2:]))
        yield _Word(spelled, start.real, right, start.imag, size, _is_bold(page, first), direction)


def _type_of(page: pypdfium2.PdfTextPage, index: int) -> tuple[float, complex]:
    """A character's size, and its direction to the nearest ten degrees or so."""
    raw.FPDFText_GetMatrix(page.raw, index, matrix := raw.FS_MATRIX())
    size = abs(raw.FPDFText_GetFontSize(page.raw, index) * complex(matrix.c, matrix.d))
    along = complex(matrix.a, matrix.b) or 1
    along *= 5 / abs(along)
    return size, complex(round(along.real), round(along.imag)) / 5 or 1


def _is_bold(page: pypdfium2.PdfTextPage, index: int) -> bool:
    raw.FPDFText_GetFontInfo(page.raw, index, name := create_string_buffer(128), len(name), None)
    return b"bold" in name.value.lower()


def _rows(words: list[_Word]) -> list[list[_Word]]:
    rows: list[list[_Word]] = []
    for word in words:
        last = rows[-1][-1] if rows else None
        if (
            last
            and abs(word.y - last.y) < 0.7 * max(word.size, last.size)
            and word.right > last.left
        ):
            rows[-1].append(word)
        else:
            rows.append([word])
    return rows


def _cells(row: list[_Word]) -> Iterator[list[_Word]]:
    """A table's cells stand further apart than words do. A list's number stays with its item."""
    gaps = [after.left - before.right for before, after in pairwise(row)]
    widest, start = 3 * min(gaps, default=0), 0
    for index, gap in enumerate(gaps, 1):
        is_number = index == 1 and len(row[0].text.strip("0123456789.()")) < 2
        if gap > max(widest, 1.2 * row[index].size) and not is_number:
            yield row[start:index]
            start = index
    yield row[start:]


def _line(words: list[_Word], page: int) -> Line:
    size = median_high(word.size for word in words)
    return Line(
        text=" ".join(word.text for word in words),
        page=page,
        left=words[0].left,
        right=words[-1].right,
        y=next(word.y for word in words if word.size == size),
        size=size,
        is_bold=all(word.is_bold for word in words),
        first_word=words[0].right - words[0].left,
    )
