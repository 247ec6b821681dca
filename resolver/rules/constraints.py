"""Rules that bar a link."""

import numpy as np

from antecede.features.mentions.attributes import NOWHERE, first_conjunct, local_subject
from antecede.features.phrase import Phrase
from antecede.features.resources.words import FEMININE, MASCULINE
from antecede.features.syntax.tree import Node
from antecede.features.tables import NO_ENTITY, Column, PairTable
from antecede.resolver.rules.bindings import REFLEXIVES, could_be
from antecede.resolver.rules.registry import constraint, trait

_ANYONE = ("person", "child", "kid", "baby", "fellow", "stranger", "victim", "suspect")


@constraint
def contrasting_modifiers(pairs: PairTable) -> Column:
    """One noun with adjectives that exclude each other: "the red car ... *the blue car*"."""
    return (pairs.column("adjectives_clash") == 2) & (pairs.column("head_match") >= 2)


@constraint
def clause_mates(pairs: PairTable) -> Column:
    """An object that is not reflexive is not its own clause's subject: "Ann saw *her*"."""
    return pairs.column("disjoint")


@constraint
def object_describes_subject(pairs: PairTable) -> Column:
    """A noun as the object is no mention of the subject's entity: "Ann ... she met *a vet*".

    Parse errors make predicates look like objects, and so teach the ranker to link these.
    """
    table, entities = pairs.table, pairs.table.column("first_pass_label")
    subjects = table.at_heads(entities, table.column("local_subject"), NO_ENTITY, -1)
    is_noun = pairs.column("anaphor.is_plain_object") & ~pairs.column("anaphor.is_pronoun")
    return is_noun & (subjects[pairs.anaphors] == entities[pairs.candidates])


@constraint
def reflexive_skips_subject(pairs: PairTable) -> Column:
    """In "Ann told Sue to wash *herself*", only the subject of *wash* will do."""
    mentions = pairs.table.mentions
    at: dict[Node | None, Phrase] = {
        mention.head: mention for mention in mentions if not mention.is_clause
    }
    binders = np.full(len(mentions), NOWHERE)
    for row, mention in enumerate(mentions):
        if mention.text in REFLEXIVES and mention.head.relation == "obj":
            subject = at.get(mention.context.word_at(local_subject(mention)))
            binders[row] = subject.position if subject and could_be(subject, mention) else NOWHERE
    wanted = binders[pairs.anaphors]
    return (wanted != NOWHERE) & (wanted != pairs.column("candidate.position"))


@constraint
def different_callings(pairs: PairTable) -> Column:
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
        both = pairs.select(rows)
        ties = ("head_match", "is_hypernym", "describes_candidate")
        is_tied = np.any([both.column(name) for name in ties], axis=0)
        differ[rows] = ~is_tied & (both.entity.size == 1)
    return differ


@constraint
def fellow_conjuncts(pairs: PairTable) -> Column:
    """In "Tom and *I*", the pronoun is not Tom."""
    firsts = [
        first_conjunct(m) if m.is_pronoun and _adds_a_conjunct(m.head) else NOWHERE
        for m in pairs.table.mentions
    ]
    return np.equal(np.array(firsts, int)[pairs.anaphors], pairs.column("candidate.position"))


def _adds_a_conjunct(word: Node) -> bool:
    """In "I ... and I", the parser has slipped."""
    return word.relation == "conj" and word.parent is not None and word.parent.lemma != word.lemma


@trait
def one_gender(pronoun: Phrase) -> str | None:
    """No entity is both *he* and *she*."""
    return pronoun.lemma if pronoun.lemma in ("he", "she") else None


@trait
def one_speaker(pronoun: Phrase) -> str | None:
    """No entity is the *I* of two speakers."""
    return pronoun.voice.speaker if pronoun.lemma == "i" and not pronoun.voice.quotation else None
