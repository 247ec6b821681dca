"""The coreference metrics, all computed from how many mentions each pair of entities shares.

Split antecedents count as in the Universal Anaphora scorer (Yu et al. 2022): a plural's set of
members is one more mention of it, which earns the score that the metric gives the two sets.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from itertools import product

from antecede.evaluation.metrics.assignment import Pair, best_pairs
from antecede.evaluation.metrics.counts import Counts

Chain = frozenset[Hashable]
"""An entity's mentions. A mention that both sides have is the same value on both."""


@dataclass(frozen=True, slots=True)
class Entity:
    mentions: Chain
    members: frozenset[Chain] = frozenset()

    def __len__(self) -> int:
        return len(self.mentions) + bool(self.members)


@dataclass(slots=True)
class Overlap:
    """Seen from one side: its entities' sizes, the other side's, and what each pair shares."""

    sizes: list[int]
    other_sizes: list[int]
    shared: dict[Pair, int]
    members: dict[Pair, float] = field(default_factory=dict)
    """The credit for the pair's sets of members."""

    @classmethod
    def of(cls, key: Sequence[Entity], response: Sequence[Entity]) -> "Overlap":
        home = {mention: n for n, entity in enumerate(response) for mention in entity.mentions}
        shared = Counter(
            (number, home[mention])
            for number, entity in enumerate(key)
            for mention in entity.mentions
            if mention in home
        )
        return cls([*map(len, key)], [*map(len, response)], shared)

    def flipped(self) -> "Overlap":
        return Overlap(self.other_sizes, self.sizes, _flip(self.shared), _flip(self.members))  # type: ignore[arg-type]

    def weights(self) -> dict[Pair, float]:
        return {
            pair: self.shared.get(pair, 0) + self.members.get(pair, 0)
            for pair in [*self.shared, *self.members]
        }

    def links(self, pair: Pair) -> float:
        """The links between mentions that both entities of the pair have."""
        return _pairs(self.shared[pair]) + self.members.get(pair, 0) * self.shared[pair]

    def is_lone(self, pair: Pair) -> bool:
        return self.sizes[pair[0]] == self.other_sizes[pair[1]] == 1


def _flip(cells: "dict[Pair, int] | dict[Pair, float]") -> dict[Pair, float]:
    return {(column, row): value for (row, column), value in cells.items()}


def _pairs(count: float) -> float:
    return count * (count - 1) / 2


Recall = Callable[[Overlap], tuple[float, float]]
"""A metric is its recall, as credit and total. Its precision is the recall of the other side."""


def muc(overlap: Overlap) -> tuple[float, float]:
    """Vilain et al. 1995: the fewest links that join each entity."""
    right = sum(n - 1 + overlap.members.get(pair, 0) for pair, n in overlap.shared.items())
    return right, sum(overlap.sizes) - len(overlap.sizes)


def _muc_of_members(overlap: Overlap) -> tuple[float, float]:
    """A member that is mentioned once has no link, so here it counts as one."""
    right, total = muc(overlap)
    return right + sum(map(overlap.is_lone, overlap.shared)), total + overlap.sizes.count(1)


def bcub(overlap: Overlap) -> tuple[float, float]:
    """Bagga and Baldwin 1998: for each mention, the share of its entity that is with it."""
    right = sum(n * n / overlap.sizes[row] for (row, _), n in overlap.weights().items())
    return right, sum(overlap.sizes)


def ceafe(overlap: Overlap) -> tuple[float, float]:
    """Luo 2005: the similarity of the entities, under their best one-to-one pairing."""
    similarity = {
        (row, column): 2 * n / (overlap.sizes[row] + overlap.other_sizes[column])
        for (row, column), n in overlap.weights().items()
    }
    return sum(similarity[pair] for pair in best_pairs(similarity)), len(overlap.sizes)


def ceafm(overlap: Overlap) -> tuple[float, float]:
    """Luo 2005: the mentions that are in the right entity, under the best pairing."""
    weights = overlap.weights()
    return sum(weights[pair] for pair in best_pairs(weights)), sum(overlap.sizes)


def lea(overlap: Overlap) -> tuple[float, float]:
    """Moosavi and Strube 2016: the share of each entity's links, weighted by its size."""
    right = sum(
        size * overlap.links(pair) / _pairs(size)
        if (size := overlap.sizes[pair[0]]) > 1
        else overlap.is_lone(pair)
        for pair in overlap.shared
    )
    return right, sum(overlap.sizes)


def blanc_links(overlap: Overlap) -> tuple[float, float]:
    """Half of BLANC (Luo et al. 2014): the pairs of mentions that corefer."""
    return sum(map(overlap.links, overlap.shared)), sum(map(_pairs, overlap.sizes))


def blanc_non_links(overlap: Overlap) -> tuple[float, float]:
    """The other half: the pairs that do not."""
    weights = overlap.weights()
    lines: dict[Pair, float] = defaultdict(float)
    for (row, column), weight in weights.items():
        lines[0, row] += weight
        lines[1, column] += weight
    squares = sum(w * w for w in weights.values()) - sum(w * w for w in lines.values())
    total = _pairs(sum(overlap.sizes)) - sum(map(_pairs, overlap.sizes))
    return (sum(weights.values()) ** 2 + squares) / 2, total


METRICS: tuple[Recall, ...] = (muc, bcub, ceafe, ceafm, lea, blanc_links, blanc_non_links)
_SYMMETRIC = (ceafe, ceafm, blanc_links, blanc_non_links)


def compare(key: Sequence[Entity], response: Sequence[Entity]) -> dict[str, Counts]:
    """One document's counts under every metric."""
    overlap = Overlap.of(key, response)
    plurals = {
        (row, column): Overlap.of(
            *([*map(Entity, e.members)] for e in (key[row], response[column]))
        )
        for row, column in _sharing_a_member(key, response)
    }
    results = {}
    for metric in METRICS:
        inner = _muc_of_members if metric is muc else metric
        sets = {pair: _counts(inner, o, o.flipped()) for pair, o in plurals.items()}
        paired = best_pairs({pair: counts.f1 for pair, counts in sets.items()})
        sides = []
        for name in ("f1", "f1") if metric in _SYMMETRIC else ("recall", "precision"):
            credit = {pair: getattr(sets[pair], name) for pair in paired}
            sides.append(Overlap(overlap.sizes, overlap.other_sizes, overlap.shared, credit))
        results[metric.__name__] = _counts(metric, sides[0], sides[1].flipped())
    return results


def _sharing_a_member(key: Sequence[Entity], response: Sequence[Entity]) -> list[Pair]:
    """The pairs of plurals whose members have a mention in common."""
    sides: list[dict[Chain, list[int]]] = [defaultdict(list), defaultdict(list)]
    for plurals_of, entities in zip(sides, (key, response), strict=True):
        for number, entity in enumerate(entities):
            for member in entity.members:
                plurals_of[member].append(number)
    rows, columns = ([*side.values()] for side in sides)
    shared = Overlap.of(*([*map(Entity, side)] for side in sides)).shared
    return sorted({pair for i, j in shared for pair in product(rows[i], columns[j])})


def _counts(metric: Recall, key_side: Overlap, response_side: Overlap) -> Counts:
    return Counts(*metric(response_side), *metric(key_side))
