"""Read a PDF file as plain text, and other documents as the Markdown that anydoc makes of them."""

import re
import warnings
import zlib
from collections.abc import Iterable
from contextlib import closing, suppress
from io import BytesIO
from typing import Literal
from zipfile import BadZipFile, ZipFile

from antecede.corpus import limits
from antecede.corpus.document import Document
from antecede.corpus.errors import InputError, InputWarning, how_to_install
from antecede.corpus.formats import markdown, plain
from antecede.corpus.io.charsets import marked

Kind = Literal["docx", "doc", "odt", "rtf", "pdf", "epub"]
KINDS = {
    "docx": "a Word file (.docx)",
    "doc": "a Word file (.doc)",
    "odt": "an OpenDocument text",
    "rtf": "a rich text file",
    "pdf": "a PDF file",
    "epub": "an EPUB file",
}

_ZIP, _OLD_OFFICE, _RTF = b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"{\\rtf"
_OLD_WORD = "WordDocument".encode("utf-16-le")
_OPEN_TEXT = b"application/vnd.oasis.opendocument.text"
_LOCKED_OFFICE = "EncryptedPackage".encode("utf-16-le")
_LOCKED_CHAPTER = re.compile(rb"""URI=["'][^"']*\.(?:x?html?|xml)["']""")
_DEFLATED = re.compile(rb"stream\r?\n(?=x)")
_BLOCK = 1 << 14
_MARKUP = (".xml", ".html", ".htm", ".xhtml", ".opf")
_MOST_LISTED = 10

_DAMAGED = "this file is damaged or cut off. Copy, fetch or export it again."
_ENCRYPTED = "this file is encrypted. Open it with its password or key, and save a copy without."
_OTHER = (
    "this is an archive or an Office file, but no text document. Unpack it, or save its text "
    "as .docx or as plain UTF-8."
)
_SCANS = "If it holds scans, add their text with an OCR program, such as OCRmyPDF."
_TOO_LARGE = "Split it into several files, or export its text."


def recognises(head: bytes, suffix: str) -> bool:
    """By its first bytes. The name counts unless the file is text."""
    is_text = head and (marked(head) or b"\0" not in head) and b"%PDF-" not in head[:1024]
    return head.startswith((b"%PDF-", _ZIP, _OLD_OFFICE, _RTF)) or (
        suffix[1:] in KINDS and not is_text
    )


def read(blocks: Iterable[bytes], identifier: str, source: str, asked: str | None) -> Document:
    try:
        data = _whole(blocks)
        kind = _kind_of(data)
        if asked and kind != asked:
            raise _Refusal(f"this is not {KINDS[asked]}. Leave --from out, or give another file.")
        if not kind:
            raise _Refusal(_DAMAGED)
        try:
            text = (
                _text_of_pdf(data, identifier, source)
                if kind == "pdf"
                else _markdown_of(data, kind)
            )
        except ModuleNotFoundError:
            remedy = how_to_install("documents")
            raise _Refusal(f"{KINDS[kind]} needs the extra `documents`. {remedy}") from None
        if not text.strip():
            raise _Refusal(f"this file has no text. {_SCANS}")
    except _Refusal as refusal:
        raise InputError(f"{source}: {refusal}") from None
    limits.check_length(len(text), identifier, source)
    return (plain.as_plain if kind == "pdf" else markdown.from_text)(text, identifier, source)


class _Refusal(Exception):
    """A fault that lacks only its file's name."""


def _whole(blocks: Iterable[bytes]) -> bytes:
    data = BytesIO()
    for block in blocks:
        data.write(block)
        _check_size(data.tell(), limits.PACKED_BYTES, "this file has")
    return data.getvalue()


def _check_size(size: int, most: int, what: str) -> None:
    if size > most:
        raise _Refusal(f"{what} more than {most:,} bytes, which is the limit. {_TOO_LARGE}")


