"""A feature's value as a sentence about the text: '"He" and "Mr. Holm" are both masculine'."""

from collections.abc import Callable
from dataclasses import replace
from math import isnan

from antecede.classifiers.boosting.reasons import REST, Reason
from antecede.features.phrase import Phrase
from antecede.resolver.classic.framework import said
from antecede.resolver.explain.scales import SCALES

_ROLES = {
    "nsubj": "the subject",
    "obj": "the object",
    "iobj": "the indirect object",
    "obl": "in a prepositional phrase",
    "nmod": "a modifier of a noun",
    "nmod:poss": "a possessor",
    "compound": "a part of a compound",
    "conj": "a later conjunct",
    "appos": "an apposition",
    "root": "the main predicate",
}
_FORMS = {
    "the-np": "a definite description",
    "the-name": "a name with an article",
    "name": "a name",
    "a-np": "indefinite",
    "bare-np": "a noun without a determiner",
    "possessed-np": "a noun with a possessor",
    "this-np": "a noun with this or these",
    "that-np": "a noun with that or those",
}


def _role(mention: Phrase, anaphor: Phrase, value: str) -> str:
    back = anaphor.sentence - mention.sentence
    is_main = mention.head.depth == 1 and mention is not anaphor and value in ("nsubj", "obj")
    where = f" of {('this', 'the last', 'an earlier')[min(back, 2)]} sentence" * is_main
    return f"{{it}} is {_ROLES.get(value, f'in the relation {value}')}{where}"


def _genders(anaphor: Phrase, candidate: Phrase, fit: float) -> str:
    if isnan(fit):
        return "nothing says which pronoun {c} takes"
    kind = anaphor.gender or ("plural" if anaphor.genders[3] > 0.9 else "")
    if fit >= 0.7:
        return f"{{a}} and {{c}} are both {kind}" if kind else "{a} and {c} take the same pronoun"
    if fit >= 0.2:
        return "{c} may take the pronoun of {a}"
    if anaphor.gender and candidate.gender and anaphor.gender != candidate.gender:
        return f"{{a}} is {anaphor.gender}, and {{c}} is {candidate.gender}"
    return "{c} seldom takes the pronoun of {a}"


_CATEGORIES: dict[str, Callable[[Phrase, Phrase, str], str]] = {
    "relation": _role,
    "phrase_type": lambda _, __, value: (
        f"{{it}} is {_FORMS.get(value, 'a ' + value.replace('-', ' '))}"
    ),
    "pronoun_lemma": lambda _, __, value: (
        "{it} is no pronoun" if value == "none" else "{it} is a form of {n}"
    ),
    "likely_type": lambda *_: "{it} seems to be of the type {n}",
    "opening": lambda *_: "{it} opens with {n}",
    "phrase_words": lambda *_: "the words in and around {it} ({n})",
    "wording": lambda *_: "the wording of {it} ({n})",
    "said_of": lambda *_: "what is said of {it} ({n})",
    "possessed_class": lambda *_: "WordNet files what {it} has under {n}",
    "it_patterns": lambda *_: "the words around {it} ({n})",
    "frame_words": lambda *_: "the predicate of {it} ({n})",
    "later_clauses": lambda *_: "the clauses after {it} ({n})",
    "tag_before": lambda *_: "the word before {it} is tagged {n}",
    "tag_after": lambda *_: "the word after {it} is tagged {n}",
    "noun_class": lambda *_: "WordNet files the head of {it} under {n}",
}
_OF_ITS_FORM = (
    "pronoun_lemma",
    "opening",
    "phrase_type",
    "is_pronoun",
    "head_tag",
    "wording",
    "wording_score",
)
"""Of a pronoun, these all say the same."""


def worded(reason: Reason, anaphor: Phrase, candidate: Phrase | None = None) -> Reason:
    """A feature without a wording of its own is given by its description."""
    side, _, name = reason.feature.rpartition(".")
    own = candidate if candidate and side == "candidate" else anaphor
    template = ""
    if own.is_pronoun and name in _OF_ITS_FORM:
        template = "{it} is a pronoun"
    elif name == "gender_fit" and not candidate and reason.value != "unknown":
        fits = float(reason.value) >= 0.5
        template = f"{{c}} {'takes' if fits else 'seldom takes'} the same pronoun as {{a}}"
    elif name in _CATEGORIES and reason.value:
        template = _CATEGORIES[name](own, anaphor, reason.value)
    elif name in ("gender_fit", "entity_gender_fit") and candidate:
        template = _genders(anaphor, candidate, float(reason.value.replace("unknown", "nan")))
    elif name in SCALES and reason.value != "unknown":
        template = next((text for least, text in SCALES[name] if float(reason.value) >= least), "")
    if name == REST:
        sentence = "the strength of its rivals"
    elif template:
        other = said(candidate) if candidate else "its likeliest antecedent"
        sentence = template.format(a=said(anaphor), c=other, it=said(own), n=reason.value)
    else:
        about = reason.description.replace("*", "").removeprefix(f"The {side}: ").rstrip(".")
        sentence = f"{about}{f', for {said(own)}' * bool(side)}: {reason.value}"
    return replace(reason, sentence=sentence[:1].upper() + sentence[1:])
