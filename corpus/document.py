"""The data model: a document, its words and sentences, and its mentions and entities."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from operator import add, attrgetter
from typing import Literal, NamedTuple, Protocol, TypeVar

import numpy as np

from antecede.corpus.replacement import Proposals
from antecede.corpus.vocabulary import Flags, Integers
from antecede.corpus.words import Words

Span = tuple[int, int]
"""A range of words, as indices into `Document.words`. The end is exclusive."""

Status = Literal["new", "old", "split", "non-referring"]

ANNOTATION = "annotation:"
"""Begins the names of columns and metadata that mean nothing once the mentions are replaced."""

MARKED = ANNOTATION + "marked"
"""In the metadata of a document that was read as `marked`: the line where its text begins."""

SUSPENDING = frozenset("and or nor to".split())
"""What follows the hyphen of "pre- and post-war"."""

_OPENING = frozenset("([{\"'“‘-/$#@")
_TAG = re.compile("<[^<>]*>")
_Value = TypeVar("_Value")


@dataclass(slots=True)
class Sentence:
    """A range of words, and what the layout says about them."""

    start: int
    end: int
    paragraph: int = 0
    heading: bool = False
    speaker: str = ""
    addressee: str = ""
    comments: list[str] = field(default_factory=list)
    aside: int = 0
    """The number of the menu, sidebar or footer that it is in, or 0 in the main text."""


@dataclass(slots=True)
class Paragraph:
    """A range of characters in a text that has not been split into words yet."""

    start: int
    end: int
    heading: bool = False
    speaker: str = ""
    gaps: list[tuple[int, int]] = field(default_factory=list)
    """Ranges that hold no words, such as times."""
    verbatim: list[tuple[int, int]] = field(default_factory=list)
    """Ranges that are one word each: code and addresses."""
    aside: int = 0


@dataclass(slots=True, eq=False)
class Markable:
    """A mention as a corpus or a result marks it. A discontinuous one has several spans."""

    spans: tuple[Span, ...]
    entity: str | None = None
    head: int | None = None
    status: Status | None = None
    type: str | None = None
    """Why the mention does not refer: `expletive`, `predicate`, `quantifier`, `idiom`..."""
    score: float | None = None
    information_status: str | None = None
    """After Prince: `new`, `known`, `inferrable`, `aggregate` or `given`."""
    coordination: bool = False
    clause: Span | None = None
    """The clause that an extraposed *it* stands in for."""
    minimal: Span | None = None
    """The words that a partial match must include."""
    attributes: dict[str, str] = field(default_factory=dict)
    antecedent: Span | None = None
    """The words of the mention that it was linked to."""
    link_score: float | None = None
    speaker: str | None = None
    """The entity that says it."""

    def __reduce__(self) -> tuple[object, tuple[object, ...]]:
        return Markable, _MARKABLE_FIELDS(self)

    @property
    def start(self) -> int:
        return self.spans[0][0]

    @property
    def end(self) -> int:
        return self.spans[-1][1]

    @property
    def indices(self) -> list[int]:
        return [index for start, end in self.spans for index in range(start, end)]


_MARKABLE_FIELDS = attrgetter(*(own.name for own in fields(Markable)))


@dataclass(slots=True)
class Bridge:
    """A mention that depends on an entity without referring to it: "a house ... *the door*"."""

    anaphor: int
    """An index into `Document.mentions`."""
    entity: str
    relation: str = ""
    attributes: dict[str, str] = field(default_factory=dict)
    score: float | None = None


class Mark(NamedTuple):
    """A mention in a text that has no words yet, as a range of characters."""

    start: int
    end: int
    label: str
    """Its entity's number, or `expletive`, `clause` or `generic`."""


class Profile(NamedTuple):
    """What an entity's mentions say of it."""

    type: str | None = None
    gender: str | None = None
    number: str | None = None
    aliases: tuple[str, ...] = ()


class Quotation(NamedTuple):
    """Characters of the text, with the marks, and the entities that say and hear them."""

    start: int
    end: int
    speaker: str | None
    addressee: str | None
    score: float | None


class VisibleText(Protocol):
    @property
    def text(self) -> str: ...

    def origin(self, start: int, end: int) -> tuple[int, int]:
        """The range of the document's text that shows as this range."""


