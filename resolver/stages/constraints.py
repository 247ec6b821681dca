"""Constructions that settle a link by themselves, and are too rare for the trees to learn."""

from collections.abc import Iterator

import numpy as np

from antecede.features.mentions.attributes import (
    NOWHERE,
    anticipates,
    first_conjunct,
    is_quoted_i,
    local_subject,
)
from antecede.features.phrase import Phrase
from antecede.features.resources.words import FEMININE, MASCULINE
from antecede.features.syntax.tree import Node
from antecede.features.tables import Column, PairTable
from antecede.resolver.stages.ranking import Links

_REFLEXIVES = ("himself", "herself")
_ANYONE = ("person", "child", "kid", "baby", "fellow", "stranger", "victim", "suspect")
_CONFIDENCE = 0.75
"""About how often a bound pronoun and its binder corefer in GUM train."""


def ruled_out(pairs: PairTable) -> Column:
    """As in "the red car ... the blue car" and "Ann saw her"."""
    contrasted = (pairs.column("adjectives_clash") == 2) & (pairs.column("head_match") >= 2)
    return (
        contrasted
        | pairs.column("disjoint")
        | _describes_own_subject(pairs)
        | _skips_own_subject(pairs)
        | _differ_in_calling(pairs)
        | _is_conjoined_pronoun(pairs)
    )


def _is_conjoined_pronoun(pairs: PairTable) -> Column:
    """In "Tom and *I*", the pronoun is not Tom. In "I ... and *I*", the parser has slipped."""
    firsts = [
        first_conjunct(m) if m.is_pronoun and _adds_a_conjunct(m.head) else NOWHERE
        for m in pairs.table.mentions
    ]
    return np.equal(np.array(firsts, int)[pairs.anaphors], pairs.column("candidate.position"))


def _adds_a_conjunct(word: Node) -> bool:
    return word.relation == "conj" and word.parent is not None and word.parent.lemma != word.lemma


def _differ_in_calling(pairs: PairTable) -> Column:
    """Unrelated nouns for a person, and no other mention to tie them: "a baker ... *the pilot*".

    A short text has no better antecedent to offer, so the ranker would take this one.
    """
    table = pairs.table
    is_calling = table.among("noun_class", "person") & (table.column("plural") == 0)
    is_calling &= table.among("phrase_type", "the-np", "a-np")
    is_calling &= ~table.among("lemma", *MASCULINE, *FEMININE, *_ANYONE)
    rows = np.flatnonzero(is_calling[pairs.anaphors] & is_calling[pairs.candidates])
    differ = np.zeros(len(pairs), bool)
    if len(rows):
        both = PairTable(table, pairs.anaphors[rows], pairs.candidates[rows])
        ties = ("head_match", "is_hypernym", "describes_candidate")
        is_tied = np.any([both.column(name) for name in ties], axis=0)
        differ[rows] = ~is_tied & (pairs.entity.size[rows] == 1)
    return differ


def _describes_own_subject(pairs: PairTable) -> Column:
    """A noun as the object, and any mention of the subject's entity: "*Ann* ... she met *a vet*".

    Parse errors make predicates look like objects, and so teach the ranker to link these.
    """
    table, entities = pairs.table, pairs.table.column("first_pass_label")
    at = {m.position: e for m, e in zip(table.mentions[::-1], entities[::-1].tolist(), strict=True)}
    subjects = np.array(
        [at.get(place, -1) for place in table.column("local_subject").tolist()], int
    )
    is_noun = pairs.column("anaphor.is_plain_object") & ~pairs.column("anaphor.is_pronoun")
    return is_noun & (subjects[pairs.anaphors] == entities[pairs.candidates])


def _skips_own_subject(pairs: PairTable) -> Column:
    """In "Ann told Sue to wash *herself*", only the subject of *wash* will do."""
    mentions = pairs.table.mentions
    at = {mention.position: mention for mention in mentions if not mention.is_clause}
    binders = np.full(len(mentions), NOWHERE)
    for row, mention in enumerate(mentions):
        if mention.text in _REFLEXIVES and mention.head.relation == "obj":
            subject = at.get(local_subject(mention))
            binders[row] = subject.position if subject and _could_be(subject, mention) else NOWHERE
    wanted = binders[pairs.anaphors]
    return (wanted != NOWHERE) & (wanted != pairs.column("candidate.position"))


def bind(mentions: list[Phrase], links: Links) -> None:
    """Join a pronoun that has no antecedent to the mention that the syntax says it stands for."""
    merged: dict[int, int] = {}

    def entity(row: int) -> int:
        found = links.entities[row]
        while found in merged:
            found = merged[found]
        return found

    for pronoun, binder in (*_bound(mentions), *_speaking_for_others(mentions)):
        earlier, later = sorted((entity(pronoun), entity(binder)))
        if entity(pronoun) == pronoun and earlier != later:
            merged[later] = earlier
            links.antecedents[later] = binder if later == pronoun else pronoun
            links.strengths[later] = _CONFIDENCE
    links.entities = [entity(row) for row in range(len(mentions))]


def _bound(mentions: list[Phrase]) -> Iterator[tuple[int, int]]:
    rows = {m.position: row for row, m in enumerate(mentions) if not m.is_clause}
    for row, pronoun in enumerate(mentions):
        if not pronoun.is_pronoun:
            continue
        source = pronoun.voice.source
        # "'I am tired,' said Helen"
        if is_quoted_i(pronoun) and source and abs(source.sentence - pronoun.sentence) <= 1:
            place = source.index
        elif pronoun.head.lower in _REFLEXIVES:
            place = local_subject(pronoun)
        # "When he got home, Daniel made tea"
        elif pronoun.lemma in ("he", "she"):
            place = anticipates(pronoun)
        else:
            continue
        if place in rows and _could_be(mentions[rows[place]], pronoun):
            yield row, rows[place]


def _speaking_for_others(mentions: list[Phrase]) -> Iterator[tuple[int, int]]:
    """Each *we* that follows "my wife and I", in that sentence or the next and in that voice."""
    last = None
    for row, mention in enumerate(mentions):
        if mention.is_coordination:
            if any(word.lower in ("i", "me", "myself") for word in mention.conjuncts):
                last = row
        elif last is not None and mention.is_pronoun and mention.lemma == "we":
            group = mentions[last]
            is_near = group.end <= mention.start and mention.sentence - group.sentence <= 1
            if is_near and group.voice.party == mention.voice.party:
                yield row, last


def _could_be(binder: Phrase, pronoun: Phrase) -> bool:
    """The genders do not clash. An unknown name fits any pronoun."""
    fit = sum(a for a, b in zip(binder.genders, pronoun.genders, strict=True) if b)
    return binder.lemma != "you" and not fit < 0.4
