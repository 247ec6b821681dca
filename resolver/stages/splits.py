"""Decide which plurals are split, and which only name again a group that has been gathered."""

from collections.abc import Sequence

import numpy as np

from antecede.classifiers.boosting.learner import Scores
from antecede.features.links.first_pass import can_be_plural
from antecede.features.phrase import Phrase
from antecede.features.split.plurals import only_quantifies
from antecede.features.tables import Indices, MentionTable
from antecede.resolver.split.questions import Groups
from antecede.resolver.stages.ranking import Links

_AGAINST_A_PRONOUN = 5
"""The ranker links nearly every *we* to the last one, whoever is meant."""
_SURE = 0.25
"""A group with this score takes in every later plural that has its members."""


def likely_splits(
    table: MentionTable, scores: Scores, links: Links, threshold: float
) -> dict[int, float]:
    """By row, the scores that reach the threshold and outweigh any plural antecedent."""
    agrees, splits = can_be_plural(table), {}
    for row in np.flatnonzero(scores >= threshold).tolist():
        antecedent = links.antecedents[row]
        weight = _AGAINST_A_PRONOUN if table.mentions[antecedent].is_pronoun else 1
        if antecedent < 0 or not agrees[antecedent] or links.strengths[row] < weight * scores[row]:
            splits[row] = float(scores[row])
    return splits


def with_wholes_agreeing(gathered: Groups, mentions: Sequence[Phrase]) -> Groups:
    """In "the three of *them*", the pronoun has the members of the phrase that counts it."""
    return gathered | {
        row: gathered[row - 1]
        for row in gathered
        if row - 1 in gathered and _counts(mentions[row - 1], mentions[row])
    }


def _counts(whole: Phrase, part: Phrase) -> bool:
    return only_quantifies(whole.head) and part.is_pronoun and part.head.parent is whole.head


def join_repeats(
    gathered: Groups, scores: Scores, coordinations: Groups, links: Links, entities: Indices
) -> Groups:
    """The groups that are new. The others are joined to the earlier one, in `links` and `entities`.

    A doubtful group does not take in a likelier one.
    """
    new: Groups = {}
    known: dict[frozenset[int], int] = {}
    for row, parts in sorted((coordinations | gathered).items()):
        members = frozenset(entities[parts].tolist())
        earlier = parts[-1] if row in gathered and len(members) == 1 else known.get(members)
        if row not in gathered:
            known[members] = row
        elif earlier is None or (
            len(members) > 1 and earlier in new and scores[earlier] < min(scores[row], _SURE)
        ):
            known[members], new[row] = row, parts
        else:
            links.antecedents[row] = earlier
            links.strengths[row] = max(links.strengths[row], float(scores[row]))
            entities[entities == row] = entities[earlier]
    return new
