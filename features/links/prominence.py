"""Which mentions stand out, in the text and in the tree, and which stand above which."""

import numpy as np

from antecede.features.mentions.attributes import NOWHERE
from antecede.features.phrase import Phrase
from antecede.features.registry import entity_feature, feature, pair_feature
from antecede.features.tables import Column, Entities, Mentions

_ARGUMENTS = ("nsubj", "obj", "iobj")


@feature(group="prominence")
def is_main_subject(mention: Phrase) -> bool:
    """The subject of its sentence's main clause."""
    return mention.head.relation == "nsubj" and mention.head.depth == 1


@feature(group="prominence")
def opens_the_text(mention: Phrase) -> bool:
    """The main subject of the first sentence, which is often the text's topic."""
    return mention.sentence == mention.context.first_of_body and is_main_subject(mention)


@feature(group="prominence")
def possessed_class(mention: Phrase) -> str:
    """For a possessor, WordNet's class for what it has: `person` for "*his* widow"."""
    owned = mention.head.parent
    if not owned or mention.head.relation != "nmod:poss":
        return ""
    return mention.context.lexicon.entry(owned.lemma).noun_class


@feature(group="prominence")
def possessed_relation(mention: Phrase) -> str:
    """For a possessor, the relation of what it has: `obj` in "Ann rang *her* aunt"."""
    owned = mention.head.parent
    return owned.relation if owned and mention.head.relation == "nmod:poss" else ""


@feature(group="for-pairs")
def commands_until(mention: Phrase) -> int:
    """For a subject or an object, the place of the last word of its clause."""
    head = mention.head
    if not head.parent or head.relation not in _ARGUMENTS:
        return NOWHERE
    apart = (w for w in head.parent.children if w.relation in ("conj", "parataxis"))
    return min((w.first - 1 for w in apart if w.index > head.index), default=head.parent.last)


@feature(group="for-pairs")
def outer_subject(mention: Phrase) -> int:
    """The place of the subject of the clause around its own: *Ann* in "Ann said that *she* won"."""
    above = mention.clause.parent
    subject = above and (above.clause or above).subject
    return subject.index if subject else NOWHERE


@feature(group="for-pairs")
def is_object_of_nonfinite(mention: Phrase) -> bool:
    """An object in a clause that has no subject of its own: "time to mend *it*"."""
    return mention.head.relation in ("obj", "obl") and not mention.clause.child("nsubj")


@pair_feature(group="command", source="Reinhart 1976")
def candidate_commands(anaphor: Mentions, candidate: Mentions) -> Column:
    """The candidate is an argument of a clause that holds the anaphor: "*He* said *Tom* won"."""
    return (candidate.end <= anaphor.start) & (anaphor.position <= candidate.commands_until)


@pair_feature(group="command")
def candidate_is_outer_subject(anaphor: Mentions, candidate: Mentions) -> Column:
    """It is the subject of the clause around the anaphor's; 2 if it may be the doer there too."""
    return (anaphor.outer_subject == candidate.position) * (1 + anaphor.is_object_of_nonfinite)


@entity_feature(group="command")
def entity_is_local_subject(anaphor: Mentions, entity: Entities) -> Column:
    """Its last mention is the subject of the anaphor's clause; 2 if the anaphor is the object."""
    return (entity.last.position == anaphor.local_subject) * (1 + anaphor.is_plain_object)


@entity_feature(group="prominence")
def entity_opened_the_text(anaphor: Mentions, entity: Entities) -> Column:
    """It was the main subject of the first sentence."""
    return entity.total("opens_the_text") > 0


@entity_feature(group="prominence")
def entity_main_subjects(anaphor: Mentions, entity: Entities) -> Column:
    """How many sentences have had it as their main subject, up to five."""
    return np.minimum(entity.total("is_main_subject"), 5)


@entity_feature(group="prominence")
def entity_has_that_lemma(anaphor: Mentions, entity: Entities) -> Column:
    """The anaphor's pronoun or head noun was also that of its last mention."""
    return np.equal(entity.last.lemma, anaphor.lemma)


@pair_feature(group="command")
def main_subjects_between(anaphor: Mentions, candidate: Mentions) -> Column:
    """Subjects of main clauses between the two."""
    return anaphor.total_since(candidate, "is_main_subject")


@pair_feature(group="command")
def plurals_between_them(anaphor: Mentions, candidate: Mentions) -> Column:
    """Plural mentions between the two."""
    return anaphor.total_since(candidate, "plural")
