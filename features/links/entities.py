"""Features of an anaphor and a whole entity, as far as the text has mentioned it."""

import numpy as np

from antecede.corpus.lexicon import UNKNOWN
from antecede.features.registry import entity_feature
from antecede.features.tables import Column, Entities, Mentions, size

_FADED = 0.7 ** np.arange(200)
"""After so many sentences."""
_REMEMBERED = 8
"""Mentions that add to an entity's salience."""


def _genders(entity: Entities) -> Column:
    totals = entity.total("genders")
    known = totals.sum(axis=1, keepdims=True)
    return totals / np.where(known > 0, known, UNKNOWN)


@entity_feature(group="entity-salience")
def entity_size(anaphor: Mentions, entity: Entities) -> Column:
    """The number of mentions so far."""
    return entity.size


@entity_feature(group="entity-salience", source="Lappin and Leass 1994")
def entity_salience(anaphor: Mentions, entity: Entities) -> Column:
    """Its last eight mentions, with subjects counted twice, fading with each sentence."""
    steps = np.arange(1, _REMEMBERED + 1)[:, None]
    mentions = entity.each_back(steps)
    faded = _FADED.take(anaphor.sentence - mentions.sentence, mode="clip")
    return ((entity.size >= steps) * (1 + mentions.is_subject) * faded).sum(axis=0)


@entity_feature(group="entity-salience")
def sentences_since_entity(anaphor: Mentions, entity: Entities) -> Column:
    """Sentences since its last mention."""
    return anaphor.sentence - entity.last.sentence


@entity_feature(group="entity-salience")
def words_since_entity(anaphor: Mentions, entity: Entities) -> Column:
    """Words since its last mention."""
    return anaphor.position - entity.last.position


@entity_feature(group="entity-history")
def entity_age(anaphor: Mentions, entity: Entities) -> Column:
    """Sentences since its first mention."""
    return anaphor.sentence - entity.first.sentence


@entity_feature(group="entity-history")
def entity_first_sentence(anaphor: Mentions, entity: Entities) -> Column:
    """The number of the sentence that introduced it. A text's topic comes early."""
    return entity.first.sentence


@entity_feature(group="entity-history")
def entity_said_share(anaphor: Mentions, entity: Entities) -> Column:
    """The share of its mentions that are the anaphor's pronoun, from one speaker to one hearer."""
    return entity.having("pronoun_in_voice", anaphor.pronoun_in_voice) / entity.size


@entity_feature(group="entity-salience")
def entity_pronoun_share(anaphor: Mentions, entity: Entities) -> Column:
    """The share of its mentions that are pronouns."""
    return entity.share("is_pronoun")


@entity_feature(group="entity-salience")
def entity_subject_share(anaphor: Mentions, entity: Entities) -> Column:
    """The share of its mentions that are subjects."""
    return entity.share("is_subject")


@entity_feature(group="entity-as-member")
def entity_plural_share(anaphor: Mentions, entity: Entities) -> Column:
    """The share of its mentions that are plural."""
    return entity.share("plural")


@entity_feature(group="entity-kind")
def entity_personhood(anaphor: Mentions, entity: Entities) -> Column:
    """How far its mentions are those that *he* or *she* takes up."""
    return _genders(entity)[:, :2].sum(axis=1)


@entity_feature(group="entity-kind")
def entity_is_people(anaphor: Mentions, entity: Entities) -> Column:
    """The mean probability that its mentions are of a person or of people."""
    return entity.share("people_score")


@entity_feature(group="entity-kind")
def entity_calling(anaphor: Mentions, entity: Entities) -> Column:
    """1 if it has been described by a noun, 2 if named, and 3 if both.

    Someone who has only been named may be "the physicist" next.
    """
    names = entity.total("is_name")
    return 2 * (names > 0) + (entity.size > names + entity.total("is_pronoun"))


@entity_feature(group="entity-kind")
def entity_is_speaker(anaphor: Mentions, entity: Entities) -> Column:
    """It is whoever says the anaphor."""
    return entity.having("participant", anaphor.said_by) > 0


@entity_feature(group="entity-as-member")
def entity_speech_share(anaphor: Mentions, entity: Entities) -> Column:
    """The share of its mentions that are *I* or *you*."""
    return entity.share("is_i_or_you")


@entity_feature(group="entity-fit")
def entity_gender_fit(anaphor: Mentions, entity: Entities) -> Column:
    """How likely the same pronoun is to take up the anaphor and the entity."""
    return np.einsum("ij,ij->i", anaphor.genders, _genders(entity))


@entity_feature(group="entity-fit")
def entity_type_fit(anaphor: Mentions, entity: Entities) -> Column:
    """How likely the anaphor and the entity are to be of one type: both places, both events..."""
    return np.einsum("ij,ij->i", anaphor.type_scores, entity.share("type_scores"))


@entity_feature(group="entity-fit")
def entity_head_share(anaphor: Mentions, entity: Entities) -> Column:
    """The share of its mentions that have the anaphor's head."""
    return entity.having("lemma", anaphor.lemma) / entity.size


@entity_feature(group="entity-fit")
def entity_has_same_text(anaphor: Mentions, entity: Entities) -> Column:
    """One of its mentions has the anaphor's words."""
    return entity.having("text", anaphor.text) > 0


@entity_feature(group="entity-fit")
def entity_has_same_core(anaphor: Mentions, entity: Entities) -> Column:
    """How many of its mentions have the anaphor's premodifiers and head."""
    return entity.having("core", anaphor.core)


@entity_feature(group="entity-fit")
def words_new_to_entity(anaphor: Mentions, entity: Entities) -> Column:
    """The anaphor's content words that none of its mentions has."""
    return size(anaphor.content) - size(entity.having("content", anaphor.content))


@entity_feature(group="entity-fit")
def entity_name_match(anaphor: Mentions, entity: Entities) -> Column:
    """The share of the anaphor's name that it has been called by, if both have names."""
    words = size(anaphor.proper_words)
    named = anaphor.is_name & (words > 0) & (entity.total("is_name") > 0)
    found = size(entity.having("proper_words", anaphor.proper_words))
    return np.where(named, found / np.maximum(words, 1), UNKNOWN)


@entity_feature(group="entity-fit")
def entity_participant_match(anaphor: Mentions, entity: Entities) -> Column:
    """1 if it is the party that the anaphor stands for, 0 if another, -1 if either is unknown."""
    known = (anaphor.participant > 0) & (entity.total("participant") > 0)
    return np.where(known, entity.having("participant", anaphor.participant) > 0, -1)


@entity_feature(group="entity-as-member")
def entity_class_match(anaphor: Mentions, entity: Entities) -> Column:
    """1 if it is in the WordNet class of the anaphor's head, 0 if not, -1 if either is unknown."""
    known = (anaphor.noun_class > 0) & (entity.total("noun_class") > 0)
    return np.where(known, entity.having("noun_class", anaphor.noun_class) > 0, -1)


@entity_feature(group="entity-fit")
def entity_is_of_that_kind(anaphor: Mentions, entity: Entities) -> Column:
    """The anaphor's head is a wider term for one of its mentions: "a spaniel ... the dog"."""
    return size(entity.having("hypernyms", anaphor.senses)) > 0
