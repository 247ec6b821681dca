"""Tell a conversation from a glossary or a form, and cut it into its speakers' turns."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from antecede.corpus.document import Paragraph
from antecede.corpus.prose import english
from antecede.corpus.prose.labels import BRACKETED_TIME, LEADING_TIME, Label, label_of

LINE = re.compile(r"[^\r\n\u2029]+")
_FIELDS = re.compile(
    r"(notes?|n\.?b|p\.?p?\.?s|warning|caution|important|tip|hint|source|subject|title|date|time"
    r"|from|to|b?cc|re|sent|update|edit|summary|abstract|background|objectives?|aims?|methods?"
    r"|results?|conclusions?|pros|cons|input|output|goal|problem|solution|todo|tl;?dr|info|error"
    r"|debug|name|author|editor|publisher|by|attendees|present|apologies|agenda|cut to|fade in"
    r"|(example|step|figure|table|chapter|part|section|day|week|act|scene|option|rule)( \w+)?)"
)
_ROLES = frozenset(
    "q a question answer ai all audience both chatgpt human me model speaker support system "
    "unknown user you".split()
)
_CONVERSATION = re.compile(r"\bI\b(?!\.)|(?i:\b(?:i'm|me|my|hello|hi|thanks|yes)\b)|^i |\?(?!\w)")
_UNSPOKEN = re.compile(
    rf"{BRACKETED_TIME}|<(?:Media omitted|This message was edited|attached: [^>]{{1,200}})>"
    r"|(?<=\u200e)\w+ omitted|(?i:\[(?:inaudible|crosstalk|laugh|applause|music)[^\]]{0,20}\])"
)
_FULL_LINE = 50
"""Characters. A line as long as this that ends without a stop has probably been wrapped."""
_LONGEST_TURN = 3_000
"""Characters, on average. Sparser labels deep in a text are accidents of its prose."""


class _Line(NamedTuple):
    paragraph: int
    start: int
    text: str


def with_turns(text: str, paragraphs: Sequence[Paragraph]) -> list[Paragraph]:
    """The paragraphs, cut at each speaker's label, and without the labels and times."""
    lines = [
        _Line(number, found.start(), found[0])
        for number, paragraph in enumerate(paragraphs)
        for found in LINE.finditer(text, paragraph.start, paragraph.end)
        if not found[0].isspace()
    ]
    labels = _speakers(lines, _candidates(lines, paragraphs))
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
            # In a script, a blank line ends the speech that stands directly below a name.
            is_scripted = label.form == "bare" and end < given.end
            turns.append(Paragraph(line.start + label.end, end, speaker=speaker))
        elif is_first or (time and labels and line.text[time:].strip()):
            speaker = "" if is_scripted or given.speaker else speaker
            voice = "" if given.heading else given.speaker or speaker
            turns.append(Paragraph(line.start + time, end, given.heading, voice))
        else:
            turns[-1].end = end
            turns[-1].gaps += [(line.start, line.start + time)] * bool(time)
    for turn in turns:
        turn.gaps += [found.span() for found in _UNSPOKEN.finditer(text, turn.start, turn.end)]
    return [replace(t, gaps=sorted(t.gaps)) for t in turns if text[t.start : t.end].strip()]


def _candidates(lines: list[_Line], paragraphs: Sequence[Paragraph]) -> dict[int, Label]:
    """The lines that begin as a label does, and are no wrapped line of a sentence."""
    found = {
        number: label
        for number, line in enumerate(lines)
        if not paragraphs[line.paragraph].heading
        and (label := label_of(line.text))
        and not _FIELDS.fullmatch(label.key)
    }
    opened = {lines[number].paragraph for number in found if _opens(lines, number)}
    bare = Counter(label.key for label in found.values() if label.form == "bare")
    marked = {label.key for label in found.values() if label.form != "bare"}

    def is_plausible(number: int, label: Label) -> bool:
        if label.form == "bare":
            has_words = number + 1 < len(lines) and number + 1 not in found
            is_clear = label.name.isupper() or not lines[number].text.rstrip().endswith(".")
            is_answer = number - 1 in found and found[number - 1].end == len(lines[number - 1].text)
            is_known = bare[label.key] > 1 or _is_person(label)
            return (
                has_words and is_clear and is_known and not is_answer and len(marked) < 2
            ) and _opens(lines, number)
        if label.form == "stop" and label.key == "a":
            return "q" in marked
        if label.form != "colon" or label.name.isupper() or lines[number].paragraph in opened:
            return True
        before = lines[number - 1].text.rstrip()
        return len(before) < _FULL_LINE or before[-1] in '.?!"”)' or number + 1 in found

    return {number: label for number, label in found.items() if is_plausible(number, label)}


