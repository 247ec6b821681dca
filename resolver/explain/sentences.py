"""A feature's value as a sentence about the text: '"He" and "Mr. Holm" are both masculine'."""

from collections.abc import Callable
from dataclasses import replace
from math import isnan

from antecede.classifiers.boosting.reasons import REST, Reason
from antecede.features.phrase import Phrase
from antecede.resolver.classic.framework import said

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

# For numbers: the sentence from each least value on, the highest first. {a} is the anaphor, {c} the
# candidate, {it} whichever one the feature is of, and {n} the value.
_SCALES: dict[str, tuple[tuple[float, str], ...]] = {
    "sentences_apart": (
        (2, "{c} is {n} sentences back"),
        (1, "{c} is in the last sentence"),
        (0, "{c} is in the same sentence"),
    ),
    "mentions_apart": ((2, "{c} is {n} mentions back"), (0, "{c} is the nearest mention")),
    "words_apart": (
        (2, "{c} is {n} words back"),
        (0, "{c} comes just before"),
        (-1e9, "{a} is inside {c}"),
    ),
    "paragraphs_apart": (
        (1, "{c} is in an earlier paragraph"),
        (0, "{c} is in the same paragraph"),
    ),
    "rivals_between": (
        (0.5, "something else that agrees with {a} comes between"),
        (0, "nothing between agrees with {a}"),
    ),
    "subjects_between": (
        (1, "another subject comes between"),
        (0, "no other subject comes between"),
    ),
    "own_lemmas_between": ((1, "another {a} comes between"), (0, "no other {a} comes between")),
    "same_heads_between": (
        (1, "their head noun is also used in between"),
        (0, "{c} is the last with that head"),
        (-1, "their heads differ"),
    ),
    "head_match": (
        (2, "{a} and {c} have the same head"),
        (1, "their heads begin alike"),
        (0, "{a} and {c} have different heads"),
    ),
    "same_text": ((1, "{a} and {c} are the same words"), (-1, "their words differ")),
    "same_core": (
        (1, "they have the same modifiers and head"),
        (-1, "their modifiers or heads differ"),
    ),
    "word_overlap": (
        (0.99, "they have the same content words"),
        (0.01, "they share some words"),
        (0, "they share no content word"),
    ),
    "words_new_in_anaphor": ((1, "{a} has words that {c} lacks"), (0, "{a} adds no word to {c}")),
    "words_dropped": ((1, "{c} has words that {a} lacks"), (0, "{a} has all the words of {c}")),
    "modifiers_new_in_anaphor": (
        (1, "{a} has a modifier that {c} lacks"),
        (0, "{a} adds no modifier"),
    ),
    "name_included": (
        (0.99, "one name is a part of the other"),
        (0, "their names differ"),
        (-1, "they are not both names"),
    ),
    "number_difference": (
        (0.5, "{a} is plural, and {c} is not"),
        (0, "{a} and {c} agree in number"),
        (-1, "{c} is plural, and {a} is not"),
    ),
    "personhood_difference": (
        (0.5, "one is a person, and the other is not"),
        (0, "they agree in being a person or not"),
    ),
    "type_fit": (
        (0.5, "{a} and {c} are the same type of thing"),
        (0.2, "{a} and {c} may be the same type of thing"),
        (0, "{a} and {c} are different types of thing"),
    ),
    "is_hypernym": (
        (1, "{a} is another word, or a wider one, for {c}"),
        (0, "{a} is no wider word for {c}"),
    ),
    "nested": ((1, "{a} is inside {c}"), (0, "{a} is not inside {c}")),
    "disjoint": (
        (1, "{c} is the subject, and {a} its plain object"),
        (0, "they are not subject and object of one verb"),
    ),
    "same_governor": ((1, "both depend on one word"), (0, "they depend on different words")),
    "same_clause": ((1, "both are in one clause"), (0, "they are in different clauses")),
    "candidate_is_local_subject": (
        (1, "{c} is the subject of the clause of {a}"),
        (0, "{c} is not the subject of the clause of {a}"),
    ),
    "describes_candidate": (
        (1, "one is said to be the other"),
        (0, "neither is said to be the other"),
    ),
    "same_relation": (
        (1, "{a} and {c} have the same role"),
        (-1, "{a} and {c} have different roles"),
    ),
    "same_governor_lemma": (
        (1, "they go with the same verb or noun"),
        (-1, "they go with different words"),
    ),
    "same_participant": (
        (1, "both stand for one party to the talk"),
        (0, "they stand for different parties"),
        (-1, "they are not both parties to the talk"),
    ),
    "entity_size": ((2, "{c} has had {n} mentions"), (0, "{c} has been mentioned once")),
    "entity_salience": (
        (1.3, "{c} has lately been prominent"),
        (0, "{c} has not lately been prominent"),
    ),
    "sentences_since_entity": (
        (2, "{c} was last mentioned {n} sentences ago"),
        (0, "{c} has just been mentioned"),
    ),
    "words_since_entity": ((0, "{c} was last mentioned {n} words ago"),),
    "entity_head_share": (
        (0.01, "{c} has been called by the head of {a}"),
        (0, "{c} has never been called by the head of {a}"),
    ),
    "entity_said_share": (
        (0.01, "{c} has been called {a} before"),
        (0, "{c} has not been called {a} before"),
    ),
    "entity_subject_share": (
        (0.5, "{c} has mostly been a subject"),
        (0, "{c} has seldom been a subject"),
    ),
    "is_latest_of_entity": (
        (1, "{c} is its entity's latest mention"),
        (0, "its entity has a later mention than {c}"),
    ),
    "first_pass_bridge": (
        (0.1, "a later phrase fits both {a} and {c}"),
        (0, "no later phrase fits both"),
    ),
    "first_pass_followers": (
        (0.5, "a later phrase seems to take up {it}"),
        (0, "little else seems to take up {it}"),
    ),
    "first_pass_anaphoricity": (
        (0.5, "{it} seems to take up something earlier"),
        (0, "{it} seems to be a first mention"),
    ),
    "first_pass_best": (
        (0.5, "an earlier phrase fits {it} well"),
        (0, "no earlier phrase fits {it} well"),
    ),
    "first_pass_plural": ((0.5, "an earlier plural fits {it}"), (0, "no earlier plural fits {it}")),
    "lemma_anaphoricity": (
        (0.5, "elsewhere here, the head of {it} mostly refers back"),
        (0, "the head of {it} seldom refers back elsewhere here"),
    ),
    "lemma_entities": (
        (0.7, "each use of the head of {it} seems to be of another thing"),
        (0, "the head of {it} keeps meaning one thing"),
    ),
    "mention_score": ((0.5, "{it} looks like a mention"), (0, "{it} hardly looks like a mention")),
    "wording_score": (
        (0, "{it} is worded like something new"),
        (-1e9, "{it} is worded like something known"),
    ),
    "clause_score": (
        (0.3, "{it} seems to point at a clause"),
        (0, "{it} does not seem to point at a clause"),
    ),
    "expletive_score": ((0.3, "{it} may be expletive"), (0, "{it} does not look expletive")),
    "people_score": ((0.5, "{it} is of people"), (0, "{it} is not of people")),
    "abstract_score": ((0.5, "{it} is abstract"), (0, "{it} is concrete")),
    "personhood": ((0.5, "{it} is a person"), (0, "{it} is no single person")),
    "neuter": ((0.5, "{it} is a thing"), (0, "{it} is no single thing")),
    "plural": ((1, "{it} is plural"), (0, "{it} is singular")),
    "length": ((2, "{it} has {n} words"), (0, "{it} is one word")),
    "words_into_sentence": ((1, "{it} does not open its sentence"), (0, "{it} opens its sentence")),
    "depth": ((3, "{it} is deep in its sentence"), (0, "{it} is near the top of its sentence")),
    "same_head_earlier": (
        (1, "the head of {it} has been used before"),
        (0, "the head of {it} has not been used before"),
    ),
    "same_head_later": (
        (1, "the head of {it} is used again later"),
        (0, "the head of {it} is not used again"),
    ),
    "sentences_in_text": ((8, "the text is long"), (0, "the text is short")),
    "sentences_before": ((8, "much text comes before"), (0, "little text comes before")),
    "link_source": ((0, "links are drawn as in the main corpus"),),
}
_SCALES["entity_type_fit"] = _SCALES["type_fit"]
_SCALES["best_head_match"] = (
    (2, "the likeliest antecedent has the head of {it}"),
    (0, "the likeliest antecedent has another head"),
)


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
    elif name in _CATEGORIES:
        template = _CATEGORIES[name](own, anaphor, reason.value)
    elif name in ("gender_fit", "entity_gender_fit") and candidate:
        template = _genders(anaphor, candidate, float(reason.value.replace("unknown", "nan")))
    elif name in _SCALES and reason.value != "unknown":
        template = next((text for least, text in _SCALES[name] if float(reason.value) >= least), "")
    if name == REST:
        sentence = "the strength of its rivals"
    elif template:
        other = said(candidate) if candidate else "its likeliest antecedent"
        sentence = template.format(a=said(anaphor), c=other, it=said(own), n=reason.value)
    else:
        about = reason.description.replace("*", "").removeprefix(f"The {side}: ").rstrip(".")
        sentence = f"{about}{f', for {said(own)}' * bool(side)}: {reason.value}"
    return replace(reason, sentence=sentence[:1].upper() + sentence[1:])
