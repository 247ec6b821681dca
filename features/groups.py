"""Features for split antecedents: are there things nearby that a plural could gather up."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from antecede.features.mention import Mention
from antecede.features.phrase import plural
from antecede.features.registry import supplied
from antecede.features.tables import Column, MentionTable, PairTable

_NEARBY = 25
"""Mentions."""
_CORE = ("nsubj", "obj", "iobj", "obl", "nmod:poss", "obl:agent")

_OF_ANAPHORS = {
    "people_nearby": "Single people mentioned in this sentence and the last two.",
    "alike_nearby": "The most single things of one kind mentioned there.",
    "alike_co_arguments": "The most single things of one kind in one clause there.",
    "mentions_since_plural": "Mentions since the last plural one, up to 25.",
    "mentions_since_plural_people": "Mentions since the last plural one of people, up to 25.",
}
_OF_MEMBERS = {
    "recency_rank": "Entities mentioned more recently.",
    "salience_rank": "Entities that are more salient.",
    "recency_rank_in_kind": "Entities of its kind mentioned more recently.",
    "salience_rank_in_kind": "Entities of its kind that are more salient.",
    "alike_in_sentence": "Entities of its kind last mentioned in the same sentence.",
    "alike_in_clause": "Entities of its kind last mentioned in the same clause.",
    "same_head_entities": "Entities last mentioned with the same head.",
}
for _name, _description in _OF_ANAPHORS.items():
    supplied(_name, _description, group="gathering", level="mention")
for _name, _description in _OF_MEMBERS.items():
    supplied(_name, _description, group="membership", level="pair")


def kind(mention: Mention) -> str:
    """Members of a group tend to be alike: all people, all names, or all in one WordNet class."""
    if mention.genders[0] + mention.genders[1] > 0.5 or (
        mention.entry.noun_class == "person" and not mention.is_name
    ):
        return "person"
    return "name" if mention.is_name else mention.entry.noun_class or mention.lemma


def supply_gathering(
    anaphors: MentionTable, rows: Column, mentions: Sequence[Mention], entities: Sequence[int]
) -> None:
    """Describe what comes before each anaphor, which is `mentions[row]`."""
    values = [_gathering(row, mentions, entities) for row in rows.tolist()]
    columns = np.array(values, dtype=np.float32).reshape(len(rows), len(_OF_ANAPHORS)).T
    for name, column in zip(_OF_ANAPHORS, columns, strict=True):
        anaphors.supply(name, column)


def _gathering(row: int, mentions: Sequence[Mention], entities: Sequence[int]) -> list[int]:
    anaphor = mentions[row]
    singles: dict[int, Mention] = {}
    in_clause = set()
    since_plural = since_people = _NEARBY
    for number in range(max(row - _NEARBY, 0), row):
        mention = mentions[number]
        if mention.is_clause or mention.end > anaphor.start:
            continue
        if plural(mention) == 1:
            since_plural = row - number
            if mention.is_pronoun or kind(mention) == "person":
                since_people = row - number
        elif anaphor.sentence - mention.sentence <= 2:
            singles[entities[number]] = mention
            if mention.head.relation in _CORE:
                in_clause.add((mention.clause.index, kind(mention), entities[number]))
    kinds = Counter(map(kind, singles.values()))
    together = Counter((clause, of_kind) for clause, of_kind, _ in in_clause)
    most = [max(counts.values(), default=0) for counts in (kinds, together)]
    return [kinds["person"], *most, since_plural, since_people]


def supply_membership(pairs: PairTable) -> None:
    """Compare each candidate entity with the anaphor's other candidates."""
    mentions = [pairs.table.mentions[row] for row in pairs.candidates.tolist()]
    is_person = pairs.column("entity_personhood") > 0.5
    kinds = [
        pairs.symbols["person" if person else kind(m)]
        for m, person in zip(mentions, is_person, strict=True)
    ]
    anaphor = pairs.anaphors
    in_kind = np.stack([anaphor, np.array(kinds, dtype=np.intp)], axis=1)
    for name, groups in (("", anaphor[:, None]), ("_in_kind", in_kind)):
        pairs.supply(f"recency_rank{name}", _ranks(groups, -pairs.candidates))
        pairs.supply(f"salience_rank{name}", _ranks(groups, -pairs.column("entity_salience")))
    for name, groups, column in (
        ("alike_in_sentence", in_kind, "sentence"),
        ("alike_in_clause", in_kind, "clause_place"),
        ("same_head_entities", anaphor, "lemma"),
    ):
        numbers = _numbered(np.column_stack([groups, pairs.column(f"candidate.{column}")]))
        pairs.supply(name, np.bincount(numbers)[numbers] - 1)


def _numbered(rows: Column) -> Column:
    return np.unique(rows, axis=0, return_inverse=True)[1].reshape(-1)


def _ranks(groups: Column, values: Column) -> Column:
    """Each value's place in its group, smallest first."""
    numbers = _numbered(groups)
    order = np.lexsort((values, numbers))
    ranks = np.empty(len(values), dtype=np.intp)
    ranks[order] = np.arange(len(values)) - np.searchsorted(numbers[order], numbers[order])
    return ranks
