"""Whether what is said of a pronoun can be said of a candidate: pears are *ripe*, people *cook*."""

import numpy as np

from antecede.corpus.lexicon import UNKNOWN
from antecede.features.phrase import Phrase
from antecede.features.registry import entity_feature, feature, pair_feature
from antecede.features.resources.associations import FRAME, code_of
from antecede.features.resources.counts import stem
from antecede.features.tables import Column, Entities, Mentions

_NOTHING = code_of("")
_SOURCE = "Dagan and Itai 1990"


def frame(mention: Phrase) -> str:
    """What is said of it, in the form that raw text is counted in: "_ be ripe", "peel _"."""
    head, governor = mention.head, mention.head.parent
    if not governor or mention.is_clause:
        return ""
    word = stem(governor.form)
    if head.relation == "nsubj":
        is_described = governor.child("cop", "aux:pass") or governor.xpos == "VBG"
        return f"_ be {word}" if is_described else f"_ {word}"
    if head.relation == "nmod:poss":
        return f"_'s {word}"
    if head.relation in ("obj", "iobj"):
        return f"{word} _"
    return f"{mention.marker} _" if mention.marker else ""


@feature(group="for-pairs")
def frame_code(mention: Phrase) -> int:
    """For a third-person pronoun, its frame's number in the table of associations."""
    return code_of(frame(mention)) if mention.pronoun and mention.pronoun.person == 3 else _NOTHING


@feature(group="for-pairs")
def noun_codes(mention: Phrase) -> tuple[int, int, int]:
    """The numbers there of a common noun, its narrow word class and its WordNet class."""
    if mention.head.upos != "NOUN" or mention.is_clause:
        return _NOTHING, _NOTHING, _NOTHING
    entry = mention.entry
    narrow = f"={entry.word_classes[-1]}" if entry.word_classes else ""
    return code_of(mention.lemma), code_of(narrow), code_of(f"={entry.noun_class}")


@feature(group="for-pairs")
def part_played(mention: Phrase) -> str:
    """Its relation or preposition, with the word that it depends on."""
    head = mention.head
    return f"{mention.marker or head.relation} {head.parent.lemma}" if head.parent else ""


def _attraction(anaphor: Mentions, fillers: Column) -> Column:
    """The log ratio of how often each fills the pronoun's frame to how often chance would."""
    rows = np.flatnonzero((anaphor.frame_code != _NOTHING) & (fillers != _NOTHING))
    frames, fillers, none = anaphor.frame_code[rows], fillers[rows], np.full(len(rows), _NOTHING)
    both, of_frame, of_filler, total = (
        2 ** anaphor.associations.log_counts(FRAME, *sides) - 1
        for sides in ((frames, fillers), (frames, none), (none, fillers), (none, none))
    )
    ratios = np.full(len(anaphor.order), UNKNOWN)
    ratios[rows] = np.log((both + 1) / (of_frame * of_filler / (total + 1) + 1))
    return ratios


@pair_feature(group="selection", source=_SOURCE)
def noun_fits_frame(anaphor: Mentions, candidate: Mentions) -> Column:
    """How well the candidate's noun fills the pronoun's place: *pears* in "*they* were ripe"."""
    return _attraction(anaphor, candidate.noun_codes[:, 0])


@pair_feature(group="selection", source=_SOURCE)
def class_fits_frame(anaphor: Mentions, candidate: Mentions) -> Column:
    """The same for the nouns that are most like it."""
    return _attraction(anaphor, candidate.noun_codes[:, 1])


@pair_feature(group="selection", source=_SOURCE)
def kind_fits_frame(anaphor: Mentions, candidate: Mentions) -> Column:
    """The same for its WordNet class, such as `food` or `person`."""
    return _attraction(anaphor, candidate.noun_codes[:, 2])


@feature(group="said-of", source=_SOURCE)
def said_of_people(mention: Phrase) -> float:
    """For *it* or *they*, the share of people among the nouns in its place in raw text."""
    if mention.lemma not in ("it", "they") or not (own := frame(mention)):
        return UNKNOWN
    frames, fillers = np.full(2, code_of(own)), np.array([code_of("=person"), _NOTHING])
    people, total = 2 ** mention.context.associations.log_counts(FRAME, frames, fillers) - 1
    return (people + 1) / (total + 5) if total else UNKNOWN


@entity_feature(group="selection")
def entity_played_that_part(anaphor: Mentions, entity: Entities) -> Column:
    """How often it has had the anaphor's role and governor: "stir *the soup* ... stir *it*"."""
    return entity.having("part_played", anaphor.part_played)
