"""What the first pass made of a document, as the columns that `stages` declares."""

from itertools import count

import numpy as np

from antecede.features.mentions.scores import BEST_CANDIDATE
from antecede.features.tables import Column, MentionTable, PairTable, same

_COLLECTIVE = 0.25


def can_be_plural(table: MentionTable) -> Column:
    """Plurals, *you*, and the nouns that *they* often takes up, such as *team* and *somebody*."""
    return (table.column("plural") != 0) | (table.column("collective") >= _COLLECTIVE)


def supply(pairs: PairTable) -> None:
    """The pairs have their probabilities, and the mentions their entities."""
    table, probabilities = pairs.table, pairs.column("first_pass").astype(float)
    entities, size = table.column("first_pass_label"), len(table)
    anaphoricity = np.bincount(pairs.anaphors, probabilities, size)
    agreeing = probabilities * can_be_plural(table)[pairs.candidates]
    table.supply("first_pass_anaphoricity", anaphoricity)
    table.supply("first_pass_plural", np.bincount(pairs.anaphors, agreeing, size))
    plural = table.column("plural") == 1
    for name, is_counted in (
        ("singular", ~plural),
        ("pronoun", plural & (table.column("is_pronoun") == 1)),
        ("coordination", table.column("is_coordination")),
    ):
        counted = probabilities * is_counted[pairs.candidates]
        table.supply(f"first_pass_{name}", np.bincount(pairs.anaphors, counted, size))
    table.supply("first_pass_followers", np.bincount(pairs.candidates, probabilities, size))
    _supply_lemmas(table, anaphoricity)
    _, groups = np.unique(pairs.anaphors * size + entities[pairs.candidates], return_inverse=True)
    totals, ranks = np.bincount(groups, probabilities)[groups], pairs.ranks(probabilities)
    pairs.supply("first_pass_entity", totals)
    pairs.supply("first_pass_share", totals / anaphoricity[pairs.anaphors])
    pairs.supply("first_pass_rank", ranks)
    pairs.supply("first_pass_bridge", _bridges(pairs, probabilities))
    pairs.supply("is_latest_of_entity", pairs.entity.last.order == pairs.candidates)
    entity_at = dict(zip(table.column("position").tolist(), (entities + 1).tolist(), strict=True))
    owners = np.array([entity_at.get(n, 0) for n in table.column("possessor_place").tolist()], int)
    pairs.supply("same_possessor_entity", same(owners[pairs.anaphors], owners[pairs.candidates]))
    best = pairs.select(np.flatnonzero(ranks == 0))
    best.supply_entities(entities)
    for name in BEST_CANDIDATE:
        values = np.full(size, np.nan)
        values[best.anaphors] = best.column(name)
        table.supply(f"best_{name}", values)


def _supply_lemmas(table: MentionTable, anaphoricity: Column) -> None:
    lemmas, size = table.column("lemma").astype(np.intp), len(table) or 1
    uses = np.bincount(lemmas)[lemmas]
    others = np.bincount(lemmas, anaphoricity)[lemmas] - anaphoricity
    table.supply("lemma_anaphoricity", (others / np.maximum(uses - 1, 1)).round(6))
    kinds = np.unique(lemmas * size + table.column("first_pass_label")) // size
    table.supply("lemma_entities", np.bincount(kinds)[lemmas] / uses)


def _bridges(pairs: PairTable, probabilities: Column) -> Column:
    """For each pair, the sum over later mentions of the product of their probabilities for both."""
    size, bridges = len(pairs.table), np.zeros(len(pairs))
    keys = pairs.anaphors * size + pairs.candidates
    for step in count(1):
        rows = np.flatnonzero(pairs.anaphors[step:] == pairs.anaphors[:-step])
        if not len(rows):
            break
        wanted = pairs.candidates[rows + step] * size + pairs.candidates[rows]
        places = keys.searchsorted(wanted)
        weights = probabilities[rows] * probabilities[rows + step] * (keys[places] == wanted)
        bridges += np.bincount(places, weights, len(pairs))
    return bridges
