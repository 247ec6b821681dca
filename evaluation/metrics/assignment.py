"""The one-to-one pairing of rows and columns that has the greatest total weight."""

from collections import defaultdict
from collections.abc import Mapping
from heapq import heappop, heappush
from math import inf, lcm

Pair = tuple[int, int]

_LARGEST_DENSE = 4_000_000
"""Cells. SciPy's solvers, the sparse one too, take quadratic time on a long run of overlaps."""
_SCALE = 1_000 * lcm(*range(1, 23))
"""Makes whole numbers of the usual fractions, so that equal sums are equal."""


def best_pairs(weights: Mapping[Pair, float]) -> list[Pair]:
    pairs = []
    for group in _connected(weights):
        rows, columns = (sorted(set(side)) for side in zip(*group, strict=True))
        if len(rows) == 1 or len(columns) == 1:
            pairs.append(max(sorted(group), key=weights.__getitem__))
            continue
        row_at, column_at = ({line: n for n, line in enumerate(side)} for side in (rows, columns))
        cells = {(row_at[row], column_at[column]): weights[row, column] for row, column in group}
        solve = dense_pairs if len(rows) * len(columns) <= _LARGEST_DENSE else sparse_pairs
        pairs += [(rows[i], columns[j]) for i, j in solve(cells, len(rows), len(columns))]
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


def dense_pairs(cells: Mapping[Pair, float], height: int, width: int) -> list[Pair]:
    """By the official scorers' solver, and so with their choice between equal pairings."""
    import numpy as np
    from scipy.optimize import linear_sum_assignment  # Slow to import, and often not needed.

    matrix = np.zeros((height, width))
    matrix[tuple(zip(*cells, strict=True))] = [*cells.values()]
    rows, columns = linear_sum_assignment(matrix, maximize=True)
    return [pair for pair in zip(rows.tolist(), columns.tolist(), strict=True) if pair in cells]


def sparse_pairs(cells: Mapping[Pair, float], height: int, width: int) -> list[Pair]:
    """The same method, shortest augmenting paths, but each search visits only the cells near it."""
    if height > width:
        flipped = {(column, row): weight for (row, column), weight in cells.items()}
        return sorted((row, column) for column, row in sparse_pairs(flipped, width, height))
    costs: list[dict[int, int]] = [{} for _ in range(height)]
    for (row, column), weight in cells.items():
        costs[row][column] = -round(weight * _SCALE)
    prices = [0] * width
    row_of: dict[int, int] = {}
    column_of: dict[int, int] = {}
    spare = 0
    for start in range(height):
        while spare in row_of:
            spare += 1
        column, reached_from = _nearest_free_column(start, costs, prices, row_of, spare)
        row = -1
        while row != start:
            row = row_of[column] = reached_from[column]
            column_of[row], column = column, column_of.get(row, -1)
    return [pair for pair in sorted(column_of.items()) if pair in cells]


def _nearest_free_column(
    row: int, costs: list[dict[int, int]], prices: list[int], row_of: dict[int, int], spare: int
) -> tuple[int, dict[int, int]]:
    """Dijkstra's search. It lowers the prices of the columns passed, so that the next one works.

    Of a row's empty cells, only that in `spare`, the first free column, can be the nearest.
    """
    distances: dict[int, int] = {}
    reached_from: dict[int, int] = {}
    passed: dict[int, int] = {}
    waiting: list[tuple[int, int, int]] = []
    base = 0
    while True:
        for column, cost in ({spare: 0} | costs[row]).items():
            if (distance := base + cost - prices[column]) < distances.get(column, inf):
                distances[column], reached_from[column] = distance, row
                # SciPy's order at one distance: the first free column, or else the last taken.
                rank = 2 * len(prices) - column if column in row_of else column
                heappush(waiting, (distance, rank, column))
        distance, _, column = heappop(waiting)
        while column in passed:
            distance, _, column = heappop(waiting)
        if column not in row_of:
            for other, own in passed.items():
                prices[other] -= distance - own
            return column, reached_from
        passed[column], row = distance, row_of[column]
        base = distance - costs[row].get(column, 0) + prices[column]