def _check_streams(pdf: bytes) -> None:
    """The library would unpack each stream whole, whatever its size. It leaves pictures packed."""
    size = place = 0
    while found := _DEFLATED.search(pdf, place):
        header = pdf[place : found.start()].rpartition(b"obj")[2]
        place, stream = found.end(), zlib.decompressobj()
        with suppress(zlib.error):
            while place < len(pdf) and not stream.eof and not re.search(rb"/Image\b", header):
                size += len(stream.decompress(block := pdf[place : place + _BLOCK]))
                place += len(block) - len(stream.unused_data)
                _check_size(size, limits.PACKED_BYTES, "it unpacks to")


def _kind_of(data: bytes) -> Kind | None:
    if data.startswith(_OLD_OFFICE):  # Word wraps a locked .docx file in its older format.
        if _OLD_WORD in data:
            return "doc"
        raise _Refusal(_ENCRYPTED if _LOCKED_OFFICE in data else _OTHER)
    if data.startswith(_RTF):
        return "rtf" if data.rstrip(b"\0 \r\n").endswith(b"}") else None
    if not data.startswith(_ZIP):
        return "pdf" if b"%PDF-" in data[:1024] else None
    try:
        with ZipFile(BytesIO(data)) as archive:
            return _kind_of_archive(archive)
    except (BadZipFile, EOFError, NotImplementedError, ValueError, zlib.error):
        raise _Refusal(_DAMAGED) from None


def _kind_of_archive(archive: ZipFile) -> Kind:
    """Its sizes are checked before it is unpacked, and its checksums show that they are true."""
    parts, names = archive.infolist(), archive.namelist()
    if any(part.flag_bits & 1 for part in parts):
        raise _Refusal(_ENCRYPTED)
    is_book = "META-INF/container.xml" in names
    is_open = "mimetype" in names and archive.open("mimetype").read(len(_OPEN_TEXT)) == _OPEN_TEXT
    if not (is_book or is_open or any(name.startswith("word/") for name in names)):
        raise _Refusal(_OTHER)
    markup = sum(part.file_size for part in parts if part.filename.lower().endswith(_MARKUP))
    _check_size(sum(part.file_size for part in parts), limits.PACKED_BYTES, "it unpacks to")
    _check_size(markup, limits.PACKED_MARKUP_BYTES, "its text and markup unpack to")
    if archive.testzip():
        raise _Refusal(_DAMAGED)
    locks = "META-INF/encryption.xml"  # Many a readable book lists its fonts there.
    if locks in names and _LOCKED_CHAPTER.search(archive.read(locks)):
        raise _Refusal(_ENCRYPTED)
    return "epub" if is_book else "odt" if is_open else "docx"


def _markdown_of(data: bytes, kind: Kind) -> str:
    import anydoc

    try:
        return anydoc.to_markdown_bytes(data, kind)
    except anydoc.ResourceLimitError as error:
        raise _Refusal(f"this file is past a limit ({error.limit}). {_TOO_LARGE}") from None
    except anydoc.ConvertError as error:
        is_locked = isinstance(error, anydoc.EncryptedError)
        raise _Refusal(_ENCRYPTED if is_locked else _DAMAGED) from None


def _text_of_pdf(data: bytes, identifier: str, source: str) -> str:
    from pypdfium2 import PdfiumError

    from antecede.corpus.formats.office import layout, pdf

    _check_streams(data)
    pages, length = [], 0
    try:
        with pdf.IN_USE, closing(pdf.pages_of(data)) as found:
            for page in found:
                pages.append(page)
                length += sum(len(line.text) for line in page.lines)
                limits.check_length(length, identifier, source)
    except PdfiumError:
        raise _Refusal(_ENCRYPTED if b"/Encrypt" in data else _DAMAGED) from None
    pages = layout.without_margins(pages)
    scans = [number for number, page in enumerate(pages, 1) if page.has_picture and not page.lines]
    if scans and any(page.lines for page in pages):
        listed = ", ".join(map(str, scans[:_MOST_LISTED])) + ", ..." * (len(scans) > _MOST_LISTED)
        message = f"{source}: this file has only a picture on these pages: {listed}. {_SCANS}"
        warnings.warn(message, InputWarning, stacklevel=2)
    return layout.text_of(pages)
