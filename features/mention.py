"""A mention as features see it: a phrase of a tree, and what English says about it."""

from functools import cached_property

from antecede.features.context import Context
from antecede.features.counts import Fillers
from antecede.features.lexicon import UNKNOWN, Entry
from antecede.features.tree import Node
from antecede.features.words import FEMININE, MASCULINE, PRONOUNS, TITLES

_PREMODIFIERS = ("amod", "compound", "nummod", "nmod:desc", "nmod", "acl")
_CONTENT = ("NOUN", "PROPN", "ADJ", "NUM", "VERB", "X")
_GENDERS = {
    "masculine": (1.0, 0.0, 0.0, 0.0),
    "feminine": (0.0, 1.0, 0.0, 0.0),
    "neuter": (0.0, 0.0, 1.0, 0.0),
}


class Mention:
    """Words `start` to `end` (exclusive) of a document, with the head among them."""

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
        self.paragraph = context.sentences[head.sentence].paragraph
        self.voice = context.voices[head.index]
        self.words = context.nodes[start:end]
        self.dependents = [child for child in head.children if start <= child.index < end]
        self.premodifiers = [
            child
            for child in self.dependents
            if child.index < head.index and child.relation in _PREMODIFIERS
        ]
        simple = not (is_coordination or is_clause)
        self.pronoun = PRONOUNS.get(head.lower) if simple and head.upos in ("PRON", "DET") else None
        self.is_pronoun = self.pronoun is not None
        self.is_name = simple and head.upos == "PROPN"
        self.lemma = self.pronoun.lemma if self.pronoun else head.lemma
        self.name = [head, *(child for child in self.dependents if child.relation == "flat")]
        """The head with the rest of a name such as *Irene Walsh*."""
        self.proposed: Mention | None = None
        """The antecedent that Vieira and Poesio's direct anaphora algorithm proposes."""
        self.same_head: list[Mention] = []
        """The document's mentions with this head noun, this one among them."""
        self.same_head_before = 0
        self.pattern_counts: dict[int, list[Fillers]] = {}

    def __repr__(self) -> str:
        return f"Mention({' '.join(word.form for word in self.words)!r})"

    def dependent(self, *relations: str) -> Node | None:
        return next((child for child in self.dependents if child.relation in relations), None)

    @cached_property
    def text(self) -> str:
        """In lower case, without a final possessive."""
        words = self.words[:-1] if self.words[-1].xpos == "POS" else self.words
        return " ".join([word.lower for word in words[:30]])

    @cached_property
    def core(self) -> str:
        """The head with its premodifiers, and without a determiner."""
        words = self.context.nodes[max(self.start, self.position - 8) : self.name[-1].index + 1]
        return " ".join([w.lower for w in words if w.upos in _CONTENT or w is self.head])

    @cached_property
    def content(self) -> list[str]:
        """The lemmas of the content words."""
        return list(
            dict.fromkeys([word.lemma for word in self.words[:30] if word.upos in _CONTENT])
        )

    @cached_property
    def modifiers(self) -> list[str]:
        return [word.lemma for word in self.premodifiers]

    @property
    def adjectives(self) -> list[str]:
        return [word.lemma for word in self.premodifiers if word.relation in ("amod", "nummod")]

    @cached_property
    def proper_words(self) -> list[str]:
        """The words of the name, or of the names that modify the head, without titles."""
        words = [*self.premodifiers, *self.name]
        return [w.lower for w in words if w.upos == "PROPN" and not _is_title(w.lower)]

    @cached_property
    def initials(self) -> str:
        capitals = [
            word.lower[0]
            for word in self.words[:8]
            if word.form[0].isupper() and word.upos != "DET"
        ]
        return "".join(capitals) if len(capitals) > 1 else ""

    @cached_property
    def entry(self) -> Entry:
        """The lexicon's entry for the head noun."""
        if self.is_pronoun or self.is_clause:
            return Entry()
        return self.context.lexicon.entry(self.head.lemma)

    @cached_property
    def word_classes(self) -> list[str]:
        """The broad and the narrow class of the head among the words of raw text."""
        lexicon = self.context.lexicon
        found = self.entry.word_classes or lexicon.entry(self.head.lower).word_classes
        return [] if self.is_pronoun else list(found)

    @property
    def nearby_words(self) -> list[str]:
        """The nearest nouns, verbs and adjectives outside the mention."""
        near = self.context.before(self.words[0], 8) + self.context.after(self.words[-1], 8)
        return [word.lemma for word in near if word.upos in ("NOUN", "PROPN", "VERB", "ADJ")]

    @property
    def senses(self) -> list[str]:
        return list(self.entry.senses)

    @property
    def hypernyms(self) -> list[str]:
        return list(self.entry.hypernyms)

    @cached_property
    def genders(self) -> tuple[float, ...]:
        """How likely *he*, *she*, *it* and *they* are to take the mention up."""
        if self.pronoun:
            unmarked = (0.0, 0.0, 0.0, 1.0) if self.pronoun.number == "plural" else (0.5, 0.5, 0, 0)
            return _GENDERS.get(self.pronoun.gender, unmarked)
        if self.is_clause or self.is_coordination:
            return _GENDERS["neuter"] if self.is_clause else (0.0, 0.0, 0.0, 1.0)
        titles = [w.lower for w in self.premodifiers if w.relation == "nmod:desc" or "." in w.form]
        for word in [*titles, self.head.lower]:
            if word in MASCULINE or word in FEMININE:
                return _GENDERS["masculine" if word in MASCULINE else "feminine"]
        keys = [self.head.lower, self.head.lemma]
        if self.is_name and self.proper_words:
            first, last = self.proper_words[0], self.proper_words[-1]
            keys = (
                [f"{first} !", first, f"! {last}"] if len(self.name) > 1 else [*keys, f"{last} !"]
            )
        found = (self.context.lexicon.entry(key).genders for key in keys)
        return next(filter(None, found), (UNKNOWN,) * 4)

    @cached_property
    def participant(self) -> str:
        """Who in the conversation this is: the speaker for *I*, the addressee for *you*."""
        voice = self.voice
        if self.lemma == "i" and self.is_pronoun:
            return voice.party
        if self.lemma == "you":
            return voice.addressee
        if self.head in self.context.quoted:
            return f"quoted {self.head.lower}"
        names = self.context.speakers_by_name
        return next((names[w.lower] for w in self.name if self.is_name and w.lower in names), "")

    @cached_property
    def clause(self) -> Node:
        """The predicate of the nearest clause that the mention is in."""
        node = self.head
        for _ in range(20):
            if node.parent is None or node.is_clause:
                break
            node = node.parent
        return node


def _is_title(word: str) -> bool:
    return word in TITLES or word.rstrip(".") in ("mr", "mrs", "ms", "miss", "sir")
