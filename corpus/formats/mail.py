"""Read an e-mail, or each of a mailbox: its body as plain text, with the sender as its speaker."""

import re
import warnings
from collections.abc import Iterable, Iterator
from email import errors, message_from_bytes, policy
from email.headerregistry import HeaderRegistry
from email.message import Message
from itertools import chain
from typing import cast

from antecede.corpus import limits
from antecede.corpus.document import Document
from antecede.corpus.errors import InputError, InputWarning
from antecede.corpus.formats import html
from antecede.corpus.formats.parts.attributions import name_in
from antecede.corpus.formats.parts.replies import paragraphs_of
from antecede.corpus.io.charsets import labelled
from antecede.corpus.io.decoding import check_text, decoded

# The parser of addresses fails on some that people send, so every header is read as text.
_POLICY = policy.default.clone(header_factory=HeaderRegistry(use_default_map=False))
_DAMAGE = (
    errors.NoBoundaryInMultipartDefect,
    errors.StartBoundaryNotFoundDefect,
    errors.CloseBoundaryNotFoundDefect,
    errors.InvalidBase64LengthDefect,
)
_HEADERS = re.compile(r"(?:[\w.-]+:.*\n(?:[ \t].*\n)*)+")
_BLOCKQUOTE = re.compile(r"(?i)<(/?)blockquote\b[^<>]*")
_OF_A_MESSAGE = re.compile(r"(?i)\btype=\W?cite|\bclass=[^=]*quote")
"""Mail programs also use a bare blockquote to indent the sender's own words."""
_MOST_MARKS = 10
"""Or else a deeply nested page would give a text many times its size."""
_BY_A_PROGRAM = re.compile(r"(?im)^(?:mime-version|message-id|received|content-type):")
_ENVELOPE = r"(?m)^From .{1,200} \w{3} \w{3} +\d+ \d\d:\d\d.{0,40}\n"
"""The line before each message of a mailbox (mbox)."""
_NEXT_MESSAGE = re.compile(_ENVELOPE.encode())


def recognises(start: str, suffix: str) -> bool:
    """Without the suffix, by headers that nobody types at the top of a memo."""
    start = start[found.end() :] if (found := re.match(_ENVELOPE, start)) else start
    top = found[0] if (found := _HEADERS.match(start)) else ""
    is_sent = bool(re.search("(?im)^from:", top) and _BY_A_PROGRAM.search(top))
    return is_sent or suffix in (".eml", ".mbox")


def read(
    blocks: Iterable[bytes], name: str, source: str, encoding: str | None
) -> Iterator[Document | InputError]:
    """Each message, or its fault. Those after the first have their number after the `name`."""
    for number, (line, data) in enumerate(_messages(blocks, source), 1):
        try:
            yield _message(data, f"{name}-{number}" if number > 1 else name, source, line, encoding)
        except InputError as error:
            yield error


def _messages(blocks: Iterable[bytes], source: str) -> Iterator[tuple[int, bytes]]:
    """Each with its first line. A mailbox has put ">" before their own lines that open "From "."""
    data, line = bytearray(), 1
    for block in chain(filter(None, blocks), [b""]):
        searched = max(len(data) - 300, 1)
        data += block
        while data and _NEXT_MESSAGE.match(data):
            if not (found := _NEXT_MESSAGE.search(data, searched)) and block:
                break
            own, searched = bytes(data[: found.start() if found else None]), 1
            del data[: len(own)]
            yield line, re.sub(rb"(?m)^>(?=>*From )", b"", own)
            line += own.count(b"\n")
        if len(data) > limits.RECORD_CHARACTERS:
            raise limits.too_long(source, line, "this e-mail", limits.RECORD_CHARACTERS)
    if line == 1:
        yield line, bytes(data)


def _message(
    data: bytes, identifier: str, source: str, line: int, encoding: str | None
) -> Document:
    try:
        message = message_from_bytes(data.lstrip(), policy=_POLICY)
        texts = [text for text in _texts(message, source, encoding) if text.strip()]
        is_damaged = any(isinstance(d, _DAMAGE) for part in message.walk() for d in part.defects)
    except RecursionError:
        is_damaged = True
    if is_damaged:
        raise InputError.at(source, line, "this e-mail is damaged or cut off. Save it again.")
    text = "\n\n".join([*(text.rstrip() for text in texts[:-1]), *texts[-1:]])
    limits.check_length(len(text), identifier, source)
    sender = name_in(str(message.get("From", "")))
    return Document(identifier, text, paragraphs=paragraphs_of(text, sender), source=source)


def _texts(part: Message, source: str, encoding: str | None) -> Iterator[str]:
    """Those that a mail program shows as the message."""
    kind = part.get_content_type()
    if part.get_content_disposition() == "attachment" or not (
        kind in ("text/plain", "text/html") or kind.startswith("multipart/")
    ):
        if "Content-ID" not in part or part.get_content_disposition() == "attachment":
            message = f"{source}: skipped the attachment {part.get_filename() or kind}."
            warnings.warn(f"{message} To read it, save it as a file.", InputWarning, stacklevel=2)
    elif kind.startswith("text/"):
        yield _text(part, source, encoding)
    elif part.is_multipart():
        parts = cast(list[Message], part.get_payload())
        shown = (_texts(own, source, encoding) for own in parts)
        if kind == "multipart/alternative":  # The plainest comes first, but may be empty.
            yield from next((own for own in map(list, shown) if "".join(own).strip()), [])
        else:
            yield from (text for own in shown for text in own)


def _text(part: Message, source: str, encoding: str | None) -> str:
    charset = part.get_content_charset("us-ascii")  # Programs say so of any text.
    encoding = encoding or (None if charset == "us-ascii" else labelled(charset))
    blocks = decoded([cast(bytes, part.get_payload(decode=True))], source, encoding)
    text = check_text("".join(blocks), f"{source}, in its body", 1).removeprefix("\ufeff")
    if part.get_content_subtype() == "plain":
        text = re.sub("\r\n?", "\n", text)
        format, delsp = (str(part.get_param(key)).lower() for key in ("format", "delsp"))
        return _unwrapped(text, delsp == "yes") if format == "flowed" else text
    limits.check_markup(text, source, source)
    return "\n\n".join(_shown_lines(text, source))


def _unwrapped(text: str, adds_spaces: bool) -> str:
    """With format=flowed (RFC 3676), a line that ends in a space goes on in the next."""
    pieces, open_marks = [], None
    for line in text.split("\n"):
        words = line.lstrip(">")
        marks, words = line.removesuffix(words), words.removeprefix(" ")
        if marks != open_marks or words in ("", "-- "):
            pieces.append("\n" + marks + " " * bool(marks and words))
        is_open = words.endswith(" ") and words != "-- "
        pieces.append(words[:-1] if is_open and adds_spaces else words)
        open_marks = marks if is_open else None
    return "".join(pieces)[1:]


def _shown_lines(markup: str, source: str) -> Iterator[str]:
    """The lines of a quoted message get the marks that a plain body would have."""
    if not (visible := html.from_text(markup, source, source).visible):
        return
    tags, depths = _BLOCKQUOTE.finditer(markup), [0]
    tag = next(tags, None)
    for line in re.finditer(r"\S.*", visible.text):
        while tag and tag.start() < visible.origin(line.start(), line.start() + 1)[0]:
            if not tag[1]:
                depths.append(depths[-1] + bool(_OF_A_MESSAGE.search(tag[0])))
            elif len(depths) > 1:
                depths.pop()
            tag = next(tags, None)
        yield " ".join([*">" * min(depths[-1], _MOST_MARKS), *line[0].split()])