@dataclass(slots=True, eq=False)
class Document:
    """A text and what is known about it. Plain text has paragraphs but no words until parsed."""

    id: str
    text: str
    words: Words = field(default_factory=Words.of)
    sentences: list[Sentence] = field(default_factory=list)
    paragraphs: list[Paragraph] = field(default_factory=list)
    mentions: list[Markable] = field(default_factory=list)
    members: dict[str, list[str]] = field(default_factory=dict)
    """For each plural entity, the entities that it is made of."""
    bridges: list[Bridge] = field(default_factory=list)
    metadata: dict[str, str] = field(default_factory=dict)
    format: str = "text"
    """The format that `Words.extras`, `comments`, `attributes` and `metadata` belong to."""
    source: str = field(default="", compare=False)
    markup: str = ""
    """`html` or `markdown`, where the text is a file in that language."""
    names: dict[str, str] = field(default_factory=dict, compare=False)
    """What a stored result calls each entity, or a transcript each speaker."""
    profiles: dict[str, Profile] | None = None
    """None for annotation, and for a result of the first release."""
    quotations: list[Quotation] = field(default_factory=list)
    bridging: bool = False
    """A resolver looked for bridges, whether or not it found any."""
    proposals: Proposals | None = None
    """What a resolver offers in place of the pronouns."""
    visible: VisibleText | None = field(default=None, compare=False)
    """What shows of markup or captions. Until they are parsed, `paragraphs` index this."""
    marks: list[Mark] | None = None
    """Those of a marked text, each before any inside it. Parsing makes them its mentions."""

    @property
    def has_trees(self) -> bool:
        words = self.words
        return bool(words) and bool(
            words.empty[(words.relation == "_") | (words.upos == "_")].all()
        )

    @property
    def letters(self) -> str:
        """The text without white space, which two copies of a document share in any format."""
        return "".join(self.text.split())

    def entities(self) -> dict[str, list[Markable]]:
        """Each entity's mentions, in order of appearance."""
        entities: dict[str, list[Markable]] = {}
        for mention in sorted(self.mentions, key=text_order):
            if mention.entity is not None:
                entities.setdefault(mention.entity, []).append(mention)
        return entities

    def statuses(self) -> list[Status]:
        """Each mention's status: the one it was given, or else by its place in its entity."""
        firsts = {mentions[0] for mentions in self.entities().values()}
        return [m.status or ("new" if m in firsts else "old") for m in self.mentions]

    def offsets(self, span: Span) -> tuple[int, int]:
        """Where a range of words begins and ends in the text."""
        return self.words.offsets(span[0], span[1] - 1)

    def text_of(self, spans: Iterable[Span]) -> str:
        """The words as a reader sees them, without the markup or line ends between them."""
        return " ".join(map(self._text_of, spans))

    def _text_of(self, span: Span) -> str:
        start, end = self.offsets(span)
        written = self.text[start:end]
        if self.format != "text":
            return written
        forms = self.words.forms(*span)
        if "  " not in written and written.replace(" ", "") == "".join(forms):
            return written
        spaces = [" " * self.is_spaced(index) for index in range(span[0], span[1] - 1)]
        return "".join(map(add, forms, [*spaces, ""]))

    def is_spaced(self, index: int) -> bool:
        """Whether a space shows after a word: not in "<i>Emma</i>'s", or a wrapped "well-known"."""
        if index + 1 == len(self.words):
            return True
        gap = self.text[self.words.end.item(index) : self.words.start.item(index + 1)]
        if gap in ("", " ") or self.format != "text":
            return bool(gap)
        word, following = self.words[index : index + 2]
        if word.form == "-" and self.text[word.start - 1 : word.start].isalnum() and gap.isspace():
            return following.form in SUSPENDING or self.markup == "html"
        begins_a_word = following.form[:1].isalnum() and word.form not in _OPENING
        return begins_a_word or any(map(str.isspace, _TAG.sub("", gap)))

    def head_of(self, mention: Markable) -> int:
        """The mention's first word that depends on a word outside it, punctuation aside."""
        indices = mention.indices
        inside, heads = set(indices), self.words.head
        tops = [index for index in indices if heads.item(index) not in inside]
        if len(tops) == 1:
            return tops[0]
        return min(tops, key=lambda i: (self.words[i].empty, self.words[i].upos == "PUNCT"))

    def with_heads(self, parsed: "Document | None" = None) -> "Document":
        """The document with the missing heads taken from its trees, or from `parsed`'s."""
        parsed = parsed or self
        if all(mention.head is not None for mention in self.mentions) or not parsed.has_trees:
            return self
        mentions = [
            replace(mention, head=parsed.head_of(mention)) if mention.head is None else mention
            for mention in self.mentions
        ]
        return replace(self, mentions=mentions)

    def as_in_gum(self) -> "Document":
        """An extraposed *it* corefers with its clause, and a lone quantifier is a singleton."""
        mentions, clauses = list(self.mentions), []
        taken = {mention.spans for mention in mentions}
        for number, mention in enumerate(mentions):
            if mention.clause and mention.entity is None and (mention.clause,) not in taken:
                taken.add((mention.clause,))
                mentions[number] = replace(mention, entity=f"clause{number}", clause=None)
                clauses.append(Markable((mention.clause,), f"clause{number}"))
            elif mention.entity is None and mention.type not in (None, "expletive"):
                mentions[number] = replace(mention, entity=f"alone{number}")
        return replace(self, mentions=mentions + clauses).with_heads()

    def without_annotation(self) -> "Document":
        """The words, trees and layout alone."""
        words = self.words
        if words.extras:
            words = Words(words.strings, words.numbers, _unannotated(words.extras))
        return replace(
            self,
            words=words,
            mentions=[],
            members={},
            bridges=[],
            names={},
            profiles=None,
            quotations=[],
            bridging=False,
            proposals=None,
            marks=None,
            metadata=_unannotated(self.metadata),
        )

    def without_trees(self) -> "Document":
        """The words with no tags or trees, as in a corpus that has none."""
        kept = ("start", "end", "sentence", "empty", "verbatim")
        columns = {name: getattr(self.words, name) for name in kept}
        return replace(self, words=Words.from_columns(self.words.form, **columns))

    def without_verbatim_mentions(self) -> "Document":
        """Code is an antecedent only to keep "it" from a wrong one, so a result leaves it out."""
        if not (verbatim := self.words.verbatim).any():
            return self
        kept = [m for m in self.with_heads().mentions if not verbatim[m.head or m.start]]
        entities = replace(self, mentions=kept).entities()
        members = {
            plural: own for plural, own in self.members.items() if entities.keys() >= {plural, *own}
        }
        orphans = {
            first
            for entity, (first, *_) in entities.items()
            if first.status == "old" or (first.status == "split" and entity not in members)
        }
        bridges = self.bridges_among(kept)
        kept = [replace(m, status="new") if m in orphans else m for m in kept]
        words = self.words.with_columns(lemma=self.words.form.where(verbatim, self.words.lemma))
        return replace(self, words=words, mentions=kept, members=members, bridges=bridges)

    def bridges_among(self, kept: Sequence[Markable]) -> list[Bridge]:
        """Those whose anaphors and anchors are left, numbered for just those mentions."""
        numbers, entities = {m: n for n, m in enumerate(kept)}, {m.entity for m in kept}
        return [
            replace(bridge, anaphor=numbers[self.mentions[bridge.anaphor]])
            for bridge in self.bridges
            if self.mentions[bridge.anaphor] in numbers and bridge.entity in entities
        ]

    def without_empty_nodes(self) -> "Document":
        """The document as its text has it."""
        return self.keeping(~self.words.empty)

    def keeping(self, keep: Sequence[bool] | Flags) -> "Document":
        """Only the marked words, which must include their heads. What is left empty goes too."""
        if (keep := np.asarray(keep, bool)).all():
            return self
        before = [0, *keep.cumsum().tolist()]
        moved = [move(mention, before, before) for mention in self.mentions]
        kept = [number for number, mention in enumerate(moved) if mention.spans]
        numbers = {old: new for new, old in enumerate(kept)}
        entities = {moved[number].entity for number in kept}
        return replace(
            self,
            words=self.words.keeping(keep),
            sentences=[
                replace(sentence, start=before[sentence.start], end=before[sentence.end])
                for sentence in self.sentences
                if before[sentence.start] < before[sentence.end]
            ],
            mentions=[moved[number] for number in kept],
            members={
                plural: [member for member in members if member in entities]
                for plural, members in self.members.items()
                if plural in entities
            },
            bridges=[
                replace(bridge, anaphor=numbers[bridge.anaphor])
                for bridge in self.bridges
                if bridge.anaphor in numbers and bridge.entity in entities
            ],
        )


