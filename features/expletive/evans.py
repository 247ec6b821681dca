"""Evans's six groups of features for the pronoun *it*."""

import itertools
from collections.abc import Callable

from antecede.features import registry
from antecede.features.phrase import Phrase
from antecede.features.resources.words import COMPLEMENTISERS
from antecede.features.syntax.tree import Node

feature = registry.citing("Evans 2001")

_REACH = 30
_NOUN_PHRASE_STARTS = ("DET", "NOUN", "PROPN", "PRON")


def _is_complementiser(word: Node) -> bool:
    return word.lower in COMPLEMENTISERS and word.upos != "DET"


def _distance(mention: Phrase, wanted: Callable[[Node], bool]) -> int:
    following = mention.context.after(mention.head, _REACH)
    return next((steps for steps, word in enumerate(following) if wanted(word)), _REACH)


def _followed_by_noun_phrase(mention: Phrase, wanted: Callable[[Node], bool]) -> bool:
    words = mention.context.after(mention.head, 8)
    return any(wanted(a) and b.upos in _NOUN_PHRASE_STARTS for a, b in itertools.pairwise(words))


@feature(group="evans-position")
def word_position(mention: Phrase) -> int:
    """The word's place in its sentence."""
    return mention.position - mention.context.sentences[mention.sentence].start


@feature(group="evans-position")
def sentence_position(mention: Phrase) -> int:
    """The sentence's place in its paragraph."""
    return mention.sentence - mention.context.first_of_paragraph[mention.paragraph]


@feature(group="evans-surface")
def follows_preposition(mention: Phrase) -> bool:
    """Directly follows a preposition: "look at *it*"."""
    return any(word.upos == "ADP" for word in mention.context.before(mention.head, 1))


@feature(group="evans-surface")
def complementisers_after(mention: Phrase) -> int:
    """The number of complementisers in the rest of the sentence."""
    return sum(map(_is_complementiser, mention.context.after(mention.head, _REACH)))


@feature(group="evans-surface")
def adjective_follows(mention: Phrase) -> bool:
    """An adjective comes within four words: "*it* is very hard"."""
    return any(word.upos == "ADJ" for word in mention.context.after(mention.head, 4))


@feature(group="evans-lemmas")
def nearest_lemmas(mention: Phrase) -> list[str]:
    """The lemmas of the nearest verb and adjective on each side, and of the next noun."""
    before = mention.context.before(mention.head, 10)[::-1]
    after = mention.context.after(mention.head, 10)
    wanted = [("before", before, tag) for tag in ("VERB", "ADJ")]
    wanted += [("after", after, tag) for tag in ("VERB", "AUX", "ADJ", "NOUN")]
    return [
        f"{tag} {side} {next((word.lemma for word in words if word.upos == tag), '')}"
        for side, words, tag in wanted
    ]


@feature(group="evans-tags")
def tags_around(mention: Phrase) -> list[str]:
    """The tags of the four words on each side, and of the first two and three that follow."""
    context, head = mention.context, mention.head
    window = context.before(head, 4) + (after := context.after(head, 4))
    return [f"{word.index - head.index} {word.xpos}" for word in window] + [
        " ".join(word.xpos for word in after[:count]) for count in (2, 3)
    ]


@feature(group="evans-patterns")
def adjective_then_noun_phrase(mention: Phrase) -> bool:
    """An adjective and a noun phrase follow: "*it* was obvious the plan would work"."""
    return _followed_by_noun_phrase(mention, lambda w: w.upos == "ADJ" and w.relation != "amod")


@feature(group="evans-patterns")
def complementiser_then_noun_phrase(mention: Phrase) -> bool:
    """A complementiser and a noun phrase follow: "*it* was obvious that the plan would work"."""
    return _followed_by_noun_phrase(mention, _is_complementiser)


@feature(group="evans-proximity")
def words_to_complementiser(mention: Phrase) -> int:
    """Words until the next complementiser, up to 30."""
    return _distance(mention, _is_complementiser)


@feature(group="evans-proximity")
def words_to_infinitive(mention: Phrase) -> int:
    """Words until the next infinitival *to*, up to 30."""
    return _distance(mention, lambda word: word.xpos == "TO")


@feature(group="evans-proximity")
def words_to_ing_form(mention: Phrase) -> int:
    """Words until the next *-ing* form, up to 30."""
    return _distance(mention, lambda word: word.xpos == "VBG")


@feature(group="evans-proximity")
def words_to_preposition(mention: Phrase) -> int:
    """Words until the next preposition, up to 30."""
    return _distance(mention, lambda word: word.upos == "ADP")
