"""How far back a plural has to look for one antecedent, or for someone to gather up."""

from collections.abc import Hashable, Iterator

import numpy as np

from antecede.features.phrase import Phrase
from antecede.features.registry import supplied
from antecede.features.tables import Indices, MentionTable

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
for _name, _what in _SINCE.items():
    supplied(f"words_since_{_name}", f"Words since {_what}.", group="rivals", level="mention")


def supply_rivals(plurals: MentionTable, rows: Indices, table: MentionTable) -> None:
    """The plurals are those rows of the table."""
    names = ("plural", "likely_type", "stated_number")
    facts = zip(table.mentions, *(table.column(name).tolist() for name in names), strict=True)
    wanted, values = set(rows.tolist()), []
    ends: dict[Hashable, int] = {}
    for row, (mention, plural, kind, number) in enumerate(facts):
        if row in wanted:
            keys = _sought(mention, kind, number)
            values.append([min(mention.start - ends.get(key, -_FAR), _FAR) for key in keys])
        if plural == 1 or mention.is_pronoun:
            ends.update(dict.fromkeys(_filed(mention, plural == 1, kind, number), mention.end))
    columns = np.array(values, np.float32).reshape(len(rows), len(_SINCE)).T
    for name, column in zip(_SINCE, columns, strict=True):
        plurals.supply(f"words_since_{name}", column)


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
