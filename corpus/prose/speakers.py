"""Tell the speakers of a conversation from the terms of a glossary or the fields of a form."""

import re
from collections import Counter, defaultdict
from itertools import groupby, zip_longest
from typing import NamedTuple

from antecede.corpus.prose import english
from antecede.corpus.prose.labels import LEADING_TIME, Label, Shape, label_of, unusual_label_of

FIELDS = re.compile(
    r"((foot)?notes?|n\.?b|p\.?p?\.?s|warning|caution|important|tip|hint|source|subject|title|date|time"
    r"|from|to|b?cc|re|sent|update|edit|summary|abstract|background|objectives?|aims?|methods?"
    r"|results?|conclusions?|pros|cons|input|output|goal|problem|solution|todo|tl;?dr|info|error"
    r"|debug|name|by|attendees|present|apologies|agenda|cut to|fade in"
    r"|(my )?dear(est)? .*|(hi|hello) .*"
    r"|(mon|tues|wednes|thurs|fri|satur|sun)day|january|february|march|july|(octo|\w+em)ber"
    r"|(example|step|figure|table|chapter|part|section|day|week|act|scene|option|rule)( \w+)?)"
)
_CREDITS = ("author", "editor", "publisher")
"""People, but more often the fields of a title page."""
_ROLES = frozenset(
    "q a question answer ai all audience both chatgpt human me model speaker support system "
    "unknown user you".split()
)
_CONVERSATION = re.compile(
    r"\bI\b(?!\.)|(?i:\b(?:i'm|me|my|hello|hi|hey|thanks|thank you|yes|yeah|okay)\b)|^i |\?(?!\w)"
)
_DEFINITION = re.compile(r"(?i)\W*(?:an?|the|any|one|someone)\s")
TIMED = ("timed", "nick", "headed")
_FULL_LINE = 50
"""Characters. A line as long as this that ends without a stop has probably been wrapped."""
_FEW = 8
"""Turns. A longer conversation is sure to have an "I" or a question."""
_LINES_A_TURN = 8
"""On average, at most, where names are no evidence. Quoted e-mails have more."""
_LONGEST_TURN = 3_000
"""Characters, on average. Sparser labels are more often accidents of the prose."""


class Line(NamedTuple):
    paragraph: int
    start: int
    text: str
    heading: bool


def evident_speakers(lines: list[Line]) -> dict[int, Label]:
    """The labels that show a text to be a transcript, by the number of their line."""
    usual = _speakers(lines, _candidates(lines))
    return usual if len({label.key for label in usual.values()}) > 1 else _dialogue(lines) or usual


def _dialogue(lines: list[Line]) -> dict[int, Label]:
    """Labels of one shape, where their names are too unusual to be evidence."""
    shapes: dict[Shape, dict[int, Label]] = defaultdict(dict)
    for number, (line, below) in enumerate(zip_longest(lines, lines[1:])):
        label = None if line.heading else unusual_label_of(line.text, below.text if below else "")
        if label and (label.form in TIMED or not is_wrapped(lines, number)):
            shapes[label.shape][number] = label
    commonest = sorted(shapes.values(), key=len, reverse=True)
    return next(filter(None, (_talking_in_turn(lines, labels) for labels in commonest)), {})


def _talking_in_turn(lines: list[Line], labels: dict[int, Label]) -> dict[int, Label]:
    """The labels, if two of them say what people say, and they take turns or open the text."""
    said = {number: said_at(lines, number, label) for number, label in labels.items()}
    talking = [labels[n] for n, words in said.items() if speaks(words) and words[0] not in "\"“'‘"]
    counts = Counter(label.key for label in talking)
    has_person = any(is_person(label) and not FIELDS.fullmatch(label.key) for label in talking)
    labels = {
        number: label
        for number, label in labels.items()
        if not FIELDS.fullmatch(label.key) or (has_person and counts[label.key] > 1)
    }
    keys, forms = {each.key for each in labels.values()}, {each.form for each in labels.values()}
    if forms == {"said"} and "you" in keys and len(keys) > 1:  # As a chatbot's page is copied.
        return labels
    is_dense = len(lines) < len(labels) * _LINES_A_TURN and min(labels) < _LINES_A_TURN
    recur = take_turns(labels) and len(keys) <= len(labels) * 2 / 3
    open_it = 0 in labels and (forms <= set(TIMED) or all(map(is_person, labels.values())))
    converse = len(keys & counts.keys()) > 1 and len(talking) * 3 >= len(labels)
    return labels if is_dense and converse and (recur or open_it) else {}


def take_turns(labels: dict[int, Label]) -> bool:
    turns = [key for key, _ in groupby(label.key for label in labels.values())]
    return len(turns) > len(set(turns))


def is_wrapped(lines: list[Line], number: int) -> bool:
    """The line goes on with a sentence of running text."""
    before = "" if opens(lines, number) else lines[number - 1].text.rstrip()
    return len(before) >= _FULL_LINE and before[-1] not in '.?!"”)'


