"""Read SubRip and WebVTT captions as running speech, whose sentences may run over cues."""

import re
from collections.abc import Iterator
from itertools import count

from antecede.corpus.document import Document, Paragraph
from antecede.corpus.errors import InputError
from antecede.corpus.limits import check_length
from antecede.corpus.prose.page import Page

_START = re.compile(r"\ufeff?\s*(?:WEBVTT(?!\S)|\d+[ \t]*[\r\n]+\d+:\d\d:\d\d[,.]\d+ *--> *\d)")
_TIMING = re.compile(r"(?m)^[ \t]*\d[\d:.,]*[ \t]*-[- ] *>[ \t]*\d.*$")
_SUBRIP_TIME = re.compile(r"\d+:\d\d:\d\d[,.]\d+")
_WEBVTT_TIME = re.compile(r"(?<![\d:])(?:\d+:)?[0-5]\d:[0-5]\d\.\d{3}")
_UNSPOKEN = re.compile(
    r"<v(?:\.[^\s<>]*)?\s+(?P<voice>[^<>]{1,200})>|</?[a-zA-Z0-9][^<>]{0,200}>|\{\\[^{}]{0,200}\}"
    r"|(?P<sound>\[[^\[\]]{0,200}\]|\([A-Z ]{3,60}\)|[♪♫]+)"
)
_CHANGE = re.compile(r"(?:<[a-z]>|\{\\\w+\})*(?:>>+|(?:&gt;){2,}|[-–](?![-\d]))\s*")
_STOP = re.compile(r"[.?!…][\"'”’)]*\s*$")


def recognises(start: str, suffix: str) -> bool:
    return suffix in (".srt", ".vtt") or bool(_START.match(start))


def from_text(text: str, identifier: str, source: str = "") -> Document:
    check_length(len(text), identifier, source)
    page, unnamed, said = Page(text), count(1), ""
    is_rolling = bool(re.search(r"<\d\d:[\d:.]+><c>", text))
    for start, line in _spoken_lines(text, source or identifier):
        before, said = said, _UNSPOKEN.sub("", line).strip()
        if is_rolling and said == before:  # Automatic captions show each line again.
            continue
        end = start + len(line)
        if change := _CHANGE.match(line):
            page.begin(speaker=f"Unnamed {next(unnamed)}")
            start += change.end()
        for found in _UNSPOKEN.finditer(text, start, end):
            page.add_escaped(start, found.start())
            if found["voice"]:
                page.begin(speaker=" ".join(found["voice"].split()))
            elif found["sound"]:
                page.add(*found.span(), " ")
            start = found.end()
        page.add_escaped(start, end)
        page.add(end, end, "\n")
    document = page.document(identifier, source, "")
    document.paragraphs = _joined_across_cues(page.visible.text, document.paragraphs)
    return document


def _spoken_lines(text: str, source: str) -> Iterator[tuple[int, str]]:
    """Each line of each cue, after its offset. The libraries give none, so it is looked up."""
    clean = re.sub("\r(?!\n)", "\n", text).replace("\ufeff", " ")
    timings = list(_TIMING.finditer(clean))
    is_webvtt = clean.lstrip().startswith("WEBVTT")
    cues = _webvtt_cues(clean) if is_webvtt else _subrip_cues(clean, source)
    if len(cues) != len(timings):
        time = _WEBVTT_TIME if is_webvtt else _SUBRIP_TIME
        odd = (found.start() for found in timings if len(time.findall(found[0])) != 2)
        raise _malformed(source, clean, next(odd, 0))
    for timing, lines in zip(timings, cues, strict=True):
        start = timing.end()
        for line in filter(None, map(str.strip, lines)):
            start = clean.index(line, start)
            yield start, line
            start += len(line)


def _webvtt_cues(text: str) -> list[list[str]]:
    import webvtt

    # A line of spaces before a cue is meant as a blank one.
    text = re.sub(r"(?m)^[ \t\r]+$(?=\n(?:.*\n)?.*-->)", "", text.lstrip())
    try:
        return [cue.lines for cue in webvtt.from_string(text).captions]
    except webvtt.errors.MalformedCaptionError:
        return []


def _subrip_cues(text: str, source: str) -> list[list[str]]:
    import srt

    text = re.sub(r"(?m)^[ \t]+", "", text)
    if text.strip() and not _TIMING.search(text):
        raise _malformed(source, text, 0)
    try:
        return [cue.content.split("\n") for cue in srt.parse(text.rstrip())]
    except srt.SRTParseError as error:
        raise _malformed(source, text, error.expected_start) from None


def _malformed(source: str, text: str, offset: int) -> InputError:
    return InputError.at(
        source,
        text.count("\n", 0, offset) + 1,
        "these captions cannot be read from here. A cue needs times such as 00:00:01.000 --> "
        "00:00:02.500, and a WebVTT file begins with WEBVTT. Mend it, or use --from text.",
    )


def _joined_across_cues(text: str, paragraphs: list[Paragraph]) -> list[Paragraph]:
    """A speaker who is named again in the middle of a sentence goes on with it."""
    joined = paragraphs[:1]
    for paragraph in paragraphs[1:]:
        last = joined[-1]
        has_stop = _STOP.search(text, max(last.start, last.end - 9), last.end)
        if has_stop or paragraph.speaker != last.speaker:
            joined.append(paragraph)
        else:
            last.gaps += [(last.end, paragraph.start), *paragraph.gaps]
            last.verbatim += paragraph.verbatim
            last.end = paragraph.end
    return joined
