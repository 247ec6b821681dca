"""Which pronouns a phrase can take. Only a word that states a gender, or a known name, gives one.

The lexicon's counts say that a nurse is *she* and a Kemp is *he*. Of those, only how often the
word is a person is used.
"""

from typing import Protocol

from antecede.corpus.lexicon import UNKNOWN, Lexicon
from antecede.features.context import Context
from antecede.features.resources.cast import NONBINARY, key_of
from antecede.features.resources.words import FEMININE, HONORIFICS, MASCULINE, Pronoun
from antecede.features.syntax.tree import Node


class Worded(Protocol):
    """The fields of a `Phrase` that its gender is read from."""

    context: Context
    head: Node
    name: list[Node]
    premodifiers: list[Node]
    proper_words: list[str]
    pronoun: Pronoun | None
    text: str
    is_name: bool
    is_clause: bool
    is_coordination: bool


Shares = tuple[float, ...]
"""For *he*, *she*, *it* and *they*."""

_STATED = {
    "masculine": (1.0, 0.0, 0.0, 0.0),
    "feminine": (0.0, 1.0, 0.0, 0.0),
    "neuter": (0.0, 0.0, 1.0, 0.0),
    NONBINARY: (0.25, 0.25, 0.0, 0.5),
}
_PLURAL, _SOMEONE, _UNKNOWN = (0.0, 0.0, 0.0, 1.0), (0.5, 0.5, 0.0, 0.0), (UNKNOWN,) * 4
_BY_WORD = dict.fromkeys(MASCULINE, "masculine") | dict.fromkeys(FEMININE, "feminine")
_OF_PEOPLE = 0.35
"""The share of the names that begin with a word, for it to be a given name."""
_SURE = 0.85


def stated_gender(phrase: Worded) -> str:
    """By a pronoun, a title, a noun such as *aunt*, or the user."""
    if phrase.pronoun or phrase.is_clause or phrase.is_coordination:
        return phrase.pronoun.gender if phrase.pronoun else ""
    if told := phrase.context.cast.genders:
        names = [phrase.text, " ".join(phrase.proper_words), *phrase.proper_words[:1]]
        for name in names if phrase.is_name else names[:1]:
            if key_of(name) in told:
                return told[key_of(name)]
    for word in phrase.premodifiers:
        if word.lower in _BY_WORD and (word.relation == "nmod:desc" or "." in word.form):
            return _BY_WORD[word.lower]
        if word.lower in _BY_WORD and phrase.is_name and word.lower in HONORIFICS:
            return _BY_WORD[word.lower]
    return _BY_WORD.get(phrase.head.lower, "")


def pronoun_shares(phrase: Worded, stated: str) -> Shares:
    if stated:
        return _PLURAL if phrase.head.xpos == "NNS" else _STATED[stated]
    if phrase.pronoun:
        return _PLURAL if phrase.pronoun.number == "plural" else _SOMEONE
    if phrase.is_clause or phrase.is_coordination:
        return _STATED["neuter"] if phrase.is_clause else _PLURAL
    lexicon, keys, given = phrase.context.lexicon, [phrase.head.lower, phrase.head.lemma], ""
    if phrase.is_name and phrase.proper_words:
        given, last = phrase.proper_words[0], phrase.proper_words[-1]
        keys = [f"{given} !", given, f"! {last}"] if len(phrase.name) > 1 else [*keys, f"{last} !"]
    for key in keys:
        if found := lexicon.entry(key).genders:
            person = found[0] + found[1]
            masculine = person * (_masculine_share(lexicon, given) if given else 0.5)
            return masculine, person - masculine, found[2], found[3]
    return _UNKNOWN


def _masculine_share(lexicon: Lexicon, name: str) -> float:
    masculine, feminine, *_ = lexicon.entry(f"{name} !").genders or (0, 0)
    return masculine / (masculine + feminine) if masculine + feminine >= _OF_PEOPLE else 0.5


def gender_of_name(lexicon: Lexicon, name: str) -> str:
    """That of nearly all who have this given name, if they have one."""
    share = _masculine_share(lexicon, name)
    return "masculine" if share >= _SURE else "feminine" if share <= 1 - _SURE else ""
