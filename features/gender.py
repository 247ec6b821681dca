"""Which pronouns a phrase can take. Only a word that states a gender, or a known name, gives one.

The lexicon's counts say that a nurse is *she* and a Kemp is *he*. Of those, only how often the
word is a person is used.
"""

import numpy as np

from antecede.corpus.lexicon import UNKNOWN, Lexicon
from antecede.corpus.vocabulary import Strings
from antecede.features.phrases import Column, Phrases
from antecede.features.registry import attribute
from antecede.features.resources.cast import NONBINARY, key_of
from antecede.features.resources.given_names import OF_ANYONE, share_of_men
from antecede.features.resources.words import FEMININE, HONORIFICS, MASCULINE, of_pronoun
from antecede.features.syntax.strings import holds

_SHARES = {
    "masculine": (1.0, 0.0, 0.0, 0.0),
    "feminine": (0.0, 1.0, 0.0, 0.0),
    "neuter": (0.0, 0.0, 1.0, 0.0),
    NONBINARY: (0.25, 0.25, 0.0, 0.5),
    "plural": (0.0, 0.0, 0.0, 1.0),
    "someone": (0.5, 0.5, 0.0, 0.0),
    "": (UNKNOWN,) * 4,
}
"""For *he*, *she*, *it* and *they*."""
_OF_PEOPLE = 0.35
"""The share of the names that begin with a word, for it to be a given name."""
_SURE = 0.85
_USUAL, _LIKELIER = 0.9, 0.7
"""Below the first share in the list, a name may be anyone's, and counts for at most the second."""


@attribute
def is_couple(mentions: Phrases) -> Column:
    """One name with two titles: "Mr. and Mrs. Holm"."""
    is_plural = mentions.is_name & (mentions.head.xpos == "NNPS")
    title = mentions.head.only(is_plural).previous
    return (title.relation == "nmod:desc") & (title.previous.relation == "cc")


@attribute
def gender(mentions: Phrases) -> Strings:
    """What a pronoun, a title, a noun such as *aunt* or the user states."""
    words = mentions.premodifiers
    is_title = (words.nodes.relation == "nmod:desc") | words.nodes.form.map(holds, ".")
    is_title |= mentions.is_name[words.owners] & words.nodes.lower.among(HONORIFICS)
    title = words.first(is_title & words.nodes.lower.map(_gender_of_word))
    return mentions.choose(
        (mentions.is_pronoun, mentions.pronoun_form.changed(of_pronoun, "gender")),
        (~mentions.is_simple | mentions.is_couple, ""),
        *_told(mentions),
        otherwise=title.otherwise(mentions.head).lower.changed(_gender_of_word),
    )


def _gender_of_word(word: str) -> str:
    return "feminine" if word in FEMININE else "masculine" if word in MASCULINE else ""


def _told(mentions: Phrases) -> list[tuple[Column, Strings]]:
    """By the user, or by the text's own statement."""
    casts = [context.cast.genders for context in mentions.batch.contexts]
    if not any(casts):
        return []
    found = []
    columns = mentions.document_number, mentions.text, mentions.is_name, mentions.proper_words
    for document, text, is_name, words in zip(*(own.tolist() for own in columns), strict=True):
        names = [text, " ".join(words), *words[:1]] if is_name else [text]
        found.append(next(filter(None, map(casts[document].get, map(key_of, names))), ""))
    told = mentions.batch.trees.vocabulary.column(found)
    return [(told != "", told)]


@attribute
def genders(mentions: Phrases) -> Column:
    """How likely *he*, *she*, *it* and *they* are to take the mention up."""
    is_stated = mentions.gender != ""
    is_plural = mentions.pronoun_form.changed(of_pronoun, "number") == "plural"
    kind = mentions.choose(
        ((is_stated & (mentions.head.xpos == "NNS")) | is_plural, "plural"),
        (is_stated, mentions.gender),
        (mentions.is_pronoun, "someone"),
        (mentions.is_clause, "neuter"),
        (mentions.is_coordination | mentions.is_couple, "plural"),
    )
    shares = kind.map(_SHARES.__getitem__, dtype="4f8")
    return np.where((kind == "")[:, None], _counted(mentions), shares)


def _counted(mentions: Phrases) -> Column:
    """By the first that the lexicon has of three keys. A given name divides *he* from *she*."""
    lexicon, head, words = mentions.knowledge.lexicon, mentions.head, mentions.proper_nouns
    given, last = (own.only(mentions.is_name) for own in (words.first(), words.last()))
    is_full = given.exists & (mentions.name.count() > 1)
    keys = (
        given.lower.changed("{} !".format).where(is_full, head.lower),
        given.lower.where(is_full, head.lemma),
        last.lower.changed("! {}".format).where(is_full, last.lower.changed("{} !".format)),
    )
    first, second, third = (key.map(counted_shares, lexicon, dtype="4f8") for key in keys)
    found = np.where(np.isnan(first), np.where(np.isnan(second), third, second), first)
    person = found[:, 0] + found[:, 1]
    found[:, 0] = person * given.lower.map(masculine_share, lexicon, dtype=float)
    found[:, 1] = person - found[:, 0]
    return found


def counted_shares(lexicon: Lexicon, key: str) -> tuple[float, ...]:
    """A given name that the lexicon lacks is someone's."""
    if shares := lexicon.entry(key).genders:
        return shares
    name = key.removesuffix(" !")
    is_given = name != key and not lexicon.entry(name).genders and share_of_men(name) is not None
    return _SHARES["someone" if is_given else ""]


def masculine_share(lexicon: Lexicon, name: str) -> float:
    """The lexicon's counts, of English news, where the list of many countries does not say more."""
    masculine, feminine, *_ = lexicon.entry(f"{name} !").genders or (0, 0)
    counted = masculine / (masculine + feminine) if masculine + feminine >= _OF_PEOPLE else 0.5
    if (listed := share_of_men(name)) is None:
        return counted
    if counted == 0.5 and sum(lexicon.entry(f"! {name}").genders[:2]) > 0.5:
        return counted  # Some boys are called Cooper, but most Coopers have it as a surname.
    if name in OF_ANYONE or 1 - _USUAL < listed < _USUAL:
        return min(max(listed, 1 - _LIKELIER), _LIKELIER)
    return counted if _gender_at(counted) == _gender_at(listed) else listed


def _gender_at(share: float) -> str:
    return "masculine" if share >= _SURE else "feminine" if share <= 1 - _SURE else ""


def gender_of_name(lexicon: Lexicon, name: str) -> str:
    """That of nearly all who have this given name, if they have one. *Georgia* may be a place."""
    is_of_things = sum(lexicon.entry(f"{name} !").genders[:2] or [1]) < _OF_PEOPLE
    return "" if is_of_things else _gender_at(masculine_share(lexicon, name))