def _candidates(lines: list[Line]) -> dict[int, Label]:
    """The lines that begin as a label does, and are no wrapped line of a sentence."""
    found = {
        number: label
        for number, line in enumerate(lines)
        if not line.heading
        and (label := label_of(line.text))
        and not (FIELDS.fullmatch(label.key) or label.key in _CREDITS or label.form == "said")
    }
    counts = Counter(label.key for label in found.values())
    marked = {label.key for label in found.values() if label.form != "bare"}
    found = {
        number: label
        for number, label in found.items()
        if label.form != "bare"
        or (len(marked) < 2 and heads_a_speech(lines, number, counts[label.key]))
    }
    opened = {lines[number].paragraph for number in found if opens(lines, number)}

    def is_plausible(number: int, label: Label) -> bool:
        if label.form == "weak" and label.key == "a":
            return "q" in marked
        if label.form != "colon" or label.name.isupper() or lines[number].paragraph in opened:
            return True
        return not is_wrapped(lines, number) or number + 1 in found

    return {number: label for number, label in found.items() if is_plausible(number, label)}


def heads_a_speech(lines: list[Line], number: int, count: int) -> bool:
    """A name alone on its line: in a script's capitals, above a time, or one that comes again."""
    if number + 1 == len(lines) or opens(lines, number + 1):
        return False
    name, below = lines[number].text.partition("(")[0].strip(), lines[number + 1].text
    if LEADING_TIME.fullmatch(below):
        return not name.endswith(".")
    is_clear = name.isupper() or (count > 1 and not name.endswith("."))
    return opens(lines, number) and is_clear


def opens(lines: list[Line], number: int) -> bool:
    return not number or lines[number - 1].paragraph != lines[number].paragraph


def _speakers(lines: list[Line], found: dict[int, Label]) -> dict[int, Label]:
    """The labels that name speakers: all of one form, or none, but for the odd one out."""
    speakers: dict[int, Label] = {}
    for forms in ((*TIMED, "colon"), ("bare",), ("weak",)):
        own = {number: label for number, label in found.items() if label.form in forms}
        if timed := {n: label for n, label in own.items() if label.form in TIMED}:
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
                if (
                    counts[label.key] > 1
                    or not is_thing(label)
                    or speaks(said_at(lines, number, label))
                )
                and (
                    lower
                    or not label.name.islower()
                    or not (is_thing(label) or is_wrapped(lines, number))
                )
            }
    return speakers


def _is_conversation(lines: list[Line], labels: dict[int, Label]) -> bool:
    """People's names are enough. Other labels must take turns, or say what people say."""
    forms = {label.form for label in labels.values()}
    turns = [key for key, _ in groupby(label.key for label in labels.values())]
    said = [said_at(lines, number, label) for number, label in labels.items()]
    alternate = take_turns(labels)
    converse = sum(map(speaks, said)) * 10 >= len(said)
    people = sum(map(is_person, labels.values())) * 2 >= len(labels)
    things = sum(map(is_thing, labels.values())) * 2 >= len(labels)
    capitals = all(label.name.isupper() for label in labels.values())
    if forms <= {"weak", "bare"}:
        is_dense = lines[-1].start - lines[min(labels)].start < len(labels) * _LONGEST_TURN / 3
        is_interview = set(turns) == {"q", "a"}
        return is_interview or (alternate and is_dense and converse and (people or capitals))
    if lines[-1].start > len(labels) * _LONGEST_TURN and not alternate:
        return people and converse and lines[min(labels)].start < _LONGEST_TURN / 3
    if len(labels) == 1:
        is_marked = (capitals or "timed" in forms) and not said[0].isupper()
        return is_marked and ((people and min(labels) == 0) or (converse and not things))
    if not (alternate or converse) and sum(map(_defines, said)) * 2 > len(said):
        return all(map(_is_name, turns))
    if forms <= {"timed", "nick"}:
        return alternate or converse or not things
    if converse:
        return people or not things or (alternate and sum(map(speaks, said)) * 3 >= len(said))
    if alternate:
        is_cast = all(map(is_person, labels.values())) or (people and len(labels) < _FEW)
        return is_cast or (not things and all(words.endswith((".", "!")) for words in said))
    return people and (len(turns) > 1 or "headed" not in forms)


def said_at(lines: list[Line], number: int, label: Label) -> str:
    """The start of a turn: the rest of the label's line, and what follows it directly."""
    said = lines[number].text[label.end :]
    for following in range(number + 1, min(number + 4, len(lines))):
        if said and (opens(lines, following) or label_of(lines[following].text)):
            break
        said += " " + lines[following].text
    return said.strip()


def speaks(words: str) -> bool:
    return bool(_CONVERSATION.search(words))


def _defines(words: str) -> bool:
    return bool(_DEFINITION.match(words))


def _is_name(key: str) -> bool:
    """The lexicon has the title of "Plaintiff Roy" as a first name. Its plural gives it away."""
    first = key.split()[0]
    return english.is_first_name(first) and not (len(first) > 4 and english.is_common(first + "s"))


def is_person(label: Label) -> bool:
    words = re.findall(r"[^\W\d_]+", label.key)
    if label.key in _ROLES or not words:
        return True
    is_titled = len(words) > 1 and words[0] in ("dr", "mr", "mrs", "ms", "prof", "speaker")
    return is_titled or english.is_first_name(words[0]) or english.is_person(words[-1])


def is_thing(label: Label) -> bool:
    words = re.findall(r"[^\W\d_]{2,}", label.key)
    return bool(words) and not is_person(label) and all(map(english.is_word, words))
