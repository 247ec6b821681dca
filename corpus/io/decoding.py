"""Bytes to text, a block at a time."""

import bz2
import codecs
import gzip
import io
import lzma
import re
import warnings
import zlib
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any

from antecede.corpus import limits
from antecede.corpus.errors import InputError, InputWarning
from antecede.corpus.io import charsets

_BLOCK = 1 << 16
_COMPRESSED: dict[bytes, Callable[..., Any]] = {
    b"\x1f\x8b": gzip.open,
    b"\xfd7zXZ\x00": lzma.open,
    b"BZh.1AY&SY": bz2.open,
}
_NOT_TEXT = {
    b"%PDF-": "a PDF file",
    b"PK\x03\x04": "a Word file or another zip archive",
    b"\xd0\xcf\x11\xe0": "a Word or other Office file",
    rb"\{\\rtf": "a rich text (RTF) file",
}
_UTF_8_LETTER = re.compile(b"\xc3[\x80-\xbf]|\xe2\x80[\x80-\xbf]")
_SAVE_AS_TEXT = "Save or export its text as plain UTF-8, and give that file instead."

# Bytes that cannot be decoded leave a mark, so that they cost only the record that holds them.
_MARK = "\udcff"
codecs.register_error("antecede.mark", lambda error: (_MARK, error.end))


def read_blocks(file: Path | int, source: str, encoding: str | None = None) -> Iterator[str]:
    return decoded(read_bytes(file, source), source, encoding)


def read_bytes(file: Path | int, source: str) -> Iterator[bytes]:
    """The uncompressed bytes of a file or a file descriptor. A pipe's come as they arrive."""
    try:
        with open(file, "rb", closefd=isinstance(file, Path)) as stream:
            unpacked = _unpacked(stream)
            read = unpacked.read if stream.seekable() else unpacked.read1
            yield from iter(partial(read, _BLOCK), b"")
    except FileNotFoundError:
        raise InputError(f"{source}: there is no such file or folder. Check the path.") from None
    except (EOFError, gzip.BadGzipFile, zlib.error, lzma.LZMAError):
        raise InputError(
            f"{source}: the compressed data is damaged or cut off. Copy or fetch it again."
        ) from None
    except OSError as error:
        raise InputError(
            f"{source}: cannot be read ({error.strerror or error}). Check the path and its "
            "permissions."
        ) from None


def _unpacked(stream: io.BufferedReader) -> io.BufferedReader:
    for signature, opener in _COMPRESSED.items():
        if re.match(signature, stream.peek(_BLOCK)):
            stream = opener(stream)
    return stream


def decoded(blocks: Iterable[bytes], source: str, encoding: str | None = None) -> Iterator[str]:
    """By that encoding, a byte order mark or a declaration; or as UTF-8; or as Windows-1252."""
    blocks = iter(blocks)
    data = _filled(b"", blocks, lambda data: len(data) >= 4 or b"\n" in data)
    for signature, kind in _NOT_TEXT.items():
        if re.match(signature, data):
            raise InputError.at(source, 1, f"this is {kind}, not plain text. {_SAVE_AS_TEXT}")
    encoding = encoding or charsets.marked(data)
    if not encoding and charsets.is_markup(data, source):
        data = _filled(data, blocks, lambda data: len(data) >= charsets.HEAD)
        encoding = charsets.declared(data)
    if not encoding:
        while data and data.isascii():  # The same either way, so the choice waits.
            yield data.decode()
            data = next(blocks, b"")
        data = _filled(data, blocks, lambda data: data.endswith(b"\n") or len(data) > _BLOCK)
        encoding = _utf_8_or_windows(data, source)
    try:
        yield from codecs.iterdecode(chain([data], blocks), encoding, "antecede.mark")
    except UnicodeError as error:
        message = f"this cannot be read as {encoding} ({error}). Give another --encoding."
        raise InputError.at(source, 1, message) from None