def sentence_numbers(sentences: Sequence[Sentence]) -> Integers:
    """The `sentence` column of their words."""
    return np.arange(len(sentences)).repeat([own.end - own.start for own in sentences])


def _unannotated(values: Mapping[str, _Value]) -> dict[str, _Value]:
    return {name: value for name, value in values.items() if not name.startswith(ANNOTATION)}


def text_order(mention: Markable) -> tuple[int, int]:
    """A sort key that puts a mention before those nested in it."""
    return mention.spans[0][0], -mention.spans[-1][1]


def move(mention: Markable, starts: Sequence[int], ends: Sequence[int]) -> Markable:
    """The mention under another numbering of the words, given where starts and ends go."""

    def moved(span: Span | None) -> Span | None:
        if span is None or starts[span[0]] >= ends[span[1]]:
            return None
        return starts[span[0]], ends[span[1]]

    result = Markable(*_MARKABLE_FIELDS(mention))  # Several times as fast as `replace`.
    result.spans = spans = tuple(filter(None, map(moved, mention.spans)))
    if mention.head is not None:
        result.head = min(starts[mention.head], spans[-1][1] - 1) if spans else None
    result.clause, result.minimal = moved(mention.clause), moved(mention.minimal)
    result.antecedent = moved(mention.antecedent)
    return result
