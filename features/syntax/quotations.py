"""Find the passages between quotation marks, and tell speech from titles and scare quotes."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter

from antecede.corpus.document import Document
from antecede.features.resources.words import PRONOUNS, SPEECH_VERBS
from antecede.features.syntax.dashes import dashed_speech
from antecede.features.syntax.tree import Node

_KINDS = {'"': '"', "'": "'", "`": "'", "‹": "‹", "›": "‹"}
MARKS = frozenset(_KINDS)
_OPENING, _CLOSING = frozenset("“ ‘ „ ‚ « ‹ 「 ` ``".split()), frozenset("” » › 」 ''".split())
_CLIPPED = frozenset(
    "tis twas twere twill em e im is er ere ave ad as cause cos til n bout".split()
)
"""What follows the apostrophe of *'tis* or *'em*."""
_INTRODUCING = SPEECH_VERBS - {"call"} | {"like"}


@dataclass(slots=True, eq=False)
class Quoted:
    """Words `start` to `end`, with the marks."""

    start: int
    end: int
    within: "Quoted | None"
    continues: bool = False
    """The one before was left open at the end of its paragraph."""
    is_speech: bool = False
    is_dashed: bool = False
    """A dash sets it off, and no mark closes it."""


def find_quoted(document: Document, nodes: Sequence[Node], marks: list[Node]) -> list[Quoted]:
    """In order, each before those nested in it. None runs past its paragraph."""
    found: list[Quoted] = []
    unclosed = -1
    spans = _paragraph_spans(document) if marks else []
    for (first, end), own in groupby(marks, lambda mark: spans[mark.sentence]):
        stack: list[Quoted] = []
        for mark in own:
            kinds = [_KINDS[nodes[quoted.start].form] for quoted in stack]
            is_open = _KINDS[mark.form] in kinds
            role = _role(document, nodes, mark, is_open)
            # In a text without paragraphs, a speech may go on under a second opening mark.
            if is_open and (role == "closes" or (role == "opens" and _starts_anew(nodes, mark))):
                depth = kinds.index(_KINDS[mark.form])
                stack[depth].end = mark.index + (role == "closes")
                unclosed = mark.index if role == "opens" else unclosed
                del stack[depth:]
                is_open = False
            if role == "opens" and not is_open:
                stack.append(Quoted(mark.index, 0, stack[-1] if stack else None))
                stack[-1].continues = unclosed == mark.index
                found.append(stack[-1])
        if stack and _is_left_open(nodes, stack[0], first, end):
            stack[0].end = unclosed = end
    found = [quoted for quoted in found if quoted.end]
    for quoted in found:
        if quoted.within and not quoted.within.end:
            quoted.within = None
        quoted.is_speech = quoted.continues or _is_speech(nodes, quoted)
    return _with_dashed(found, dashed_speech(document, nodes))


def _with_dashed(marked: list[Quoted], spans: Iterable[tuple[int, int]]) -> list[Quoted]:
    """A dash before speech in quotation marks is that of a list."""
    outer, dashed = [own for own in marked if not own.within], []
    for start, end in spans:
        first = bisect_right(outer, start, key=attrgetter("end"))
        inside = outer[first : bisect_left(outer, end, key=attrgetter("start"))]
        if all(start + own.is_speech < own.start and own.end <= end for own in inside):
            dashed.append(Quoted(start, end, None, is_speech=True, is_dashed=True))
            for own in inside:
                own.within = dashed[-1]
    return sorted(dashed + marked, key=attrgetter("start"))


def _paragraph_spans(document: Document) -> list[tuple[int, int]]:
    """For each sentence, its paragraph's range of words."""
    groups = (list(own) for _, own in groupby(document.sentences, lambda s: s.paragraph))
    return [(own[0].start, own[-1].end) for own in groups for _ in own]


def _role(document: Document, nodes: Sequence[Node], mark: Node, is_open: bool) -> str:
    """`opens`, `closes`, or nothing for an apostrophe."""
    word, text = document.words[mark.index], document.text
    before, after = text[word.start - 1 : word.start].strip(), text[word.end : word.end + 1].strip()
    if word.form in _OPENING or word.form in _CLOSING:
        # German closes with the English opening mark, and may open with the French closing one.
        if word.form in _OPENING:
            opens = not (is_open and before and after in ("", *",.;:!?)"))
        else:
            opens = not is_open and not before and after.isalpha()
    elif before.isalnum() != after.isalnum() and (before or not is_open or after.isalnum()):
        opens = after.isalnum()
    else:
        is_first = not mark.index or nodes[mark.index - 1].sentence != mark.sentence
        by_place = (not is_open or (is_first and mark.xpos == "``")) and word.form != "’"
        opens = bool(after) if bool(before) != bool(after) else by_place
    if _KINDS[mark.form] == "'" and _is_apostrophe(nodes, mark, opens):
        return ""
    return "opens" if opens else "closes"


def _is_apostrophe(nodes: Sequence[Node], mark: Node, opens: bool) -> bool:
    following = nodes[mark.index + 1].form if mark.index + 1 < len(nodes) else ""
    if opens:
        return mark.xpos == "POS" or following in _CLIPPED or following[:1].isdigit()
    previous = nodes[mark.index - 1].lower
    is_owner = mark.xpos == "POS" or nodes[mark.index - 1].relation == "nmod:poss"
    is_cut = (previous.endswith("s") and is_owner) or previous in ("an", "o", "th")
    is_cut |= previous.endswith("in") and nodes[mark.index - 1].upos == "VERB"
    return is_cut and following.isalpha()


def _starts_anew(nodes: Sequence[Node], mark: Node) -> bool:
    return _KINDS[mark.form] == '"' or nodes[mark.index - 1].sentence != mark.sentence


def _is_left_open(nodes: Sequence[Node], quoted: Quoted, first: int, end: int) -> bool:
    """A single mark that nothing closes is an apostrophe, unless the next paragraph goes on."""
    mark = nodes[quoted.start].form
    goes_on = end < len(nodes) and nodes[end].form == mark
    return _KINDS[mark] == '"' or (goes_on and (quoted.start == first or end - quoted.start > 8))


def _is_speech(nodes: Sequence[Node], quoted: Quoted) -> bool:
    """Not 'the "studio"', and not 'she sang "I Will Go"'."""
    places = range(quoted.start + 1, quoted.end)
    if all(nodes[n].form in MARKS or nodes[n].upos == "PUNCT" for n in places):
        return False
    before, mark = nodes[quoted.start - 1], nodes[quoted.start]
    is_apart = not quoted.start or before.sentence != mark.sentence or before.upos == "PUNCT"
    is_introduced = (is_apart and before.form != "(") or before.lemma in _INTRODUCING
    last = next(nodes[n] for n in reversed(places) if nodes[n].form not in MARKS)
    if is_introduced and last.upos == "PUNCT":
        return True
    inside = nodes[places.start : places.stop]
    words = [node for node in inside if node.form not in MARKS and node.upos != "PUNCT"]
    is_title_case = all(word.form[0].isupper() for word in words if len(word.form) > 3)
    if is_title_case and any(word.form[0].isupper() for word in words[1:] if word.form != "I"):
        return False
    if any(word.lower in PRONOUNS and PRONOUNS[word.lower].person < 3 for word in words):
        return True
    after = nodes[quoted.end : quoted.end + 4]
    is_tagged = before.lemma in _INTRODUCING or any(word.lemma in SPEECH_VERBS for word in after)
    return (is_introduced and is_tagged) or any(
        word.relation == "nsubj" and word.parent in words for word in words
    )
