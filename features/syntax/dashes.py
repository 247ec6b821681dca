"""Find speech that a dash sets off at the start of a line: "—I am late, he said."."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise, takewhile
from typing import NamedTuple

from antecede.corpus.document import Document
from antecede.features.resources.words import TAG_VERBS
from antecede.features.syntax.tree import Node

_OPENING = re.compile(r"(?<![^\r\n])[ \t]*([—―–]|--?)[ \t\xa0]*(?=[^\W\d_a-z]|[.…])")
_DASHES = ("—", "―", "–", "--", "-")
_LONG = ("—", "―", "--")
"""A list seldom has these."""
_ENDS = (*".?!…", *_DASHES)
_BREAKS = (*",?!…", "...", *_DASHES)
_VERBS = TAG_VERBS - {"go", "put", "break", "call", "write", "state", "note", "think"}
_PHRASAL = ("go on", "put in", "break in", "call out")
_LONGEST = 20
"""Words of a tag."""
_OF_A_SUBJECT = ("PROPN", "NOUN", "ADJ", "DET", "PRON")


class _Line(NamedTuple):
    words: Sequence[Node]
    """From its dash on."""
    tag: int
    """The place among them where a speech tag begins, or 0."""


def dashed_speech(document: Document, nodes: Sequence[Node]) -> Iterator[tuple[int, int]]:
    """Ranges of words. The lines with one kind of dash are all speech, or all items of lists."""
    lines = defaultdict[str, list[_Line]](list)
    for words in _lines(document, nodes):
        lines[words[0].form].append(_Line(words, _tag_in(words)))
    for dash, own in lines.items():
        if _are_speech(dash, own, nodes):
            said = sum(word.form == "I" for line in own for word in line.words)
            is_narrators = (document.words.form == "I").sum() > said
            is_narrators |= any(line.tag > 0 and line.words[line.tag].form == "I" for line in own)
            pronouns = ("you",) if is_narrators else ("you", "i", "we")
            for line in own:
                yield from _spoken(line, pronouns) if line.tag or _is_finished(line.words) else ()


def _lines(document: Document, nodes: Sequence[Node]) -> Iterator[Sequence[Node]]:
    """Each runs to the next, or to the end of its paragraph."""
    if not (offsets := [found.start(1) for found in _OPENING.finditer(document.text)]):
        return
    starts, sentences = document.words.start, document.sentences
    places = [
        place
        for offset in offsets
        if (place := bisect_left(starts, offset)) < len(nodes) and starts[place] == offset
        # A wrapped line may happen to begin with a dash.
        if place == sentences[nodes[place].sentence].start or nodes[place - 1].form in _ENDS
    ]
    for start, limit in pairwise([*places, len(nodes)]):
        last = first = nodes[start].sentence
        while sentences[last].end < limit and (
            sentences[last + 1].paragraph == sentences[first].paragraph
        ):
            last += 1
        if nodes[start].form in _DASHES:
            yield nodes[start : min(sentences[last].end, limit)]


def _is_finished(words: Sequence[Node]) -> bool:
    """Not the name under a motto: "—Mark Twain"."""
    return words[-1].form.endswith((*_ENDS, ",", ":"))


def _are_speech(dash: str, lines: list[_Line], nodes: Sequence[Node]) -> bool:
    """By their speech tags, or by questions that get answers."""
    tagged = sum(line.tag > 0 for line in lines)
    answered = sum(
        one.words[-1].form == "?" != two.words[-1].form
        and one.words[-1].index + 1 == two.words[0].index
        and _is_finished(two.words)
        for one, two in pairwise(lines)
    )
    if dash in _LONG:
        return 10 * tagged >= len(lines) or 3 * answered >= len(lines)
    first = lines[0].words[0].index
    is_announced = first > 0 and nodes[first - 1].form == ":"
    is_prose = 10 * sum(_is_finished(line.words) for line in lines) >= 9 * len(lines)
    is_talk = any(word.lemma in ("i", "you") for line in lines for word in line.words)
    return is_prose and is_talk and not is_announced and 0 < tagged >= len(lines) / 3 - answered


def _tag_in(words: Sequence[Node]) -> int:
    for place in range(3, len(words) - 1):
        if words[place - 1].form.endswith(_BREAKS) and _is_tag(words[place : place + _LONGEST]):
            return place
    return 0


def _is_tag(words: Sequence[Node]) -> bool:
    """ "said Tom" or "the old man went on". Not "he said that it rained", which a speaker says."""
    for place, (word, following) in enumerate(pairwise(words[:6])):
        has_particle = following.lower in ("on", "in", "out")
        is_verb = word.lemma in _VERBS or f"{word.lemma} {following.lower}" in _PHRASAL
        if is_verb and word.xpos in ("VBD", "VBN", "VBZ"):
            if not place:
                subject = words[1 + has_particle : 2 + has_particle]
                return word.form.islower() and any(own.upos in _OF_A_SUBJECT for own in subject)
            rest = takewhile(lambda own: own.upos != "PUNCT", words[place:])
            has_clause = any(w.parent is word and w.relation in ("ccomp", "xcomp") for w in rest)
            return not has_clause and words[0].lemma not in ("you", "who", "which", "that", "it")
        if word.upos not in _OF_A_SUBJECT and not (place and word.lower.endswith("ly")):
            break
    return False


def _spoken(line: _Line, pronouns: Collection[str]) -> Iterator[tuple[int, int]]:
    """Before the tag, and after it: from its second dash, or from words that no narrator says."""
    words, tag = line
    start, end = words[0].index, words[-1].index + 1
    is_inserted = words[tag - 1].form in _DASHES
    yield start, start + tag - is_inserted if tag else end
    breaks = [n for n in range(tag + 2, len(words)) if words[n].form.endswith((*_BREAKS, *".;:"))]
    for place, following in pairwise([*breaks, len(words)]) if tag else ():
        if is_inserted and words[place].form in _DASHES:
            said = [own for own in words[place:] if own.upos != "PUNCT"]
        elif not _sounds_spoken(said := [*words[place + 1 : following + 1]], pronouns):
            continue
        if said:
            yield said[0].index, end
        return


def _sounds_spoken(words: Sequence[Node], pronouns: Collection[str]) -> bool:
    """A story is told in the past tense. "..., turning to you" is still the tag."""
    is_direct = any(own.lemma in (*pronouns, "?", "!", "will", "can", "may") for own in words)
    is_present = any(own.xpos in ("VBP", "VBZ", "UH") for own in words)
    return (is_direct or is_present) and words[0].xpos != "VBG" and words[0].upos != "PUNCT"
