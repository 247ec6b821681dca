"""Features of an anaphor and a whole entity, as far as the text has mentioned it."""

from collections import Counter
from collections.abc import Hashable, Sequence
from math import isnan

import numpy as np

from antecede.features.lexicon import UNKNOWN
from antecede.features.mention import Mention
from antecede.features.registry import FEATURES, entity_feature
from antecede.features.tables import PairTable


class Entity:
    """What the mentions so far say about an entity."""

    def __init__(self, first: Mention) -> None:
        self.first = self.last = first
        self.size = self.pronouns = self.subjects = self.plurals = 0
        self.salience = 0.0
        self.lemmas: Counter[str] = Counter()
        self.texts: set[str] = set()
        self.words: set[str] = set()
        self.names: set[str] = set()
        self.participants: set[str] = set()
        self.noun_class = ""
        self._genders = [0.0] * 4

    def add(self, mention: Mention) -> None:
        is_subject = mention.head.relation == "nsubj"
        self.salience = self.salience_at(mention) + 1 + is_subject
        self.last = mention
        self.size += 1
        self.pronouns += mention.is_pronoun
        self.subjects += is_subject
        self.plurals += _is_plural(mention)
        self.lemmas[mention.lemma] += 1
        self.texts.add(mention.text)
        self.words.update(mention.content)
        self.noun_class = self.noun_class or mention.entry.noun_class
        if mention.is_name:
            self.names.update(mention.proper_words)
        if mention.participant:
            self.participants.add(mention.participant)
        if not isnan(mention.genders[0]):
            self._genders = [a + b for a, b in zip(self._genders, mention.genders, strict=True)]

    def salience_at(self, mention: Mention) -> float:
        return float(self.salience * 0.7 ** max(mention.sentence - self.last.sentence, 0))

    @property
    def genders(self) -> list[float]:
        total = sum(self._genders)
        return [share / total if total else UNKNOWN for share in self._genders]


def _is_plural(mention: Mention) -> bool:
    if mention.pronoun:
        return mention.pronoun.number == "plural"
    return mention.is_coordination or mention.head.xpos in ("NNS", "NNPS")


def supply_entity_features(
    pairs: PairTable, labels: Sequence[Hashable], names: Sequence[str]
) -> None:
    """Compute the entity features among `names`, given each mention's entity."""
    functions = {
        name: function
        for name in names
        if name in FEATURES
        and FEATURES[name].level == "entity"
        and (function := FEATURES[name].function)
    }
    mentions = pairs.table.mentions
    entities: dict[Hashable, Entity] = {}
    rows, added = [], 0
    for anaphor, candidate in zip(pairs.anaphors.tolist(), pairs.candidates.tolist(), strict=True):
        for number in range(added, anaphor):
            if labels[number] not in entities:
                entities[labels[number]] = Entity(mentions[number])
            entities[labels[number]].add(mentions[number])
        added = anaphor
        mention, entity = mentions[anaphor], entities[labels[candidate]]
        rows.append([function(mention, entity) for function in functions.values()])
    matrix = np.array(rows, dtype=np.float32).reshape(len(pairs), len(functions))
    for name, column in zip(functions, matrix.T, strict=True):
        pairs.supply(name, column)


@entity_feature(group="entity-salience")
def entity_size(anaphor: Mention, entity: Entity) -> int:
    """The number of mentions so far."""
    return entity.size


@entity_feature(group="entity-salience", source="Lappin and Leass 1994")
def entity_salience(anaphor: Mention, entity: Entity) -> float:
    """Its mentions, with subjects counted twice, fading with each sentence."""
    return entity.salience_at(anaphor)


@entity_feature(group="entity-salience")
def sentences_since_entity(anaphor: Mention, entity: Entity) -> int:
    """Sentences since its last mention."""
    return anaphor.sentence - entity.last.sentence


@entity_feature(group="entity-salience")
def words_since_entity(anaphor: Mention, entity: Entity) -> int:
    """Words since its last mention."""
    return anaphor.position - entity.last.position


