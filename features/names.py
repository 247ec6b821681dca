"""People's names as names: a title, given names and a surname, and the forms of one name."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from antecede.corpus.lexicon import Lexicon
from antecede.corpus.vocabulary import Strings
from antecede.features.gender import gender_of_name
from antecede.features.phrases import Column, Phrases
from antecede.features.registry import attribute
from antecede.features.resources.words import HONORIFICS
from antecede.features.syntax.nodes import Lists, NodeLists
from antecede.features.syntax.strings import opening_letters

_COURTESIES = ("mr", "mrs", "miss")
_NO_TITLES = ("old", "young", "little", "poor", "dear")
_SUFFIXES = ("jr", "jr.", "sr", "sr.")
_SWORN_BY = ("god", "lord", "heaven", "heavens", "christ", "jesus", "jove", "goodness", "gracious")
_BEFORE_AN_OATH = ("good", "great", "thank", "by", "oh", "o", "my")


class Name(NamedTuple):
    words: tuple[str, ...]
    courtesy: str
    """`mr`, `mrs` or `miss`, which tell the members of a family apart."""
    gender: str
    title: str = ""
    """The last before its words: `mr`, `dr`, `aunt`..."""


def _is_spelled(form: str) -> bool:
    return form[:1].isalpha()


@attribute
def unbroken_name(mentions: Phrases) -> NodeLists:
    """Up to a comma, past which the parser may run on: "Colonel Holm, Port Ness"."""
    words = mentions.name
    inside = mentions.head.between(mentions.position, words.last().index)
    comma = inside.first((inside.nodes.form == ",") & ~inside.nodes.following.has(lower=_SUFFIXES))
    return words.within(mentions.start, np.where(comma.exists, comma.index, mentions.end))


@attribute
def name_words(mentions: Phrases) -> Lists[Strings]:
    """If some have capitals, those alone: not the *lad* of "Come, Tom lad"."""
    words = mentions.premodifiers.where(upos="PROPN") + mentions.unbroken_name
    words = words.where(words.nodes.form.map(_is_spelled))
    has_capital = ~words.nodes.form.map(str.islower)
    is_title = words.nodes.lower.among(HONORIFICS)
    is_kept = has_capital | is_title | ~words.any(has_capital & ~is_title)[words.owners]
    return words.where(is_kept).strings("lower")


def name_of(lexicon: Lexicon, gender: str, written: list[str]) -> Name:
    """A title alone, as in "the Colonel", is a name here."""
    words = [word.rstrip(".") for word in written]
    courtesy = next((word for word in words if word in _COURTESIES), "")
    titles = [n for n, word in enumerate(words[:-1]) if word in HONORIFICS]
    title = next((words[n] for n in titles[::-1] if words[n] not in _NO_TITLES), "")
    words = words[titles[-1] + 1 :] if titles else words
    known = gender_of_name(lexicon, words[0]) if words[1:] else ""
    return Name(tuple(words), courtesy, gender or known, title)


def is_short_for(short: Name, full: Name) -> bool:
    """ "Dr. Walsh", "Irene" and "I. Walsh" for "Irene May Walsh"; not "Mr. Walsh"."""
    if any(a and b and a != b for a, b in zip(short[1:3], full[1:3], strict=True)):
        return False
    # "Mrs. Archer" may be the wife of a Newland Archer whose gender is not known.
    if short.courtesy in ("mrs", "miss") and not full.gender:
        return False
    if len(short.words) == 1 or len(full.words) == 1:
        return set(short.words) <= set(full.words)
    left = iter(full.words)
    return all(any(_abbreviates(word, other) for other in left) for word in short.words)


def _abbreviates(short: str, full: str) -> bool:
    return full.startswith(short) or (len(full) == 1 and short.startswith(full))


def fuller_names(names: set[Name]) -> Iterator[tuple[Name, set[Name]]]:
    """Each name, with those that have its last word and that it can be short for.

    Indexes narrow them down word by word, since thousands of people may share a surname.
    """
    having, beginning = defaultdict(set), defaultdict(set)
    for name in names:
        for word in name.words:
            having[word].add(name)
            for prefix in accumulate(word):
                beginning[prefix].add(name)
    for name in names:
        others = having[name.words[-1]]
        for word in sorted(name.words[:-1], key=lambda word: len(beginning[word])):
            others = (others & beginning[word]) | (others & having[word[0]])
        yield name, {other for other in others if is_short_for(name, other)}


@attribute
def generation(mentions: Phrases) -> Strings:
    """The *Jr.* or *Sr.* of a name, without its stop."""
    last = mentions.name.last().only(mentions.is_name)
    after = last.following.following.only(last.following.form == ",").otherwise(last.following)
    word = last.only(last.has(lower=_SUFFIXES)).otherwise(after.only(after.has(lower=_SUFFIXES)))
    return word.lower.changed(opening_letters, 2)


@attribute
def is_namesake(mentions: Phrases) -> Column:
    """A name that is said to be someone else's too: "the *other* Anna", "a *second* John Smith"."""
    head, before = mentions.head, mentions.head.previous
    # Not "the Second Circuit", or "other Leeds players".
    is_other = before.form.among(("Another", "another", "other", "different", "second"))
    is_whole = (head.xpos == "NNP") & (head.relation != "compound")
    return mentions.is_name & is_other & is_whole & (mentions.leftmost.upos == "DET")


@attribute
def is_oath(mentions: Phrases) -> Column:
    """An exclamation, which names nobody: "*Good Lord*!", "by *Jove*". Not "Yes, *my lord*"."""
    word = mentions.head.only(mentions.head.has(lower=_SWORN_BY) & mentions.is_simple)
    if not word.exists.any():
        return word.exists
    before, after = word.previous, word.following
    is_led = before.has(lower=_BEFORE_AN_OATH) & ((before.lower != "my") | (word.lower != "lord"))
    outside = before.previous.only(is_led).otherwise(before.only(~is_led))
    is_set_off = ~outside.exists | outside.has(upos=("PUNCT", "INTJ"))
    is_exclaimed = (after.form == "!") | ((after.upos == "PUNCT") & is_led)
    return word.exists & is_set_off & is_exclaimed
