"""Rules that keep two mentions, and so their entities, apart."""

from collections import defaultdict

import numpy as np

from antecede.features.mentions.attributes import described, is_plain_object, local_subject
from antecede.features.resources.words import DEMONSTRATIVES
from antecede.resolver.rules.registry import RowPairs, RuleContext, constraint, each, paired

_LINKING = frozenset("be become remain include constitute represent mean make form".split())
"""Verbs whose object may be what their subject is."""
_LAST = 10
"""How many earlier mentions a mention is kept apart from."""


@constraint(precision=0.95)
def clause_mates(context: RuleContext) -> RowPairs:
    """An object that is not reflexive is not its own clause's subject: "Ann saw *her*"."""
    mentions, verb = context.mentions, context.mentions.head.parent
    subjects = context.rows_at(local_subject(mentions))
    is_object = mentions.is_simple & is_plain_object(mentions) & (described(mentions) < 0)
    # A subject that is inherited from further up is too often the wrong one.
    is_sure = verb.has_child(relation="nsubj") | verb.has(relation=("conj", "xcomp"))
    # As in "I love *me* some tea", and where the parser has joined two clauses.
    lemma = mentions.lemma
    is_same_speaker = (lemma == lemma[subjects]) & lemma.among(("i", "we", "you"))
    return paired(is_object & is_sure & ~verb.has(lemma=_LINKING) & ~is_same_speaker, subjects)


@constraint(precision=0.96)
def own_infinitive(context: RuleContext) -> RowPairs:
    """The object of an infinitive is not its doer: "The office needs a week to check *it*".

    That is the subject of the clause above, unless this is passive or names someone else to do it.
    """
    is_object = context.pronoun.among(("it", "they")) & is_plain_object(context.mentions)
    verb = context.mentions.head.parent.only(is_object)
    is_infinitive = (verb.child(relation="mark").lower == "to") & ~verb.has_child(relation="nsubj")
    if not is_infinitive.any():
        return ()
    above = verb.parent
    of_object = above.parent.only((verb.relation == "acl") & (above.relation == "obj"))
    clause = of_object.otherwise(above.only(verb.relation == "advcl"))
    other, is_person = clause.child(relation="obj"), context.mentions.knowledge.lexicon.is_person
    is_someone = other.exists & ((other.upos != "NOUN") | other.lemma.map(is_person))
    is_doer = ~is_someone & ~clause.has_child(relation=("aux:pass", "iobj"))
    return paired(is_infinitive & is_doer, context.by_head[clause.child(relation="nsubj").rows])


@constraint(precision=0.97)
def owner_and_owned(context: RuleContext) -> RowPairs:
    """Nothing is its own possessor: "*her* daughter" is not she."""
    owner = context.mentions.dependent(relation="nmod:poss")
    return paired(context.is_noun, context.by_head[owner.rows])


@constraint(precision=0.97)
def fellow_conjuncts(context: RuleContext) -> RowPairs:
    """In "Tom and *I*", the pronoun is not Tom."""
    mentions, first = context.mentions, context.mentions.head.parent
    # In "I ... and I" the parser has slipped, and "he or she" is one person.
    is_added = (mentions.head.relation == "conj") & (first.upos != "PRON")
    is_personal = mentions.is_pronoun & ~mentions.lemma.among(DEMONSTRATIVES)
    return paired(is_added & is_personal, context.by_head[first.rows])


@constraint(precision=0.96)
def another_one(context: RuleContext) -> RowPairs:
    """The cup in "*another* cup" is none of the cups before it, nor is "the *other* Anna" Anna."""
    mentions, seen = context.mentions, defaultdict[int, list[int]](list)
    is_another = (context.is_noun & (mentions.leftmost.lower == "another")) | mentions.is_namesake
    if not is_another.any():
        return
    lemmas = mentions.lemma.ids
    is_alike = context.is_noun & np.isin(lemmas, lemmas[is_another])
    for row, lemma, is_new, target in each(is_alike, lemmas, is_another, described(mentions)):
        if not is_new:
            seen[lemma].append(row)
        elif target < 0:
            yield from ((row, earlier) for earlier in seen[lemma][-_LAST:])
