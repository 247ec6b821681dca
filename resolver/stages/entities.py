"""Form the entities from the links, and choose the mentions that are reported."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from antecede.features.phrase import Phrase
from antecede.features.tables import NO_ENTITY, Column, MentionTable
from antecede.resolver.model import Thresholds
from antecede.resolver.options import Options
from antecede.resolver.stages.integration import expletives_in
from antecede.resolver.stages.linking import Limits, Links, bind


@dataclass(frozen=True, slots=True)
class Partition:
    table: MentionTable
    links: Links
    """An expletive, and a mention that is not reported, is in `NO_ENTITY`."""
    rows: Sequence[int]
    """Those that are reported."""
    conjuncts: Mapping[int, list[int]]
    """Of each coordination."""


def form_entities(
    table: MentionTable,
    options: Options,
    thresholds: Thresholds,
    limits: Limits,
    links: Links,
    split: Collection[int] = (),
) -> Partition:
    links, expletive = bind(table.mentions, links), expletives_in(limits)
    reported = _reported(table, links, thresholds.singleton) | expletive | options.gold_mentions
    reported[[row for row in split if links.entities[row] == row]] = True
    entities = np.where(reported & ~expletive, links.entities, NO_ENTITY).astype(np.intp).tolist()
    rows = np.flatnonzero(reported).tolist()
    return Partition(
        table, replace(links, entities=entities), rows, _conjuncts(table.mentions, entities)
    )


def _reported(table: MentionTable, links: Links, threshold: float) -> Column:
    """Linked mentions, likely singletons, and the conjuncts of a coordination that is reported."""
    mentions, sizes = table.mentions, Counter(links.entities)
    # The filter doubts a name whose head it doubts, but a name that a verb takes is a mention.
    named = [m.is_name and m.head.relation in ("nsubj", "obj") for m in mentions]
    likely = ((table.column("mention_score") >= threshold) | np.array(named, bool)).tolist()
    reported = [
        sizes[entity] > 1 or (is_likely and not mention.is_clause) or mention.text == "it"
        for mention, entity, is_likely in zip(mentions, links.entities, likely, strict=True)
    ]
    for row, conjuncts in _conjuncts(mentions, links.entities).items():
        for conjunct in conjuncts if reported[row] else []:
            reported[conjunct] = True
    return np.array(reported, dtype=bool)


def _conjuncts(mentions: Sequence[Phrase], entities: Sequence[int]) -> dict[int, list[int]]:
    by_head = {
        mentions[row].head: row
        for row in reversed(range(len(mentions)))
        if not mentions[row].is_coordination and entities[row] != NO_ENTITY
    }
    return {
        row: [by_head[word] for word in mention.conjuncts if word in by_head]
        for row, mention in enumerate(mentions)
        if mention.is_coordination and entities[row] != NO_ENTITY
    }
