"""Join each anaphor to an entity, and record what made or barred each link."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

import numpy as np

from antecede.classifiers.boosting.learner import Scores
from antecede.features.phrase import Phrase
from antecede.features.tables import PairTable
from antecede.resolver.rules.registry import rules_of

NO_ANTECEDENT = -1
_CONFIDENCE = 0.75
"""About how often a bound pronoun and its binder corefer in GUM train."""


@dataclass(frozen=True, slots=True)
class Limits:
    least: Scores
    """For each mention, the probability that its likeliest entity needs."""
    closed: Mapping[int, str] = field(default_factory=dict)
    """The mentions that may have no antecedent, and who says so: `expletive`, `discourse-new`..."""
    barred: Mapping[int, str] = field(default_factory=dict)
    """The pairs that may not be linked, and by which rule."""


@dataclass(frozen=True, slots=True)
class Links:
    """The sequences have an item for each mention."""

    antecedents: Sequence[int]
    strengths: Sequence[float]
    """The probability of its likeliest entity."""
    entities: Sequence[int]
    """Named by the row of the first mention."""
    made_by: Mapping[int, str] = field(default_factory=dict)
    """The rule that made a mention's link. The others are the ranker's."""
    overruled: Mapping[int, str] = field(default_factory=dict)
    """The detector or rule that kept a mention from the link that the ranker would have made."""
    barred: Mapping[int, str] = field(default_factory=dict)
    """By the row of a pair."""


def link(pairs: PairTable, probabilities: Scores, limits: Limits) -> Links:
    """Left to right, join each mention to its likeliest entity, within the limits.

    An entity's probability is the sum over its mentions, which would otherwise split the vote.
    """
    size, barred, overruled = len(pairs.table), dict(limits.barred), {}
    antecedents, strengths, entities = [NO_ANTECEDENT] * size, [0.0] * size, list(range(size))
    found = ((row, _traits(m)) for row, m in enumerate(pairs.table.mentions) if m.is_pronoun)
    traits = {row: own for row, own in found if own}
    allowed = probabilities.copy()
    allowed[list(barred)] = 0
    # A view is nearly as quick to read as a list, and a long document's lists would be large.
    candidates, values, least = (
        np.ascontiguousarray(own).data for own in (pairs.candidates, allowed, limits.least)
    )
    bounds = pairwise(np.append(pairs.starts, len(pairs)).data)
    for anaphor, (start, end) in zip(pairs.anaphors[pairs.starts].data, bounds, strict=True):
        totals: dict[int, float] = {}
        likeliest: dict[int, int] = {}
        possible, own = 1.0, traits.get(anaphor)
        for row in range(start, end):
            entity = entities[candidates[row]]
            if own and (other := traits.get(entity)) and own | other != other | own:
                barred.setdefault(row, next(n for n in own if other.get(n, own[n]) != own[n]))
                possible -= values[row]
            elif entity not in totals:
                totals[entity], likeliest[entity] = values[row], row
            else:
                totals[entity] += values[row]
                if values[row] > values[likeliest[entity]]:
                    likeliest[entity] = row
        if not totals:
            continue
        best = max(totals, key=totals.__getitem__)
        strengths[anaphor] = totals[best] / max(possible, totals[best], 1e-9)
        if strengths[anaphor] >= least[anaphor] and anaphor in limits.closed:
            overruled[anaphor] = limits.closed[anaphor]
        elif strengths[anaphor] >= least[anaphor]:
            antecedents[anaphor], entities[anaphor] = candidates[likeliest[best]], best
            if own:
                traits[best] = traits.get(best, {}) | own
    links = Links(antecedents, strengths, entities, barred=barred)
    return replace(links, overruled=_kept_apart(pairs, probabilities, limits, links) | overruled)


def _traits(pronoun: Phrase) -> dict[str, str]:
    return {r.name: value for r in rules_of("trait") if (value := r.function(pronoun)) is not None}


def _kept_apart(
    pairs: PairTable, probabilities: Scores, limits: Limits, links: Links
) -> dict[int, str]:
    """Unlinked mentions whose barred pairs were likely enough, and the rule that did most."""
    lost: dict[int, dict[int, float]] = defaultdict(dict)
    for row in links.barred:
        if links.antecedents[anaphor := int(pairs.anaphors[row])] == NO_ANTECEDENT:
            lost[anaphor][row] = probabilities[row]
    return {
        anaphor: limits.closed.get(anaphor) or links.barred[max(rows, key=rows.__getitem__)]
        for anaphor, rows in lost.items()
        if sum(rows.values()) >= limits.least[anaphor]
    }


def bind(mentions: Sequence[Phrase], links: Links) -> Links:
    """Join a pronoun that has no antecedent to the mention that a rule says it stands for."""
    antecedents, strengths, made_by = (
        list(links.antecedents),
        list(links.strengths),
        dict(links.made_by),
    )
    merged: dict[int, int] = {}

    def entity(row: int) -> int:
        found = links.entities[row]
        while found in merged:
            found = merged[found]
        return found

    rules = rules_of("binding")
    for pronoun in (row for row, mention in enumerate(mentions) if mention.is_pronoun):
        for rule in rules if entity(pronoun) == pronoun else ():
            binder = rule.function(mentions, pronoun)
            if binder is not None and entity(binder) != entity(pronoun):
                earlier, later = sorted((entity(pronoun), entity(binder)))
                merged[later], antecedents[later] = earlier, binder if later == pronoun else pronoun
                strengths[later], made_by[later] = _CONFIDENCE, rule.name
    entities = [entity(row) for row in range(len(mentions))]
    return replace(
        links, antecedents=antecedents, strengths=strengths, entities=entities, made_by=made_by
    )
