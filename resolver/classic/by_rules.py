"""A whole resolver that learns nothing, for teaching and comparison.

Lappin and Leass's tests find expletives, salience resolves pronouns, and descriptions and names
go by their heads.
"""

from collections.abc import Callable
from math import isnan

from antecede.classifiers.rules import lappin_leass
from antecede.corpus.document import Markable
from antecede.features.mentions.attributes import is_plain_object, local_subject
from antecede.features.mentions.general import phrase_type, plural
from antecede.features.phrase import Phrase
from antecede.features.resources.words import DEMONSTRATIVES

_REACH = 60
"""Mentions that a pronoun looks back over."""
_ROLE_WEIGHTS = {"nsubj": 80, "obj": 50, "iobj": 40, "obl": 40}
_INDEFINITE = ("a-np", "another-np", "quantified-np", "other-pronoun")


def direct_anaphora(mention: Phrase) -> Phrase | None:
    return mention.proposed


def same_head(mention: Phrase) -> Phrase | None:
    """The last mention with the same head word."""
    return mention.same_head_last


RULES: dict[str, Callable[[Phrase], Phrase | None]] = {
    "direct-anaphora": direct_anaphora,
    "same-head": same_head,
}


def resolve_by_rules(mentions: list[Phrase], rule: str) -> list[Markable]:
    results: dict[Phrase, Markable] = {}
    earlier: list[Phrase] = []
    latest: dict[str, Phrase] = {}
    for number, mention in enumerate(mentions):
        result = Markable(((mention.start, mention.end),), head=mention.position, score=1.0)
        results[mention] = result
        if mention.text == "it" and lappin_leass(mention):
            result.status, result.type = "non-referring", "expletive"
            continue
        if mention.pronoun and mention.pronoun.person < 3:
            # One speaker's "I" is one person, and so on for "we" and "you".
            party = mention.participant or f"{mention.lemma} {mention.voice.speaker}"
            antecedent, latest[party] = latest.get(party), mention
        elif mention.pronoun:
            antecedent = most_salient(mention, earlier[-_REACH:])
        else:
            antecedent = None if phrase_type(mention) in _INDEFINITE else RULES[rule](mention)
        found = results.get(antecedent) if antecedent else None
        result.entity = found.entity if found and found.entity else str(number)
        result.status = "new" if result.entity == str(number) else "old"
        result.coordination = mention.is_coordination
        earlier.append(mention)
    return list(results.values())


def most_salient(pronoun: Phrase, candidates: list[Phrase]) -> Phrase | None:
    """After Lappin and Leass: a subject outweighs an object, and each sentence halves both."""

    def salience(candidate: Phrase) -> tuple[float, int]:
        weight = 100 + _ROLE_WEIGHTS.get(candidate.head.relation, 0) + 50 * candidate.is_pronoun
        return weight * 0.5 ** (pronoun.sentence - candidate.sentence), candidate.position

    if pronoun.head.lower in DEMONSTRATIVES:
        return None
    return max((c for c in candidates if _agrees(pronoun, c)), key=salience, default=None)


def _agrees(pronoun: Phrase, candidate: Phrase) -> bool:
    # Not "a picture of it", and not "Ann saw her".
    if candidate.end > pronoun.start or candidate.head.relation == "compound":
        return False
    if is_plain_object(pronoun) and local_subject(pronoun) == candidate.position:
        return False
    if candidate.pronoun:
        return candidate.lemma == pronoun.lemma
    if plural(candidate) != plural(pronoun) or plural(pronoun):
        return plural(candidate) == plural(pronoun)
    masculine, feminine, neuter, _ = candidate.genders
    if isnan(neuter):
        return candidate.is_name != (pronoun.lemma == "it")
    return {"he": masculine, "she": feminine, "it": neuter}[pronoun.lemma] >= 0.25
