"""Bytes to text, however the file was saved."""

import bz2
import codecs
import gzip
import io
import lzma
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from antecede.corpus import limits
from antecede.corpus.errors import InputError

_COMPRESSED = {b"\x1f\x8b": gzip.open, b"\xfd7zXZ\x00": lzma.open, b"BZh91AY&SY": bz2.open}
_BAD_COMPRESSION = (OSError, EOFError, zlib.error, lzma.LZMAError)
_OR_WINDOWS = "antecede.cp1252"
_NOT_TEXT = {
    b"%PDF-": "a PDF file",
    b"PK\x03\x04": "a Word file or another zip archive",
    b"\xd0\xcf\x11\xe0": "a Word or other Office file",
    b"{\\rtf": "a rich text (RTF) file",
}
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}
_CONTROL = re.compile("[\x01-\x07\x0e-\x19]")
_SAVE_AS_TEXT = "Save or export its text as plain UTF-8, and give that file instead."


def read_text(path: Path) -> str:
    """A file's text, with its line ends as they are."""
    with _opened(path) as file:
        if path.stat().st_size > limits.FILE_BYTES:
            raise _too_large(str(path))
        return read_stream(file, str(path))


def read_pieces(path: Path, size: int) -> Iterator[str]:
    """A file of any length, in whole lines of about `size` characters together."""
    with _opened(path) as file:
        signature = file.read(16)
        file.seek(0)
        opener = next((o for mark, o in _COMPRESSED.items() if signature.startswith(mark)), None)
        stream = opener(file) if opener else file  # type: ignore[operator]
        try:
            start = stream.read(4_000)
            stream.seek(0)
            encoding = _encoding(start)
            _refuse_documents(start, str(path))
            _refuse_binary(start.decode(encoding, errors="replace"), str(path))
            text = io.TextIOWrapper(
                stream, encoding, errors=_OR_WINDOWS if encoding == "utf-8" else "replace"
            )
            while piece := text.read(size):
                yield piece + text.readline(size)
        except _BAD_COMPRESSION:
            raise _damaged(str(path)) from None


@contextmanager
def _opened(path: Path) -> Iterator[IO[bytes]]:
    try:
        with path.open("rb") as file:
            yield file
    except FileNotFoundError:
        raise InputError(f"{path}: there is no such file. Check the path.") from None
    except OSError as error:
        raise InputError(
            f"{path}: cannot be read ({error.strerror}). Check the path and its permissions."
        ) from None


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", errors="replace"), error.end


codecs.register_error(_OR_WINDOWS, _as_windows_1252)


def read_stream(stream: IO[bytes], source: str) -> str:
    data = _bounded(stream, source)
    for signature, opener in _COMPRESSED.items():
        if data.startswith(signature):
            try:
                data = _bounded(opener(io.BytesIO(data)), source)  # type: ignore[operator]
            except _BAD_COMPRESSION:
                raise _damaged(source) from None
    return decode(data, source)


def decode(data: bytes, source: str) -> str:
    """Decode UTF-8, UTF-16, UTF-32 or Windows-1252, and refuse what is not text."""
    _refuse_documents(data, source)
    encoding = _encoding(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        text = data.decode(encoding, errors="replace")
        _refuse_binary(text, source)
        # A file in Windows-1252 has next to no byte sequences that happen to be valid UTF-8.
        valid = len(re.findall("[^\x00-\x7f\ufffd]", text))
        if encoding != "utf-8" or valid >= text.count("\ufffd"):
            line = data[: error.start].decode(encoding, errors="replace").count("\n") + 1
            raise InputError.at(
                source,
                line,
                f"the file is {encoding.removesuffix('-sig').upper()}, but not at this line. It "
                "may be cut off or mix encodings. Save it again as UTF-8.",
            ) from None
        text = data.decode("cp1252", errors="replace")
    _refuse_binary(text, source)
    return text


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return encoding
    even, odd = data[0:2000:2], data[1:2000:2]
    if odd.count(0) > len(odd) / 2 and even.count(0) < len(even) / 20:
        return "utf-16-le"
    if even.count(0) > len(even) / 2 and odd.count(0) < len(odd) / 20:
        return "utf-16-be"
    return "utf-8"


def _refuse_documents(data: bytes, source: str) -> None:
    for signature, kind in _NOT_TEXT.items():
        if data.startswith(signature):
            raise InputError.at(source, 1, f"this is {kind}, not plain text. {_SAVE_AS_TEXT}")


def _refuse_binary(text: str, source: str) -> None:
    sample = text[:10_000]
    if "\x00" in text or len(_CONTROL.findall(sample)) > max(2, len(sample) / 50):
        line = text.count("\n", 0, max(text.find("\x00"), 0)) + 1
        raise InputError.at(source, line, f"this is binary data, not text. {_SAVE_AS_TEXT}")


def _bounded(stream: IO[bytes], source: str) -> bytes:
    pieces, size = [], 0
    while piece := stream.read(1 << 24):
        pieces.append(piece)
        size += len(piece)
        if size > limits.FILE_BYTES:
            raise _too_large(source)
    return b"".join(pieces)


def _damaged(source: str) -> InputError:
    return InputError(
        f"{source}: the compressed data is damaged or cut off. Copy or fetch it again."
    )


def _too_large(source: str) -> InputError:
    return InputError(
        f"{source}: this is more than {limits.FILE_BYTES // 10**6} MB, which is the limit for one "
        "file. Split it into smaller files."
    )
