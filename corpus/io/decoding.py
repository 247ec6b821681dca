"""Bytes to text, however the file was saved, a block at a time."""

import bz2
import codecs
import gzip
import io
import lzma
import re
import zlib
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

from antecede.corpus import limits
from antecede.corpus.errors import InputError

_BLOCK = 1 << 16
_LEGACY = ["cp1252", "mac_roman"]
_WIDE = ["utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be"]
_UTF_16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
# Its guess at the language favours Mac Roman wrongly in one short Windows text in twenty.
_BY_SPELLING_ALONE: dict[str, Any] = {
    "threshold": 100,
    "language_threshold": 1,
    "steps": 1,
    "chunk_size": 8_192,
}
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


def read_blocks(file: Path | int, source: str) -> Iterator[str]:
    """The text of a file or a file descriptor. A pipe's comes as it arrives."""
    try:
        with open(file, "rb", closefd=isinstance(file, Path)) as stream:
            yield from decoded(_unpacked(stream, source), source)
    except FileNotFoundError:
        raise InputError(f"{source}: there is no such file. Check the path.") from None
    except (EOFError, gzip.BadGzipFile, zlib.error, lzma.LZMAError):
        raise InputError(
            f"{source}: the compressed data is damaged or cut off. Copy or fetch it again."
        ) from None
    except OSError as error:
        raise InputError(
            f"{source}: cannot be read ({error.strerror or error}). Check the path and its "
            "permissions."
        ) from None


def _unpacked(stream: io.BufferedReader, source: str) -> io.BufferedReader:
    for signature, opener in _COMPRESSED.items():
        if re.match(signature, stream.peek(_BLOCK)):
            stream = opener(stream)
    for signature, kind in _NOT_TEXT.items():
        if re.match(signature, stream.peek(_BLOCK)):
            raise InputError.at(source, 1, f"this is {kind}, not plain text. {_SAVE_AS_TEXT}")
    return stream


def decoded(stream: io.BufferedIOBase, source: str) -> Iterator[str]:
    """ASCII is the same in every encoding, so the choice waits for a block that has more."""
    read = stream.read if stream.seekable() else stream.read1
    while (data := read(_BLOCK)).isascii() and b"\0" not in data:
        if not data:
            return
        yield data.decode()
    if not data.rstrip(b"\0").endswith(b"\n"):
        data += stream.readline(_BLOCK)
    decoder = codecs.getincrementaldecoder(_encoding(data, source))("antecede.mark")
    while data:
        yield decoder.decode(data)
        data = read(_BLOCK)
    yield decoder.decode(b"", final=True)


def _encoding(sample: bytes, source: str) -> str:
    from charset_normalizer import from_bytes

    # Left to choose among all, the library takes some short UTF-8 and Windows texts for UTF-16.
    if sample.count(0) > len(sample) / 4 or sample.startswith(_UTF_16_MARKS):
        candidates = _WIDE
        sample += b"\0" * (-len(sample) % 4)  # It may end inside a line end.
    elif _UTF_8_LETTER.search(sample) or sample.decode(errors="ignore").encode() == sample:
        return "utf_8"  # One damaged byte must not turn every other accent into two wrong letters.
    else:
        candidates = _LEGACY
    found = from_bytes(sample, cp_isolation=candidates, **_BY_SPELLING_ALONE).best()
    if found is None:
        raise InputError.at(source, 1, f"this is binary data, not text. {_SAVE_AS_TEXT}")
    return found.encoding


def check_text(text: str, source: str, line: int) -> str:
    """The text, unless it has bytes that could not be decoded. It begins on that line."""
    faults = {
        "\0": f"this is binary data, not text. {_SAVE_AS_TEXT}",
        _MARK: "this line is cut off, or in another encoding than the rest. Save it as UTF-8.",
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


def read_text(path: Path) -> str:
    """The whole of a file that is read at once, as XML is."""
    blocks = checked(read_blocks(path, str(path)), str(path), limits.XML_CHARACTERS)
    return "".join(blocks).removeprefix("\ufeff")


def read_lines(path: Path) -> Iterator[str]:
    """Those of a small file, each with a line feed for its end."""
    return lines_of(with_unix_ends([read_text(path)]), str(path))


def read_pieces(path: Path, size: int) -> Iterator[str]:
    """A file of any length, in whole lines of about `size` characters together."""
    piece = ""
    for number, block in enumerate(with_unix_ends(read_blocks(path, str(path)))):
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
