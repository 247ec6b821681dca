"""Bergsma's features for *it*: the words around it, and what else fills its place in raw text."""

import re
from itertools import product
from math import log
from statistics import fmean

from antecede.corpus.lexicon import UNKNOWN
from antecede.features import registry
from antecede.features.phrase import Phrase
from antecede.features.resources.counts import GAP, NAME, Fillers, stem
from antecede.features.syntax.tree import Node

feature = registry.citing("Bergsma and Yarowsky 2011")


def _normalised(words: list[Node]) -> list[str]:
    return ["NE" if word.upos == "PROPN" else re.sub(r"\d", "0", word.lower) for word in words]


@feature(group="bergsma-lexical")
def ngrams_with_it(mention: Phrase) -> list[str]:
    """The 3-, 4- and 5-grams that contain the pronoun."""
    before = _normalised(mention.context.before(mention.head, 4))
    words = [*before, "it", *_normalised(mention.context.after(mention.head, 4))]
    return [
        " ".join(words[start : start + size])
        for size in (3, 4, 5)
        for start in range(max(len(before) - size + 1, 0), min(len(before), len(words) - size) + 1)
    ]


@feature(group="bergsma-lexical")
def words_by_position(mention: Phrase) -> list[str]:
    """Each word from two before the pronoun to five after it, with its place."""
    words = mention.context.before(mention.head, 2) + mention.context.after(mention.head, 5)
    places = (word.index - mention.position for word in words)
    return [f"{form} {place:+}" for form, place in zip(_normalised(words), places, strict=True)]


@feature(group="bergsma-lexical")
def words_to_the_right(mention: Phrase) -> list[str]:
    """The next twenty words."""
    return _normalised(mention.context.after(mention.head, 20))


@feature(group="bergsma-lexical")
def words_to_the_left(mention: Phrase) -> list[str]:
    """The last ten words."""
    return _normalised(mention.context.before(mention.head, 10))


def _stems_around(mention: Phrase) -> tuple[list[str], list[str]]:
    """Of the four words on each side. A sentence is taken to follow a stop."""
    context = mention.context
    first = context.sentences[mention.sentence].start

    def stems(words: list[Node]) -> list[str]:
        return [
            NAME if w.form[0].isupper() and w.index > first and w.form != "I" else stem(w.form)
            for w in words
        ]

    return [".", *stems(context.before(mention.head, 4))], stems(context.after(mention.head, 4))


def pattern_words(mention: Phrase, size: int) -> list[list[str]]:
    """The patterns of up to five words with the pronoun's gap first, second, and so on."""
    if "stems" not in mention.kept:
        mention.kept["stems"] = _stems_around(mention)
    before, after = mention.kept["stems"]
    return [
        [*before[max(len(before) - gap, 0) :], GAP, *after[: size - 1 - gap]] for gap in range(size)
    ]


def patterns(mention: Phrase, size: int) -> list[Fillers]:
    """Their counts. One that runs past the sentence has none."""
    if ("patterns", size) not in mention.kept:
        mention.kept["patterns", size] = [
            mention.context.counts.fillers(words) if len(words) == size else Fillers()
            for words in pattern_words(mention, size)
        ]
    return mention.kept["patterns", size]


def _patterns(mention: Phrase, size: int) -> list[Fillers]:
    return [counts for counts in patterns(mention, size) if counts.any]


def _declare_filler_count(size: int, gap: int, filler: str) -> None:
    def count(mention: Phrase) -> float:
        return getattr(patterns(mention, size)[gap], filler)

    count.__name__ = f"count_{size}gram_{gap + 1}_{filler}"
    count.__doc__ = (
        f"How often a filler of the kind `{filler}` is word {gap + 1} of the {size}-gram."
    )
    registry.feature(group="bergsma-fillers", source="Bergsma et al. 2008")(count)


for _size in (4, 5):
    for _gap, _filler in product(range(_size), Fillers._fields):
        _declare_filler_count(_size, _gap, _filler)


def it_against_they(counts: Fillers) -> float:
    """Where *it* refers, *they* can stand as well; where it does not, *they* cannot."""
    return log((counts.it + 1) / (counts.they + 1)) if counts.any else UNKNOWN


def _mean(values: list[float]) -> float:
    return fmean(values) if values else UNKNOWN


@feature(group="bergsma-counts")
def it_to_they_in_3grams(mention: Phrase) -> float:
    """The greatest log ratio of *it* to *they* among the 3-grams around the pronoun."""
    return max(map(it_against_they, _patterns(mention, 3)), default=UNKNOWN)


@feature(group="bergsma-counts")
def it_to_they_in_4grams(mention: Phrase) -> float:
    """The same among 4-grams: high for "_ is important to", low for "_ is able to"."""
    return max(map(it_against_they, _patterns(mention, 4)), default=UNKNOWN)


@feature(group="bergsma-counts")
def it_to_they_in_5grams(mention: Phrase) -> float:
    """The same among 5-grams."""
    return max(map(it_against_they, _patterns(mention, 5)), default=UNKNOWN)


def _longest_patterns(mention: Phrase) -> list[Fillers]:
    return _patterns(mention, 4) + _patterns(mention, 5) or _patterns(mention, 3)


@feature(group="bergsma-counts")
def it_share(mention: Phrase) -> float:
    """How much of the gap *it* fills, over the 4- and 5-grams, or else the 3-grams."""
    return _mean([counts.it / counts.any for counts in _longest_patterns(mention)])


@feature(group="bergsma-counts")
def they_share(mention: Phrase) -> float:
    """How much of it *they* fills."""
    return _mean([counts.they / counts.any for counts in _longest_patterns(mention)])


@feature(group="bergsma-counts")
def other_pronoun_share(mention: Phrase) -> float:
    """How much of it other pronouns fill."""
    return _mean([counts.pronoun / counts.any for counts in _longest_patterns(mention)])


@feature(group="bergsma-counts")
def rare_word_share(mention: Phrase) -> float:
    """How much of it rare words fill."""
    return _mean([counts.rare / counts.any for counts in _longest_patterns(mention)])
