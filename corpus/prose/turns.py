"""Cut a conversation into its speakers' turns, and leave out their labels and times."""

import re
from collections.abc import Sequence
from dataclasses import replace

from antecede.corpus.document import Paragraph
from antecede.corpus.prose import english
from antecede.corpus.prose.labels import BRACKETED_TIME, DATED, LEADING_TIME, Label
from antecede.corpus.prose.shapes import speakers_in
from antecede.corpus.prose.speakers import Line

_LINE = re.compile(r"[^\r\n\u2029]+")
_UNSPOKEN = re.compile(
    rf"{BRACKETED_TIME}|<(?:Media omitted|This message was edited|attached: [^>]{{1,200}})>"
    r"|(?<=\u200e)\w+ omitted|(?i:\[(?:inaudible|crosstalk|laugh|applause|music)[^\]]{0,20}\])"
)
_TIME_OF_DAY = re.compile(r"\d+:\d\d(?:[^\d:].*)?")


def with_turns(text: str, paragraphs: Sequence[Paragraph]) -> list[Paragraph]:
    """The paragraphs, cut at each speaker's label, and without the labels and times."""
    lines = [
        Line(number, found.start(), found[0], paragraph.heading)
        for number, paragraph in enumerate(paragraphs)
        for found in _LINE.finditer(text, paragraph.start, paragraph.end)
        if not found[0].isspace()
    ]
    labels = speakers_in(lines)
    times = _times(lines, labels)
    if not labels and not times:
        return list(paragraphs)
    names = _names(labels)
    turns: list[Paragraph] = []
    speaker, is_scripted = "", False
    for number, line in enumerate(lines):
        given, end = paragraphs[line.paragraph], line.start + len(line.text)
        is_first = not number or lines[number - 1].paragraph != line.paragraph
        time = times.get(number, 0)
        if label := labels.get(number):
            speaker = names[label.key]
            # In a script, a blank line ends a speech.
            is_scripted = label.form == "bare" and label.name.isupper()
            turns.append(Paragraph(line.start + label.end, end, speaker=speaker, aside=given.aside))
        elif is_first or (time and labels and line.text[time:].strip()):
            # A chat's dated line without a name is the program's: "Ann added Bo".
            if is_scripted or given.speaker or given.heading or (time and DATED.match(line.text)):
                speaker = ""
            own = given.speaker or speaker
            turns.append(Paragraph(line.start + time, end, given.heading, own, aside=given.aside))
        else:
            turns[-1].end = end
            turns[-1].gaps += [(line.start, line.start + time)] * bool(time)
    for turn in turns:
        turn.gaps += [found.span() for found in _UNSPOKEN.finditer(text, turn.start, turn.end)]
    return [replace(t, gaps=sorted(t.gaps)) for t in turns if text[t.start : t.end].strip()]


def _times(lines: list[Line], labels: dict[int, Label]) -> dict[int, int]:
    """Where a time ends, on each line that it marks. "9:30 suits me" has none."""
    found = {
        number: time
        for number, line in enumerate(lines)
        if number not in labels and (time := LEADING_TIME.match(line.text))
    }
    marks = {
        number
        for number, time in found.items()
        if time.end() == len(time.string) or not _TIME_OF_DAY.fullmatch(time["time"])
    }
    is_timed = len(found) * 3 >= len(lines) and (len(marks) > 1 or len(found) > 2)
    return {n: time.end() for n, time in found.items() if is_timed or (labels and n in marks)}


def _names(labels: dict[int, Label]) -> dict[str, str]:
    """One spelling for each speaker: the first, and a first name with its capital."""
    firsts = {label.key: label.name for label in reversed(labels.values())}
    return {
        key: name.capitalize() if name.islower() and english.is_first_name(name) else name
        for key, name in firsts.items()
    }