def _filled(data: bytes, blocks: Iterator[bytes], is_enough: Callable[[bytes], bool]) -> bytes:
    while not is_enough(data) and (more := next(blocks, b"")):
        data += more
    return data


def _utf_8_or_windows(sample: bytes, source: str) -> str:
    try:
        codecs.utf_8_decode(sample, "strict", len(sample) <= _BLOCK)
    except UnicodeDecodeError:
        # One damaged byte must not turn every other accent into two wrong letters.
        if not _UTF_8_LETTER.search(sample) and b"\0" not in sample:
            warnings.warn(
                f"{source}: this is not UTF-8, so it was read as Windows-1252. If it is in another "
                "encoding, name that with --encoding.",
                InputWarning,
                stacklevel=2,
            )
            return "cp1252"
    return "utf-8"


def check_text(text: str, source: str, line: int) -> str:
    """The text, unless it has bytes that could not be decoded. It begins on that line."""
    faults = {
        "\0": f"this is binary data, not text. {_SAVE_AS_TEXT} If it is UTF-16 without a byte "
        "order mark, add --encoding utf-16-le.",
        _MARK: "this line is cut off, or in another encoding than it was read in. Save the file as "
        "UTF-8, or name its encoding with --encoding.",
    }
    for sign, message in faults.items():
        if sign in text:
            raise InputError.at(source, line + text.count("\n", 0, text.index(sign)), message)
    return text


def checked(blocks: Iterable[str], source: str, most: float = float("inf")) -> Iterator[str]:
    """For a file that a fault spoils as a whole, and that may hold `most` characters."""
    line, size = 1, 0
    for block in blocks:
        if (size := size + len(block)) > most:
            raise limits.too_long(source, line, "this file", most)
        yield check_text(block, source, line)
        line += block.count("\n")


def lines_of(blocks: Iterable[str], source: str) -> Iterator[str]:
    """Each line with its own end."""
    begun: list[str] = []
    number, size = 1, 0
    for block in blocks:
        end = max(block.rfind("\n"), block.rfind("\r", 0, -1)) + 1
        if end:
            lines = io.StringIO("".join([*begun, block[:end]]), newline="").readlines()
            yield from lines
            begun, number, size = [], number + len(lines), 0
        begun.append(block[end:])
        if (size := size + len(begun[-1])) > limits.RECORD_CHARACTERS:
            raise limits.too_long(source, number, "this line", limits.RECORD_CHARACTERS)
    yield from io.StringIO("".join(begun), newline="")


def with_unix_ends(blocks: Iterable[str]) -> Iterator[str]:
    translator = io.IncrementalNewlineDecoder(None, translate=True)
    yield from map(translator.decode, blocks)
    yield translator.decode("", final=True)


def read_text(path: Path, encoding: str | None = None) -> str:
    """The whole of a file that is read at once, as XML is."""
    blocks = checked(read_blocks(path, str(path), encoding), str(path), limits.XML_CHARACTERS)
    return "".join(blocks).removeprefix("\ufeff")


def read_lines(path: Path, encoding: str | None = None) -> Iterator[str]:
    """Those of a small file, each with a line feed for its end."""
    return lines_of(with_unix_ends([read_text(path, encoding)]), str(path))


def read_pieces(path: Path, size: int, encoding: str | None = None) -> Iterator[str]:
    """A file of any length, in whole lines of about `size` characters together."""
    piece = ""
    for number, block in enumerate(with_unix_ends(read_blocks(path, str(path), encoding))):
        if not number:  # A stray byte later is no reason to give up a long count.
            check_text(block.replace(_MARK, ""), str(path), 1)
        piece += block.replace(_MARK, "\ufffd").replace("\ufeff", "")
        while len(piece) > size and (
            end := piece.find("\n", size) + 1 or 2 * size * (len(piece) > 2 * size)
        ):
            yield piece[:end]
            piece = piece[end:]
    if piece:
        yield piece
