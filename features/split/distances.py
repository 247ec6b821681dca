"""How far back a plural has to look for one antecedent, or for someone to gather up."""

from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass

import numpy as np

from antecede.features.phrase import Phrase
from antecede.features.results import StageResult, declared, stage_result
from antecede.features.tables import Column, Indices, MentionTable

_FAR = 300
"""Words."""
_SINCE = {
    "coordination": "a coordination",
    "fitting_coordination": "a coordination of its type of entity",
    "counted_coordination": "a coordination of as many things as it says there are",
    "its_number": "a phrase that states the same number",
    "fitting_plural": "a plural noun of its type of entity",
    "plural_pronoun": "a plural pronoun",
    "its_lemma": "a plural with its lemma",
    "its_lemma_in_voice": "a plural with its lemma, in the same voice",
    "i": "*I* in the same voice",
    "you": "*you* in the same voice",
    "he_or_she": "*he* or *she*",
}


@stage_result("mention", group="rivals")
@dataclass(frozen=True)
class Distances(StageResult):
    words_since: Mapping[str, Column] = declared(
        {f"words_since_{name}": f"Words since {what}." for name, what in _SINCE.items()}
    )


def distances(table: MentionTable, rows: Indices) -> Distances:
    """For the plurals in those rows."""
    names = ("plural", "likely_type", "stated_number")
    facts = zip(table.mentions, *(table.column(name).tolist() for name in names), strict=True)
    wanted, values = set(rows.tolist()), []
    ends: dict[Hashable, int] = {}
    for row, (mention, plural, kind, number) in enumerate(facts):
        if row and mention.context is not table.mentions[row - 1].context:
            ends = {}
        if row in wanted:
            keys = _sought(mention, kind, number)
            values.append([min(mention.start - ends.get(key, -_FAR), _FAR) for key in keys])
        if plural == 1 or mention.is_pronoun:
            ends.update(dict.fromkeys(_filed(mention, plural == 1, kind, number), mention.end))
    columns = np.array(values, np.float32).reshape(len(rows), len(_SINCE)).T
    return Distances(
        {f"words_since_{n}": column for n, column in zip(_SINCE, columns, strict=True)}
    )


def _sought(plural: Phrase, kind: int, number: int) -> list[Hashable]:
    """In the order of `_SINCE`."""
    voice = plural.voice.party
    return [
        *("coordination", ("coordination", kind), ("conjuncts", number), ("number", number)),
        *(("plural", kind), "plural pronoun", ("lemma", plural.lemma), (plural.lemma, voice)),
        *(("i", voice), ("you", voice), "he or she"),
    ]


def _filed(mention: Phrase, is_plural: bool, kind: int, number: int) -> Iterator[Hashable]:
    yield "he or she" if mention.lemma in ("he", "she") else (mention.lemma, mention.voice.party)
    if mention.is_coordination:
        yield from ("coordination", ("coordination", kind), ("conjuncts", len(mention.conjuncts)))
    elif is_plural:
        yield "plural pronoun" if mention.is_pronoun else ("plural", kind)
        yield "lemma", mention.lemma
        if number:
            yield "number", number
