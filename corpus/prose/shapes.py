"""Once a text is known to be a transcript, every label of the same shape names a speaker."""

import re
from collections import Counter
from itertools import groupby

from antecede.corpus.prose import speakers
from antecede.corpus.prose.labels import Label, any_label_of
from antecede.corpus.prose.speakers import Line, opens, said_at, speaks

_ASIDES = re.compile(
    r"(foot)?notes?|n\.?b\.?|p\.?p?\.?s\.?|warning|caution|important|tip|hint|edit|update|tl;?dr"
    r"|(example|step|figure|table|chapter|part|section|act|scene|option)( \w+)?|cut to|fade in|\d+"
)
"""What a speaker puts before a remark of their own."""


def speakers_in(lines: list[Line]) -> dict[int, Label]:
    """The labels that name speakers, by the number of their line."""
    evident = speakers.evident_speakers(lines)
    if len(evident) < 2 or not _is_talk(lines, evident):
        return evident
    others = _in_their_shapes(lines, evident)
    if not others:
        return evident
    labels = dict(sorted((evident | others).items()))
    counts, first = Counter(label.key for label in labels.values()), min(evident)
    talking = Counter(label.key for n, label in labels.items() if speaks(said_at(lines, n, label)))

    def is_doubtful(number: int) -> bool:
        label = labels[number]
        return (
            label.form not in speakers.TIMED
            and number not in evident
            and not talking[label.key]
            and (speakers.is_thing(label) or bool(speakers.FIELDS.fullmatch(label.key)))
        )

    def is_speaker(number: int, label: Label) -> bool:
        if _ASIDES.fullmatch(label.key):
            return talking[label.key] > 1
        if number < first and label.form not in speakers.TIMED:  # A title page's "Author: Ann Lee".
            is_field = bool(speakers.FIELDS.fullmatch(label.key))
            return counts[label.key] > 1 or (bool(talking[label.key]) and not is_field)
        return True

    # Several things in a row, none of which talks, are a list within a turn: "Pros:", "Cons:".
    rows = (list(row) for doubtful, row in groupby(labels, is_doubtful) if doubtful)
    listed = {number for row in rows if len(row) > 1 for number in row}
    return evident | {
        n: each for n, each in labels.items() if n not in listed and is_speaker(n, each)
    }


def _is_talk(lines: list[Line], labels: dict[int, Label]) -> bool:
    """Not a form that happens to name people: "Patient: Ann Lee", "Doctor: Bo Ray"."""
    return speakers.take_turns(labels) or any(
        label.form in speakers.TIMED or speaks(said_at(lines, number, label))
        for number, label in labels.items()
    )


def _in_their_shapes(lines: list[Line], evident: dict[int, Label]) -> dict[int, Label]:
    """A colon inside a timed message is the writer's own, so only timed shapes count there."""
    timed = {label.shape for label in evident.values() if label.form in speakers.TIMED}
    shapes = timed or {label.shape for label in evident.values()}
    patterns = sorted({shape.pattern for shape in shapes})
    # Where each turn is a paragraph, no other line begins one.
    are_paragraphs = all(opens(lines, number) for number in evident if number)
    found = {
        number: label
        for number, line in enumerate(lines)
        if not (line.heading or number in evident)
        and (timed or not are_paragraphs or opens(lines, number))
        and (label := any_label_of(line.text, patterns))
        and (timed or label.shape in shapes)
    }
    counts = Counter(label.key for label in (evident | found).values())

    def stands_as_a_label(number: int, label: Label) -> bool:
        if label.form == "bare":
            return speakers.heads_a_speech(lines, number, counts[label.key])
        if label.form == "weak":  # "[laughs] I know."
            return not (label.name[0].islower() and speakers.is_thing(label))
        is_wrapped = label.name[0].islower() and speakers.is_wrapped(lines, number)
        return bool(timed) or counts[label.key] > 1 or not is_wrapped

    return {number: label for number, label in found.items() if stands_as_a_label(number, label)}
