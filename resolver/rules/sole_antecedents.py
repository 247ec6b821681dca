"""Pronouns that only one person fits, although the learners expect another pronoun for them."""

from collections.abc import Iterator

import numpy as np

from antecede.features.gender import gender_of_name, masculine_share
from antecede.features.mentions.attributes import described, local_subject
from antecede.features.mentions.general import plural, said_of_things
from antecede.features.phrase import Phrase
from antecede.features.resources.words import SPEECH_VERBS
from antecede.features.tables import MentionTable

_NEARBY = 30
"""Mentions."""
_SENTENCES = 5
"""So far back, nothing else may fit the pronoun."""
_OF_THINGS = np.log(2)
"""What is said of *it* twice as often as of people, such as *cheap*, is not said of a person."""
_GIVING = SPEECH_VERBS | {"speak", "talk", "give", "send", "lend", "owe"}


def earlier_rows(table: MentionTable, row: int, sentences: int) -> Iterator[int]:
    """The rows that end before it and are at most so far back, the nearest first."""
    mentions = table.phrases
    first, sentence = table.document_starts.item(row), mentions.sentence.item(row)
    for earlier in range(row - 1, max(row - _NEARBY, first - 1), -1):
        if sentence - mentions.sentence.item(earlier) > sentences:
            return
        if mentions.end.item(earlier) <= mentions.start.item(row):
            yield earlier


def singular_theys(table: MentionTable) -> dict[int, int]:
    """The row of each *they* that has only one person to stand for, with that person's row."""
    mentions, found = table.phrases, dict[int, int]()
    if not (is_they := mentions.is_pronoun & (mentions.lemma == "they")).any():
        return found
    is_person = (table.column("people_score") > 0.5) & ~mentions.is_pronoun & ~mentions.is_clause
    # A firm, a place or a shop stands for its people, and whoever is *he* is not *they*.
    is_body = (mentions.is_name | (mentions.genders[:, 3] > 0.15)) & (mentions.noun_class != "time")
    is_body |= table.among("likely_type", "place", "organization", "animal")
    is_rival = (plural(mentions) == 1) | (is_body & ~is_person & ~mentions.is_clause)
    is_rival |= mentions.gender.among(("masculine", "feminine"))
    is_rival &= ~mentions.lemma.among(("i", "we", "you"))
    is_person &= described(mentions) < 0
    views, latest = table.mentions, 0
    for row in np.flatnonzero(is_they).tolist():
        people = list[int]()
        for earlier in earlier_rows(table, row, _SENTENCES):
            if is_rival[earlier] and earlier not in found:
                people = []
                break
            if is_person[earlier]:
                people.append(earlier)
        is_alone = len({views[own].lemma for own in people}) == 1
        if is_alone and (people[0] == found.get(latest) or _may_be(views[row], views[people[0]])):
            found[row], latest = people[0], row
        elif found and _is_subjects_own(views[row], views[latest]):
            found[row] = found[latest]  # "They live in Leeds with *their* dog".
    return found


def _is_subjects_own(they: Phrase, subject: Phrase) -> bool:
    """It is a possessive or a reflexive in that subject's clause."""
    is_own = they.head.relation == "nmod:poss" or they.head.lower.startswith("themsel")
    return is_own and they.context.word_at(they.get(local_subject)) is subject.head


def _may_be(they: Phrase, person: Phrase) -> bool:
    """After a man's or a woman's name, "Tom said *they* were shut" is of others."""
    if they.voice.party != person.voice.party or they.sentence - person.sentence > 1:
        return False
    word, clause, verb = they.head, they.head.clause, person.head.parent
    is_owner = word.relation == "nmod:poss"
    if _is_subjects_own(they, person):
        return True
    is_subject = word.relation == "nsubj" and not they.get(said_of_things) > _OF_THINGS
    is_addressed = person.head.relation in ("obj", "iobj") and clause.parent is verb
    if is_addressed and verb and verb.lemma in ("ask", "tell", "remind"):
        is_asked = any(own.lemma in ("if", "whether") for own in clause.children)
        if is_owner or (is_subject and is_asked):
            return True
    if person.is_name and gender_of_name(person.context.lexicon, person.proper_words[0]):
        return False
    # Not "*they* say", or "when *they* close the road".
    is_anyone = clause.lemma in ("say", "call") or clause.relation.startswith(("advcl", "acl"))
    return _acts(person) and (is_owner or (is_subject and not is_anyone))


def _acts(name: Phrase) -> bool:
    """It has a place in its clause that a person is likely to have."""
    verb = name.head.parent
    is_given_to = name.marker == "to" and verb is not None and verb.lemma in _GIVING
    return name.head.relation in ("nsubj", "obj", "iobj") or name.marker == "with" or is_given_to


def unlikely_names(table: MentionTable) -> Iterator[tuple[int, int]]:
    """Each *he* or *she* that only fits a name which is oftener a thing's, with that name."""
    mentions, lexicon = table.phrases, table.phrases.knowledge.lexicon
    is_bare = (mentions.end - mentions.start == 1) & mentions.head.is_capitalised
    is_unlikely = is_bare & ~mentions.is_pronoun & (table.column("personhood") < 0.35)
    views = table.mentions
    for row in np.flatnonzero(is_unlikely).tolist():
        share = masculine_share(lexicon, (name := views[row]).text)
        if share == 0.5 or not _acts(name):
            continue
        later = range(row + 1, min(row + _NEARBY, len(table)))
        lemma = "he" if share > 0.5 else "she"
        pronoun = next((own for own in later if views[own].lemma == lemma), None)
        if pronoun and views[pronoun].sentence - name.sentence < 2:
            near = [views[own] for own in earlier_rows(table, pronoun, _NEARBY)]
            if name in near and not any(_fits(own, lemma) for own in near if own.text != name.text):
                yield pronoun, row


def _fits(mention: Phrase, pronoun: str) -> bool:
    """A word that the lexicon lacks fits any pronoun."""
    if mention.is_pronoun:
        return mention.lemma == pronoun
    return not mention.genders[pronoun == "she"] < 0.15
