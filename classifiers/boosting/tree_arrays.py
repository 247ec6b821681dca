"""LightGBM's trees as the arrays that _trees.c reads.

A node becomes a test that a value is in a range, which a missing value never is. A row starts at
the leaf that failing every test leads to. The nodes then take turns, parents first: one moves the
rows that are at its own such leaf and pass its test, to that of its other child.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

_TEST = np.dtype([("feature", np.int32), ("least", np.float32), ("most", np.float32)])
_MOVE = np.dtype([("byte", np.int32), *((n, np.uint8) for n in ("bits", "from", "to"))], align=True)
_IS_CATEGORY, _DEFAULTS_LEFT, _ZERO_IS_MISSING, _HAS_MISSING = 1, 2, 4, 8
"""Bits of LightGBM's `decision_type`."""
_MOST_LEAVES = 256

Array = NDArray[Any]


class TreeArrays(NamedTuple):
    tests: Array
    """Each eight of them give a row one byte."""
    moves: Array
    trees: Array
    """For each: its number of moves, its number of leaves, and the leaf that rows start at."""
    values: Array
    """The leaves' scores."""


def arrays_of(text: str, width: int) -> TreeArrays:
    """Raises ValueError or IndexError for trees that the compiled code cannot be trusted with."""
    fields: dict[str, list[str]] = {}
    for line in text.splitlines():
        name, _, value = line.partition("=")
        fields.setdefault(name, []).append(value)

    def field(name: str, kind: type = np.int64) -> Array:
        return np.fromstring(" ".join(fields.get(name, [])).strip(), kind, sep=" ")

    leaves, decisions, features = map(field, ("num_leaves", "decision_type", "split_feature"))
    thresholds, values = field("threshold", float), field("leaf_value", float)
    left, right = field("left_child"), field("right_child")
    tree = np.repeat(np.arange(len(leaves)), leaves - 1)
    first_node = _firsts(leaves - 1)
    children, own = np.stack([left, right]), np.arange(len(tree)) - first_node[tree]
    if (
        field("is_linear").any()
        or (decisions & _ZERO_IS_MISSING).any()
        or leaves.max() > _MOST_LEAVES
        or leaves.sum() != len(values)
        or ((children >= 0) & (children <= own)).any()
        or ((children < -leaves[tree]) | (children >= leaves[tree] - 1)).any()
        or ((features < 0) | (features >= width)).any()
    ):
        raise ValueError("these are not trees that Antecede trains")
    by_category = decisions & _IS_CATEGORY > 0
    # Where training saw no missing value, LightGBM reads one as zero.
    stays_left = np.where(decisions & _HAS_MISSING, decisions & _DEFAULTS_LEFT, thresholds >= 0) > 0
    stays_left &= ~by_category
    resting, moved = np.where(stays_left, [left, right], [right, left])
    for ends in (resting, moved):
        while len(inner := np.flatnonzero(ends >= 0)):
            ends[inner] = resting[first_node[tree[inner]] + ends[inner]]
    sets = field("num_cat")
    numbers = _firsts(sets)[tree[by_category]] + thresholds[by_category].astype(int)
    places, codes = _categories(numbers, field("cat_boundaries"), sets, field("cat_threshold"))
    nodes = np.concatenate([np.flatnonzero(~by_category), np.flatnonzero(by_category)[places]])
    ranges = _ranges(thresholds[~by_category], stays_left[~by_category], codes)
    tests, used = _distinct(features[nodes], *ranges)
    keys, which = np.unique(nodes * len(tests) + used // 8, return_inverse=True)
    moves = np.zeros(len(keys), _MOVE)
    nodes, moves["byte"] = np.divmod(keys, len(tests) or 1)
    moves["bits"] = np.bincount(which, 1 << used % 8)
    moves["from"], moves["to"] = ~resting[nodes], ~moved[nodes]
    starts = np.zeros(len(leaves), int)
    starts[leaves > 1] = ~resting[first_node[leaves > 1]]
    trees = np.column_stack([np.bincount(tree[nodes], minlength=len(leaves)), leaves, starts])
    return TreeArrays(tests, moves, trees.astype(np.int32), values)


def _firsts(sizes: Array) -> Array:
    return sizes.cumsum() - sizes


def _categories(numbers: Array, bounds: Array, sets: Array, words: Array) -> tuple[Array, Array]:
    """Each category of the sets with those numbers, and the place of its set's number."""
    sizes = np.delete(np.diff(bounds, append=0), (sets + 1)[sets > 0].cumsum() - 1)
    word, bit = (words[:, None] >> np.arange(32) & 1).nonzero()
    owners = np.repeat(np.arange(len(sizes)), sizes)[word]
    return np.argsort(numbers)[owners], 32 * (word - _firsts(sizes)[owners]) + bit


def _ranges(thresholds: Array, above: Array, codes: Array) -> tuple[Array, Array]:
    """In single precision, chosen so that a comparison comes out as it does in double."""
    infinity, largest = np.float32(np.inf), np.finfo(np.float32).max
    single = np.clip(thresholds, -largest, largest).astype(np.float32)
    single = np.where(single > thresholds, np.nextafter(single, -infinity), single)
    with np.errstate(over="ignore"):
        least = np.where(above, np.nextafter(single, infinity), -infinity)
    codes = codes.astype(np.float32)
    return np.append(least, codes), np.append(np.where(above, infinity, single), codes)


def _distinct(features: Array, least: Array, most: Array) -> tuple[Array, Array]:
    """The tests without repeats, filled up to whole bytes, and the place of each among them."""
    order = np.lexsort((most, least, features))
    ordered = np.rec.fromarrays([features, least, most], dtype=_TEST)[order]
    is_new = np.append(True, ordered[1:] != ordered[:-1])[: len(order)]
    tests = np.append(ordered[is_new], np.zeros(-is_new.sum() % 8, _TEST))
    return tests, (is_new.cumsum() - 1)[np.argsort(order)]
