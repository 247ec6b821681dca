"""A mention as features see it: a phrase of a tree, and what English says about it."""

from typing import Any

from antecede.corpus.lexicon import NO_ENTRY
from antecede.features.context import Context
from antecede.features.gender import pronoun_shares, stated_gender
from antecede.features.resources.words import PRONOUNS, TITLES
from antecede.features.syntax.tree import NOTHING, Node

_PREMODIFIERS = ("amod", "compound", "nummod", "nmod:desc", "nmod", "acl")
_CONTENT = frozenset(("NOUN", "PROPN", "ADJ", "NUM", "VERB", "X"))


class Phrase:
    """Words `start` to `end` (exclusive) of a document, with the head among them."""

    # With this many attributes, an object without slots takes twice as long to read.
    __slots__ = (
        "context head start end is_coordination is_clause position sentence paragraph voice words "
        "previous following dependents premodifiers modifiers name marker pronoun is_pronoun "
        "is_name lemma entry clause text proper_words gender genders proposed same_head_last "
        "same_head_before same_head_after _kept"
    ).split()

    def __init__(
        self,
        context: Context,
        head: Node,
        start: int,
        end: int,
        *,
        is_coordination: bool = False,
        is_clause: bool = False,
    ) -> None:
        self.context, self.head, self.start, self.end = context, head, start, end
        self.is_coordination, self.is_clause = is_coordination, is_clause
        self.position, self.sentence = head.index, head.sentence
        sentence, nodes = context.sentences[head.sentence], context.nodes
        self.paragraph, self.voice = sentence.paragraph, context.voices[head.index]
        self.words = nodes[start:end]
        self.previous = nodes[start - 1] if start > sentence.start else None
        self.following = nodes[end] if end < sentence.end else None
        """The words on each side of it, in its sentence."""
        self.dependents: list[Node] = NOTHING
        self.premodifiers: list[Node] = NOTHING
        self.modifiers: list[str] = NOTHING
        """The premodifiers' lemmas."""
        self.name = self.words if end - start == 1 and start == head.index else [head]
        """The head with the rest of a name such as *Irene Walsh*."""
        self.marker = ""
        """The preposition that introduces it."""
        for child in head.children:
            if child.relation == "case" and not self.marker:
                self.marker = child.lower
            if start <= child.index < end:
                self.dependents = [*self.dependents, child]
                if child.relation == "flat":
                    self.name = [*self.name, child]
                elif child.index < head.index and child.relation in _PREMODIFIERS:
                    self.premodifiers = [*self.premodifiers, child]
                    self.modifiers = [*self.modifiers, child.lemma]
        simple = not (is_coordination or is_clause)
        self.pronoun = PRONOUNS.get(head.lower) if simple and head.upos in ("PRON", "DET") else None
        self.is_pronoun = self.pronoun is not None
        self.is_name = simple and head.upos == "PROPN"
        self.lemma = self.pronoun.lemma if self.pronoun else head.lemma
        self.entry = NO_ENTRY if self.pronoun or is_clause else context.lexicon.entry(head.lemma)
        """The lexicon's entry for the head noun."""
        self.clause = head.clause or head
        """The predicate of the nearest clause that the mention is in."""
        self.text = head.lower
        """In lower case, without a final possessive."""
        if end - start > 1:
            words = self.words[:-1] if self.words[-1].xpos == "POS" else self.words
            self.text = " ".join([word.lower for word in words[:30]])
        names = [word.lower for word in self.premodifiers + self.name if word.upos == "PROPN"]
        self.proper_words = [word for word in names if not _is_title(word)] if names else NOTHING
        """The words of the name, or of the names that modify the head, without titles."""
        self.gender = stated_gender(self)
        """`masculine`, `feminine` or `neuter`, where one of its words says so."""
        self.genders = pronoun_shares(self, self.gender)
        """How likely *he*, *she*, *it* and *they* are to take the mention up."""
        self.proposed: Phrase | None = None
        """The antecedent that Vieira and Poesio's direct anaphora algorithm proposes."""
        self.same_head_last: Phrase | None = None
        self.same_head_before = self.same_head_after = 0
        """Of the other mentions with this head noun: the last before it, and how many."""
        self._kept: dict[object, Any] | None = None

    @property
    def kept(self) -> dict[object, Any]:
        """What several features need, and is slow to compute."""
        if self._kept is None:
            self._kept = {}
        return self._kept

    def __repr__(self) -> str:
        return f"Phrase({' '.join(word.form for word in self.words)!r})"

    def dependent(self, *relations: str) -> Node | None:
        for child in self.dependents:
            if child.relation in relations:
                return child
        return None

    @property
    def conjuncts(self) -> list[Node]:
        """The heads of a coordination's parts."""
        return [self.head, *(word for word in self.dependents if word.relation == "conj")]

    @property
    def core(self) -> str:
        """The head with its premodifiers, and without a determiner."""
        if len(self.words) == 1:
            return self.text
        words = self.context.nodes[max(self.start, self.position - 8) : self.name[-1].index + 1]
        return " ".join([w.lower for w in words if w.upos in _CONTENT or w is self.head])

    @property
    def content(self) -> list[str]:
        """The lemmas of the content words."""
        if len(self.words) == 1:
            return [self.head.lemma] if self.head.upos in _CONTENT else []
        return [*{word.lemma: None for word in self.words[:20] if word.upos in _CONTENT}]

    @property
    def adjectives(self) -> list[str]:
        if not self.premodifiers:
            return []
        return [word.lemma for word in self.premodifiers if word.relation in ("amod", "nummod")]

    @property
    def initials(self) -> str:
        if len(self.words) == 1 or self.is_clause:
            return ""
        capitals = [
            word.lower[0]
            for word in self.words[:8]
            if word.form[0].isupper() and word.upos != "DET"
        ]
        return "".join(capitals) if len(capitals) > 1 else ""

    @property
    def word_classes(self) -> list[str]:
        """The broad and the narrow class of the head among the words of raw text."""
        if self.is_pronoun:
            return []
        return [*(self.entry.word_classes or self.context.lexicon.entry(self.head.lower)[-1])]

    @property
    def senses(self) -> list[str]:
        return list(self.entry.senses)

    @property
    def hypernyms(self) -> list[str]:
        return list(self.entry.hypernyms)

    @property
    def participant(self) -> str:
        """Who in the conversation this is: the speaker for *I*, the addressee for *you*."""
        voice = self.voice
        if self.lemma == "i" and self.is_pronoun:
            return voice.party
        if self.lemma == "you":
            return voice.addressee
        if self.head in self.context.quoted:
            return f"quoted {self.head.lower}"
        if not (self.is_name and (names := self.context.speakers_by_name)):
            return ""
        return next((names[word.lower] for word in self.name if word.lower in names), "")


def _is_title(word: str) -> bool:
    return word in TITLES or word.rstrip(".") in ("mr", "mrs", "ms", "miss", "sir")