def _opens(lines: list[_Line], number: int) -> bool:
    return not number or lines[number - 1].paragraph != lines[number].paragraph


def _speakers(lines: list[_Line], found: dict[int, Label]) -> dict[int, Label]:
    """The labels that name speakers: all of one form, or none, but for the odd one out."""
    speakers: dict[int, Label] = {}
    for forms in (("timed", "nick", "headed", "colon"), ("stop", "bare")):
        own = {number: label for number, label in found.items() if label.form in forms}
        if timed := {n: label for n, label in own.items() if label.form != "colon"}:
            # A colon inside a timed message is the writer's own.
            keys = {label.key for label in timed.values()}
            if len(timed) * 3 >= len(own) and _is_conversation(lines, timed):
                return {n: label for n, label in own.items() if label.key in keys}
        if own and not speakers and _is_conversation(lines, own):
            counts = Counter(label.key for label in own.values())
            lower = sum(label.name.islower() for label in own.values()) * 2 >= len(own)
            speakers = {
                number: label
                for number, label in own.items()
                if (counts[label.key] > 1 or not _is_thing(label) or _speaks(lines[number]))
                and (lower or not label.name.islower() or not _is_thing(label))
            }
    return speakers


def _is_conversation(lines: list[_Line], labels: dict[int, Label]) -> bool:
    """People's names are enough. Other labels must take turns, or say what people say."""
    first = min(labels)
    forms = {label.form for label in labels.values()}
    turns = [key for key, _ in groupby(label.key for label in labels.values())]
    take_turns = len(turns) > len(set(turns))
    converse = any(_speaks(line) for line in lines[first:])
    people = sum(map(_is_person, labels.values())) * 2 >= len(labels)
    things = sum(map(_is_thing, labels.values())) * 2 >= len(labels)
    capitals = all(label.name.isupper() for label in labels.values())
    is_sparse = lines[-1].start > len(labels) * _LONGEST_TURN < lines[first].start * 3
    if forms <= {"stop", "bare"}:
        is_dense = lines[-1].start - lines[first].start < len(labels) * _LONGEST_TURN / 3
        is_interview = set(turns) == {"q", "a"}
        return is_interview or (take_turns and is_dense and converse and (people or capitals))
    if len(labels) == 1:
        is_marked = capitals or "timed" in forms
        return is_marked and not is_sparse and (people or (converse and not things))
    if is_sparse and not take_turns:
        return False
    if forms <= {"timed", "nick"}:
        return take_turns or converse or not things
    if forms == {"headed"} and not (converse or take_turns):
        return people and len(turns) > 1
    return people or (take_turns + converse + (not things) >= 2)


def _speaks(line: _Line) -> bool:
    return bool(_CONVERSATION.search(line.text.partition(": ")[2] or line.text))


def _is_person(label: Label) -> bool:
    words = re.findall(r"[^\W\d_]+", label.key)
    if label.key in _ROLES or not words:
        return True
    is_titled = len(words) > 1 and words[0] in ("dr", "mr", "mrs", "ms", "prof", "speaker")
    return is_titled or english.is_first_name(words[0]) or english.is_person(words[-1])


def _is_thing(label: Label) -> bool:
    words = re.findall(r"[^\W\d_]{2,}", label.key)
    return bool(words) and not _is_person(label) and all(map(english.is_word, words))


def _times(lines: list[_Line], labels: dict[int, Label]) -> dict[int, int]:
    """Where a time ends, on each line that it marks. "9:30 suits me" has none."""
    found = {
        number: time
        for number, line in enumerate(lines)
        if number not in labels and (time := LEADING_TIME.match(line.text))
    }
    is_timed = len(found) > 1 and len(found) * 3 >= len(lines)
    return {
        number: time.end()
        for number, time in found.items()
        if is_timed
        or (labels and (time.end() == len(time.string) or not time["time"][:5].count(":")))
    }


def _names(labels: dict[int, Label]) -> dict[str, str]:
    """One spelling for each speaker: the first, and a first name with its capital."""
    firsts = {label.key: label.name for label in reversed(labels.values())}
    return {
        key: name.capitalize() if name.islower() and english.is_first_name(name) else name
        for key, name in firsts.items()
    }
