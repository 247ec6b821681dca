"""Features of a plural: are there things nearby that it could gather up, or one to take up."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from antecede.features.mentions.general import stated_number
from antecede.features.phrase import Phrase
from antecede.features.registry import feature, supplied
from antecede.features.resources.words import NUMBERS
from antecede.features.syntax.tree import Node
from antecede.features.tables import Indices, MentionTable

_NEARBY = 25
"""Mentions."""
_CORE = ("nsubj", "obj", "iobj", "obl", "nmod:poss", "obl:agent")
_DEFINITE = ("the", "these", "those", "both")
_DISTRIBUTING = ("both", "either", "neither", "each")
_TOGETHER = ("together", "both", "other", "respective", "respectively", "marry", "meet", "share")

_SURROUNDINGS = {
    "people_nearby": "Single people mentioned in this sentence and the last two.",
    "alike_nearby": "The most single things of one type mentioned there.",
    "alike_co_arguments": "The most single things of one type in one clause there.",
    "singles_with_its_head": "Single things among the last 25 mentions that have its head noun.",
    "mentions_since_plural": "Mentions since the last plural one, up to 25.",
    "mentions_since_plural_people": "Mentions since the last plural one of people, up to 25.",
}
for _name, _description in _SURROUNDINGS.items():
    supplied(_name, _description, group="gathering", level="mention")

_FIRST_PASS = {
    "singular": "antecedents that are not plural",
    "pronoun": "plural pronouns",
    "coordination": "coordinations",
}
for _name, _what in _FIRST_PASS.items():
    _description = f"The first pass's probability for {_what}."
    supplied(f"first_pass_{_name}", _description, group="gathering", level="mention")

OF_BEST_SET = (
    *("members_score", "weakest_member_score", "alike_in_type", "alike_in_head", "fit_to_head"),
    *("alike_in_form", "alike_in_setting", "unlike_in_number", "unlike_in_animacy", "he_and_she"),
    *("alike_in_gender", "all_are_people", "plural_members", "members_in_talk", "number_misfit"),
    *("co_arguments", "subject_and_other", "subject_and_partner", "shared_sentences"),
    *("all_were_subjects", "grouped_before", "last_conjoined", "one_inside_another"),
    *("sentences_spanned", "we_without_speaker", "they_with_speaker", "likelier_left_out"),
)
ABOUT_BEST_SET = {
    "best_set": "The score of its likeliest set.",
    "best_precision": "The mean probability of that set's members, if it is split.",
    "best_reach": "Words back to the earliest of their last mentions.",
    "best_plurals_between": "Plurals since that mention.",
    "best_mentions": "The mentions that those members have had, on average.",
}
for _name, _description in (
    {f"best_{name}": f"`{name}` for its likeliest set." for name in OF_BEST_SET} | ABOUT_BEST_SET
).items():
    supplied(_name, _description, group="best-set", level="mention")


def only_quantifies(word: Node) -> bool:
    return word.lower in NUMBERS or word.upos == "DET"


@feature(group="gathering")
def distributes(mention: Phrase) -> bool:
    """It has *both*, *either*, *neither* or *each*."""
    return any(word.lower in _DISTRIBUTING for word in mention.words[:2])


@feature(group="gathering")
def only_counts(mention: Phrase) -> bool:
    """Definite, and says nothing but how many of what: "the two firms", "both", "the couple"."""
    if mention.words[0].lower not in _DEFINITE or not stated_number(mention):
        return False
    return all(word is mention.head or only_quantifies(word) for word in mention.words)


@feature(group="gathering")
def acts_together(mention: Phrase) -> bool:
    """A word of joint action follows: "they *married*", "we left *together*"."""
    return any(word.lemma in _TOGETHER for word in mention.context.after(mention.words[-1], 5))


def supply_surroundings(
    plurals: MentionTable, rows: Indices, table: MentionTable, entities: Sequence[int]
) -> None:
    """Describe what comes before each of the plurals, which are those rows of the table."""
    facts = [table.column(name).tolist() for name in ("plural", "likely_type", "clause_place")]
    person = table.symbols["person"]
    values = [_surroundings(row, table.mentions, entities, person, *facts) for row in rows.tolist()]
    columns = np.array(values, dtype=np.float32).reshape(len(rows), len(_SURROUNDINGS)).T
    for name, column in zip(_SURROUNDINGS, columns, strict=True):
        plurals.supply(name, column)


def _surroundings(
    row: int,
    mentions: Sequence[Phrase],
    entities: Sequence[int],
    person: int,
    plural: list[float],
    types: list[int],
    clauses: list[int],
) -> list[int]:
    anaphor = mentions[row]
    singles: dict[int, int] = {}
    in_clause = set()
    namesakes = set()
    since_plural = since_people = _NEARBY
    for number in range(max(row - _NEARBY, 0), row):
        mention = mentions[number]
        if mention.is_clause or mention.end > anaphor.start:
            continue
        if plural[number] == 0 and mention.lemma == anaphor.lemma:
            namesakes.add(entities[number])
        if plural[number] == 1:
            since_plural = row - number
            if mention.is_pronoun or types[number] == person:
                since_people = row - number
        elif anaphor.sentence - mention.sentence <= 2:
            singles[entities[number]] = types[number]
            if mention.head.relation in _CORE:
                in_clause.add((clauses[number], types[number], entities[number]))
    kinds = Counter(singles.values())
    together = Counter([(clause, kind) for clause, kind, _ in in_clause])
    most = [max(counts.values(), default=0) for counts in (kinds, together)]
    return [kinds[person], *most, len(namesakes), since_plural, since_people]
