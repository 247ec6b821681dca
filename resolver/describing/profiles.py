"""What each entity is, and who says what."""

from collections import defaultdict

import numpy as np

from antecede.classifiers.entity_types import ENTITY_TYPES
from antecede.corpus.document import Profile
from antecede.corpus.vocabulary import Flags
from antecede.features.gender import gender_of_name
from antecede.features.links.merge_table import Wholes
from antecede.features.phrases import Phrases
from antecede.features.resources.cast import NONBINARY, key_of
from antecede.features.tables import NO_ENTITY, Indices
from antecede.resolver.rules.registry import each
from antecede.resolver.stages.entities import Partition

_TYPES = (*ENTITY_TYPES, None)
_NUMBERS = (None, "singular", "plural")


def profiles_of(partition: Partition) -> dict[int, Profile]:
    """By entity. A type is given if it is likelier than all the others together."""
    table, labels = partition.table, np.array(partition.links.entities, np.intp)
    rows = np.flatnonzero(labels == np.arange(len(labels)))
    if not len(rows):
        return {}
    wholes = Wholes(table, np.where(labels == NO_ENTITY, np.arange(len(labels)), labels))
    shares = wholes.totals("type_scores")[rows] / wholes.sizes[rows, None]
    types = np.where(shares.max(axis=1) > 0.5, shares.argmax(axis=1), len(ENTITY_TYPES))
    plural = table.column("plural")
    votes = np.bincount(wholes.labels, np.where(plural == plural, 2.0 * plural - 1, 0))[rows]
    numbers = (votes < 0) + 2 * (votes > 0)
    genders, aliases = _genders(partition), _aliases(partition)
    is_nobody = np.isin(rows, labels[table.phrases.is_clause])
    is_nobody &= ~np.isin(rows, [*genders, *aliases])
    is_nobody |= np.isin(rows, labels[table.phrases.is_oath])
    types[is_nobody & (types == _TYPES.index("person"))] = _TYPES.index(None)
    is_one = np.isin(rows, [row for row, gender in genders.items() if gender == NONBINARY])
    is_one |= np.isin(
        rows, labels[[*partition.context.nicknames, *partition.context.singular_theys]]
    )
    types[is_one], numbers[is_one] = _TYPES.index("person"), _NUMBERS.index("singular")
    return {
        row: Profile(_TYPES[kind], genders.get(row), _NUMBERS[number], aliases.get(row, ()))
        for row, kind, number in zip(rows.tolist(), types.tolist(), numbers.tolist(), strict=True)
    }


def _genders(partition: Partition) -> dict[int, str]:
    """The surest last: a known given name, *it*, and then a word that states one."""
    context, entities, mentions = (
        partition.context,
        partition.links.entities,
        partition.table.phrases,
    )
    found, lexicon = {}, mentions.knowledge.lexicon
    for row, size in each(context.is_person, mentions.name.count() + mentions.premodifiers.count()):
        words = context.people[row].name.words
        is_surname = len(words) == 1 and size > 1
        if not is_surname and (known := gender_of_name(lexicon, words[0])):
            found[entities[row]] = known
    for (row,) in each(context.pronoun == "they"):
        found.pop(entities[row], None)
    found |= {entities[row]: "neuter" for (row,) in each(context.pronoun == "it")}
    has_cast = mentions.of_document(lambda own: bool(own.cast.genders))
    is_told = (mentions.gender != "") & ~mentions.lemma.among(("it", "this", "that"))
    is_told &= ~mentions.is_name | context.is_person | has_cast
    for kind in (context.is_noun, mentions.is_pronoun):
        found |= {entities[row]: gender for row, gender in each(is_told & kind, mentions.gender)}
    return found


def _aliases(partition: Partition) -> dict[int, tuple[str, ...]]:
    mentions = partition.table.phrases
    if not len(rows := np.flatnonzero(mentions.is_name & ~mentions.is_oath)):
        return {}
    names, entities = mentions[rows], partition.links.entities
    columns = rows, names.document_number, *_as_named(names, partition.context.is_person[rows])
    found: dict[int, dict[str, None]] = defaultdict(dict)
    for row, document, start, end in zip(*(own.tolist() for own in columns), strict=True):
        found[entities[row]][names.batch.contexts[document].document.text_of([(start, end)])] = None
    return {entity: tuple(own) for entity, own in found.items()}


def _as_named(names: Phrases, is_person: Flags) -> tuple[Indices, Indices]:
    """From each one's first capitalised word to its last: "Dr. Holm" of "old Dr. Holm's"."""
    after, places = names.name.last(), names.dependents.where(relation="nmod", upos="PROPN")
    has_of = (after.following.lower == "of") & ~is_person
    is_next = places.nodes.first == after.index[places.owners] + 1
    words = names.premodifiers + names.unbroken_name + places.where(is_next & has_of[places.owners])
    is_capitalised = ~words.nodes.form.map(str.islower)
    words = words.where(is_capitalised | ~words.any(is_capitalised)[words.owners])
    starts = np.where(words.nodes.relation == "compound", words.nodes.first, words.nodes.index)
    start = np.minimum.reduceat(starts, words.bounds[:-1])
    return np.maximum(start, names.start), words.last().index + 1


def speakers_of(partition: Partition) -> dict[tuple[int, str], int]:
    """By document and label, each speaker's entity: that of their *I*, or else of their name."""
    context, entities, mentions = (
        partition.context,
        partition.links.entities,
        partition.table.phrases,
    )
    documents, is_labelled = mentions.document_number, mentions.participant != ""
    names = each(context.is_person & is_labelled, documents, mentions.participant, mentions.text)
    named = {
        (document, label): entities[row]
        for row, document, label, text in names
        if key_of(label) == key_of(text) and entities[row] != NO_ENTITY
    }
    said = each(context.is_speaker, documents, mentions.speaker)
    return named | {(document, label): entities[row] for row, document, label in said}
