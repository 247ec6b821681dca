"""Many small patterns around *it*. In one bag, a linear model weighs each against the rest."""

from collections.abc import Iterator

from antecede.features.expletive.bergsma import (
    ngrams_with_it,
    words_by_position,
    words_to_the_right,
)
from antecede.features.expletive.constructions import frame_words, later_clauses
from antecede.features.expletive.evans import nearest_lemmas, tags_around
from antecede.features.phrase import Phrase
from antecede.features.registry import feature
from antecede.features.syntax.tree import Node

_OPEN = ("NOUN", "PROPN", "ADJ", "VERB", "NUM")
_MODIFIERS = ("amod", "compound", "nummod")
_ARGUMENTS = frozenset(("nsubj", "obj", "ccomp", "xcomp", "obl"))


def _outlines(mention: Phrase) -> Iterator[str]:
    """What follows, with tags for content words: "be ADJ for PRON to VB", "be hard for"."""
    words = list(filter(_shapes_the_clause, mention.context.after(mention.head, 16)))[:8]
    shapes, relation = [*map(_shape, words), "$"], mention.head.relation
    for end in range(1, len(shapes) + 1):
        yield " ".join([relation, *shapes[:end]])
    first = next((place for place, word in enumerate(words) if word.upos in _OPEN), None)
    if first is not None:
        for name in (words[first].lemma, *_classes(mention, words[first])):
            for end in range(first + 1, min(len(shapes), first + 4) + 1):
                yield " ".join([relation, *shapes[:first], name, *shapes[first + 1 : end]])
    if relation != "nsubj" and mention.previous:
        for end in range(min(len(shapes), 3) + 1):
            yield " ".join([mention.previous.lemma, "it", *shapes[:end]])


def _shapes_the_clause(word: Node) -> bool:
    is_helper = word.relation.startswith("aux") and word.lemma != "be"
    is_aside = word.upos in ("ADV", "INTJ") or word.lemma == "not"
    return not (is_helper or is_aside or word.relation in _MODIFIERS)


def _shape(word: Node) -> str:
    if word.upos in _OPEN:
        return word.xpos if word.upos == "VERB" else word.upos
    return "PRON" if word.xpos in ("PRP", "PRP$") else word.lemma


def _classes(mention: Phrase, word: Node) -> tuple[str, ...]:
    return mention.context.lexicon.entry(word.lower).word_classes


def _branches(mention: Phrase) -> Iterator[str]:
    """The word that it depends on, with what is above that word and each thing below it."""
    governor = mention.head.parent or mention.head
    role = f"{mention.head.relation} {mention.marker}".strip()
    names = [governor.lemma, governor.xpos, *_classes(mention, governor)]
    yield from (f"{role} of {'be ' * bool(governor.child('cop'))}{name}" for name in names)
    yield f"{role} in {governor.relation}"
    if governor.parent:
        yield f"{role} in {governor.relation} of {governor.parent.lemma}"
    for word in governor.children:
        if word is mention.head or word.upos == "PUNCT":
            continue
        is_later, marker = word.index > governor.index, word.child("mark", "case")
        branch = (
            f"{'then' if is_later else 'after'} {word.relation} {marker.lemma if marker else ''}"
        )
        yield from (f"{role} of {name} {branch}" for name in names)
        yield f"{role} {branch} {word.lemma}"
        yield f"{role} of {governor.lemma} with {word.relation} {word.lemma}"
        yield f"{role} of {governor.upos} {branch} {word.xpos}"
        if not is_later:
            continue
        if word.is_clause:
            has = sorted(_ARGUMENTS.intersection(child.relation for child in word.children))
            yield " ".join([role, "of", governor.upos, branch, "with", *has])
        elif classes := _classes(mention, word):
            yield f"{role} of {governor.lemma} with {word.relation} {classes[0]}"
        for clause in (child for child in word.children if child.is_clause):
            opener = mark.lemma if (mark := clause.child("mark")) else clause.xpos
            yield f"{role} of {governor.upos} with {word.relation} and {clause.relation} {opener}"


_PARTS = {
    "words": ngrams_with_it,
    "word": words_by_position,
    "later": words_to_the_right,
    "nearest": nearest_lemmas,
    "tags": tags_around,
    "frame": frame_words,
    "clause": later_clauses,
    "outline": _outlines,
    "tree": _branches,
}


@feature(group="it-patterns")
def it_patterns(mention: Phrase) -> list[str]:
    """The words and tags around it, the outline of what follows, and its clause's tree."""
    return [f"{name}: {item}" for name, part in _PARTS.items() for item in part(mention)]
