"""Which mention of a response counts as which mention of the key."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Literal

from antecede.corpus.document import Mention

Match = Literal["head", "exact", "partial"]
Pair = tuple[int, int]


def best_pairs(weights: Mapping[Pair, float]) -> list[Pair]:
    """The one-to-one pairing of rows and columns with the greatest total weight."""
    pairs = []
    for group in _connected(weights):
        rows, columns = (sorted(set(side)) for side in zip(*group, strict=True))
        if len(rows) == 1 or len(columns) == 1:
            pairs.append(max(sorted(group), key=weights.__getitem__))
            continue
        from scipy.optimize import linear_sum_assignment  # Slow to import, and often not needed.

        matrix = [[weights.get((row, column), 0.0) for column in columns] for row in rows]
        chosen = zip(*linear_sum_assignment(matrix, maximize=True), strict=True)
        pairs += [(rows[i], columns[j]) for i, j in chosen if matrix[i][j] > 0]
    return pairs


def _connected(weights: Mapping[Pair, float]) -> list[list[Pair]]:
    """Groups of cells that share no row or column with another group, and so are solved apart."""
    lines: dict[Pair, list[Pair]] = defaultdict(list)
    for cell, weight in weights.items():
        if weight > 0:
            lines[0, cell[0]].append(cell)
            lines[1, cell[1]].append(cell)
    groups = []
    while lines:
        waiting, group = lines.popitem()[1], set()
        while waiting:
            group.add(cell := waiting.pop())
            waiting += lines.pop((0, cell[0]), []) + lines.pop((1, cell[1]), [])
        groups.append(list(group))
    return groups


def align(key: Sequence[Mention], response: Sequence[Mention], match: Match) -> dict[int, int]:
    """For each response mention that matches one, the place of its mention in the key.

    As in the CorefUD scorer, identical mentions pair first, and the rest pair so as to cover as
    much of the key's words as possible.
    """

    def identity(mention: Mention) -> object:
        return mention.spans, core(mention) if match == "head" else None

    def core(mention: Mention) -> range:
        """The words that a match must include."""
        if mention.head is None or (mention.minimal and match == "partial"):
            return range(*(mention.minimal or (mention.start, mention.end)))
        return range(mention.head, mention.head + 1)

    free: dict[object, list[int]] = defaultdict(list)
    for number, mention in enumerate(key):
        free[identity(mention)].append(number)
    aligned = {}
    for number, mention in enumerate(response):
        if twins := free.get(identity(mention)):
            aligned[number] = twins.pop(0)
    if match == "exact":
        return aligned
    rows = sorted((n for twins in free.values() for n in twins), key=lambda n: _order(key[n]))
    columns = sorted(set(range(len(response))) - set(aligned), key=lambda n: _order(response[n]))
    rows_at: dict[int, list[int]] = defaultdict(list)
    for row, number in enumerate(rows):
        rows_at[core(key[number]).start].append(row)
    weights = {}
    for column, number in enumerate(columns):
        mention = response[number]
        found = set(mention.indices)
        for index in found if match == "partial" else [core(mention).start]:
            for row in rows_at.get(index, ()):
                wanted, needed = set(key[rows[row]].indices), core(key[rows[row]])
                if (
                    needed == core(mention)
                    if match == "head"
                    else set(needed) & wanted <= found <= wanted
                ):
                    weights[row, column] = len(found & wanted) / len(wanted)
    return aligned | {columns[column]: rows[row] for row, column in best_pairs(weights)}


def _order(mention: Mention) -> tuple[int, int]:
    return mention.start, mention.end
