"""A copy of an example in which the men are women and the women men."""

from dataclasses import replace
from functools import cache
from itertools import cycle

from antecede.corpus.lexicon import Lexicon
from antecede.corpus.words import Word, Words
from antecede.features.gender import gender_of_name
from antecede.features.resources.words import COUNTERPARTS
from antecede.resolver.training.data.labels import Example

_PRONOUNS = {"he": "she", "himself": "herself", "him": "her", "his": "her"}
_OTHER = COUNTERPARTS | _PRONOUNS
_OTHER |= {hers: his for his, hers in _OTHER.items()} | {"hers": "his", "ms.": "mr.", "miss": "mr."}


def with_genders_swapped(example: Example, lexicon: Lexicon) -> Example:
    """Only the words that the stages see change, so the copy stays in its text's fold."""
    taken = {word.form.lower() for word in example.parsed.words}
    spare = {
        gender: cycle([n for n in own if n not in taken]) for gender, own in _names(lexicon).items()
    }

    @cache
    def other_name(name: str) -> str:
        gender = gender_of_name(lexicon, name)
        others = spare["feminine" if gender == "masculine" else "masculine"]
        return next(others, name) if gender else name  # A small lexicon may have none to spare.

    def swapped(word: Word) -> Word:
        lower = word.form.lower()
        if lower == "her":
            other = "his" if word.relation == "nmod:poss" else "him"
        elif lower in _OTHER and word.upos in ("PRON", "NOUN", "PROPN"):
            other = _OTHER[lower]
        elif word.upos != "PROPN" or (other := other_name(lower)) == lower:
            return word
        form = other.capitalize() if word.form[0].isupper() else other
        return word._replace(form=form, lemma=_OTHER.get(word.lemma.lower(), form))

    words = Words.of(map(swapped, example.parsed.words))
    return replace(example, parsed=replace(example.parsed, words=words), tables={})


@cache
def _names(lexicon: Lexicon) -> dict[str, list[str]]:
    """Given names that are common, and are nothing else."""
    names: dict[str, list[str]] = {"masculine": [], "feminine": []}
    for key in lexicon.words():
        name, entry = key.removesuffix(" !"), lexicon.entry
        if name != key and entry(name).word_classes and entry(name).noun_class in ("", "person"):
            names.get(gender_of_name(lexicon, name), []).append(name)
    return names