@entity_feature(group="entity-salience")
def entity_pronoun_share(anaphor: Mention, entity: Entity) -> float:
    """The share of its mentions that are pronouns."""
    return entity.pronouns / entity.size


@entity_feature(group="entity-salience")
def entity_subject_share(anaphor: Mention, entity: Entity) -> float:
    """The share of its mentions that are subjects."""
    return entity.subjects / entity.size


@entity_feature(group="entity-kind")
def entity_plural_share(anaphor: Mention, entity: Entity) -> float:
    """The share of its mentions that are plural."""
    return entity.plurals / entity.size


@entity_feature(group="entity-kind")
def entity_personhood(anaphor: Mention, entity: Entity) -> float:
    """How far its mentions are those of a person."""
    masculine, feminine, *_ = entity.genders
    return masculine + feminine


@entity_feature(group="entity-kind")
def entity_has_name(anaphor: Mention, entity: Entity) -> bool:
    """It has been called by a name."""
    return bool(entity.names)


@entity_feature(group="entity-kind")
def entity_is_speaker(anaphor: Mention, entity: Entity) -> bool:
    """It is whoever says the anaphor."""
    return (anaphor.voice.speaker or "the narrator") in entity.participants


@entity_feature(group="entity-kind")
def entity_is_addressee(anaphor: Mention, entity: Entity) -> bool:
    """It is whoever the anaphor is said to."""
    return anaphor.voice.addressee in entity.participants


@entity_feature(group="entity-kind")
def entity_speech_share(anaphor: Mention, entity: Entity) -> float:
    """The share of its mentions that are *I* or *you*."""
    return (entity.lemmas["i"] + entity.lemmas["you"]) / entity.size


@entity_feature(group="entity-fit")
def entity_gender_fit(anaphor: Mention, entity: Entity) -> float:
    """How likely the same pronoun is to take up the anaphor and the entity."""
    return sum([a * b for a, b in zip(anaphor.genders, entity.genders, strict=True)])


@entity_feature(group="entity-fit")
def entity_head_share(anaphor: Mention, entity: Entity) -> float:
    """The share of its mentions that have the anaphor's head."""
    return entity.lemmas[anaphor.lemma] / entity.size


@entity_feature(group="entity-fit")
def entity_has_same_text(anaphor: Mention, entity: Entity) -> bool:
    """One of its mentions has the anaphor's words."""
    return anaphor.text in entity.texts


@entity_feature(group="entity-fit")
def words_new_to_entity(anaphor: Mention, entity: Entity) -> int:
    """The anaphor's content words that none of its mentions has."""
    return sum([word not in entity.words for word in anaphor.content])


@entity_feature(group="entity-fit")
def entity_name_match(anaphor: Mention, entity: Entity) -> float:
    """The share of the anaphor's name that it has been called by, if both have names."""
    words = anaphor.proper_words
    if not (anaphor.is_name and words and entity.names):
        return UNKNOWN
    return sum([word in entity.names for word in words]) / len(words)


@entity_feature(group="entity-fit")
def entity_participant_match(anaphor: Mention, entity: Entity) -> int:
    """1 if it is the party that the anaphor stands for, 0 if another, -1 if either is unknown."""
    known = anaphor.participant and entity.participants
    return anaphor.participant in entity.participants if known else -1


@entity_feature(group="entity-fit")
def entity_class_match(anaphor: Mention, entity: Entity) -> int:
    """1 if it is in the WordNet class of the anaphor's head, 0 if not, -1 if either is unknown."""
    known = anaphor.entry.noun_class and entity.noun_class
    return anaphor.entry.noun_class == entity.noun_class if known else -1


@entity_feature(group="entity-fit")
def entity_is_co_argument(anaphor: Mention, entity: Entity) -> bool:
    """Its last mention depends on the same word as the anaphor."""
    return anaphor.head.parent is not None and entity.last.head.parent is anaphor.head.parent
