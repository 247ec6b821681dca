"""Read SubRip and WebVTT captions as running speech, whose sentences may run over cues."""

import re
from collections.abc import Iterator
from html import unescape
from itertools import count

from antecede.corpus.document import Document, Paragraph
from antecede.corpus.errors import InputError
from antecede.corpus.limits import check_length
from antecede.corpus.prose.page import Page

_START = re.compile(r"\ufeff?\s*(?:WEBVTT(?!\S)|\d+[ \t]*[\r\n]+\d+:\d\d:\d\d[,.]\d+ *--> *\d)")
_TIMING = re.compile(
    r"""^[ \t]*(?:
        \d+:.{0,20}[-–—][- ]*>
      | (?!NOTE)\S{0,20}[ \t]*[-–—][- ]*>[ \t]*\d+:\d
      | \d+:\d\d:\d\d,\d+[^\w\n]+\d+:\d\d
    ).*""",
    re.VERBOSE | re.MULTILINE,
)
"""Meant as a cue's times, whether or not they can be read."""
_NO_CUE = re.compile(r"\s*(?:(?:WEBVTT|NOTE|STYLE|REGION)\b.*(?:\n(?!.*-->).*\S.*)*\s*)*")
_TAG = r"</?(?:[a-zA-Z][^<>\n]{0,200}|\d[\d:.]+)>|\{(?:/?[biu]|(?:\\|[a-zA-Z]:)[^{}\n]{0,200})\}"
_UNSPOKEN = re.compile(
    rf"""
      <v(?:\.[^\s<>]*)?[ \t]+(?P<voice>[^<>\n]{{1,200}})> | (?P<silence></v>)
    | (?P<change> ^(?:(?!<v)(?:{_TAG}))*[-–](?![-\d]) | (?<![^\s>}}])(?:>>+|(?:&gt;){{2,}}) )[ \t]*
    | <r[tp]\b.{{0,200}}?(?:</r[tp]>|(?=</ruby>)|$)   # How a word is pronounced.
    | (?P<sound>
          \[[^\[\]]{{0,400}}\] | \([A-Z][A-Z\s\0,'-]{{2,200}}\) | [♪♫]+
        | (?:^|(?<=[>}}])|(?<=[-.?!>][ ])) \([^()]{{1,200}}\)   # Not an aside within a sentence.
      )
    | {_TAG} | \0+
    """,
    re.VERBOSE | re.MULTILINE,
)
_WORD_TIME = re.compile(r"<\d\d:[\d:.]+><c>")
_STOP = re.compile(r"[.?!…][\"'”’)]*\s*$")


def recognises(start: str, suffix: str) -> bool:
    return suffix in (".srt", ".vtt") or bool(_START.match(start))


def from_text(text: str, identifier: str, source: str = "") -> Document:
    check_length(len(text), identifier, source)
    spoken = _spoken(text, source or identifier)
    page, unnamed, done = Page(text), count(1), 0
    for found in _UNSPOKEN.finditer(spoken):
        page.add_escaped(done, found.start(), spoken[done : found.start()])
        done = found.end()
        if found["voice"] or found["silence"]:
            page.begin(speaker=" ".join(unescape(found["voice"] or "").split()))
        elif found["change"]:
            page.begin(speaker=f"Unnamed {next(unnamed)}")
        elif found["sound"]:
            page.add(*found.span(), "\n" if "\n" in found[0] else " ")
    page.add_escaped(done, len(spoken), spoken[done:])
    document = page.document(identifier, source, "")
    document.paragraphs = _joined_across_cues(page.visible.text, document.paragraphs)
    return document


def _spoken(text: str, source: str) -> str:
    """The cues' lines at their own offsets, each after a line end, with NUL for all the rest."""
    is_rolling, said, done, pieces = bool(_WORD_TIME.search(text)), "", 0, []
    for start, line in _lines(text, source):
        before, said = said, re.sub(_TAG, "", line).strip()
        # Automatic captions show each line again, without its words' times.
        if not is_rolling or said != before or _WORD_TIME.search(line):
            pieces.append(f"\n{line}".rjust(start + len(line) - done, "\0"))
            done = start + len(line)
    return "".join(pieces)


def _lines(text: str, source: str) -> Iterator[tuple[int, str]]:
    """Each line of each cue, after its offset. The libraries give none, so it is looked up."""
    clean = re.sub("\r(?!\n)", "\n", text).replace("\ufeff", " ")
    cues_in = _webvtt_cues if clean.lstrip().startswith("WEBVTT") else _subrip_cues
    timings, cues, done = list(_TIMING.finditer(clean)), cues_in(clean), 0
    if len(cues) != len(timings):
        head = "WEBVTT\n\n" if cues_in is _webvtt_cues else "1\n"
        odd = (found.start() for found in timings if not cues_in(f"{head}{found[0]}\nx"))
        raise _malformed(source, clean, next(odd, 0))
    for timing, lines in zip(timings, cues, strict=True):
        # The line above the times may be the cue's name.
        _check_no_cue(source, clean, done, clean.rfind("\n", done, max(timing.start() - 1, 0)))
        done = timing.end()
        for line in filter(None, map(str.strip, lines)):
            done = clean.index(line, done) + len(line)
            yield done - len(line), line
    _check_no_cue(source, clean, done, len(clean))


def _webvtt_cues(text: str) -> list[list[str]]:
    import webvtt

    # A line of spaces before a cue or a note is meant as a blank one.
    text = re.sub(r"(?m)^[ \t\r]+$(?=\n(?:NOTE\s|(?:.*\n)?.*-->))", "", text.lstrip())
    return [cue.lines for cue in webvtt.from_string(text).captions]


def _subrip_cues(text: str) -> list[list[str]]:
    import srt

    try:
        return [cue.content.split("\n") for cue in srt.parse(re.sub(r"(?m)^[ \t]+", "", text))]
    except srt.SRTParseError:
        return []


def _check_no_cue(source: str, text: str, start: int, end: int) -> None:
    """The libraries pass over words that have no times above them."""
    rest = text[start : max(start, end)]
    stray = _NO_CUE.sub("", rest, count=1)
    if stray.strip() and not stray.strip().isdigit():
        raise _malformed(source, text, start + len(rest) - len(stray))


def _malformed(source: str, text: str, offset: int) -> InputError:
    return InputError.at(
        source,
        text.count("\n", 0, offset) + 1,
        "these captions cannot be read from here. A cue needs times such as 00:00:01.000 --> "
        "00:00:02.500, with its words directly below them, and a WebVTT file begins with WEBVTT. "
        "Mend it, or use --from text.",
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
