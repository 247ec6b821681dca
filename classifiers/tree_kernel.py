"""A kernel between the tree contexts of two words, after Versley et al. 2008.

It counts the tree fragments that two contexts share (Collins and Duffy 2002). Versley et al. cut
theirs from constituency trees; these are cut from dependency trees.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, TransformerMixin

from antecede.features.phrase import Phrase
from antecede.features.syntax.tree import Node

Tree = tuple[str, tuple["Tree", ...]]
Production = tuple[str, ...]


def context_of(mention: Phrase) -> Tree:
    """The mention's clause: its predicate and each dependent, with their words and markers."""

    def word(node: Node) -> Tree:
        return node.upos, ((node.lemma, ()),)

    def dependent(node: Node) -> Tree:
        if node is mention.head:
            return node.relation, (("TARGET", ()),)
        markers = [word(child) for child in node.children if child.relation in ("mark", "case")]
        return node.relation, (*markers, word(node))

    top = mention.head.parent or mention.head
    parts = [(node.index, dependent(node)) for node in top.children if node.upos != "PUNCT"]
    return "clause", tuple(
        tree for _, tree in sorted([*parts, (top.index, ("head", (word(top),)))])
    )


def _production(tree: Tree) -> Production:
    return tree[0], *(child[0] for child in tree[1])


def _subtrees(tree: Tree) -> list[Tree]:
    return [tree, *(part for child in tree[1] for part in _subtrees(child))] if tree[1] else []


def shared_fragments(one: Tree, other: Tree, decay: float) -> float:
    """The fragments that begin at the root of both, each weighted down by its size."""
    if not one[1] or _production(one) != _production(other):
        return 0.0
    total = decay
    for left, right in zip(one[1], other[1], strict=True):
        total *= 1 + shared_fragments(left, right, decay)
    return total


class TreeKernel(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """Gives each mention's similarity to each training mention, for a precomputed-kernel SVM."""

    def __init__(self, decay: float = 0.6) -> None:
        self.decay = decay

    def fit(self, X: Sequence[Phrase], y: Any = None) -> "TreeKernel":
        self.trees_ = [context_of(mention) for mention in X]
        return self

    def transform(self, X: Sequence[Phrase]) -> NDArray[np.float64]:
        # Only subtrees with one production share anything, and most subtrees recur.
        homes: dict[Production, dict[Tree, list[int]]] = defaultdict(lambda: defaultdict(list))
        for column, tree in enumerate(self.trees_):
            for part in _subtrees(tree):
                homes[_production(part)][part].append(column)
        trees = [context_of(mention) for mention in X]
        kernel = np.zeros((len(trees), len(self.trees_)))
        rows: dict[Tree, NDArray[np.float64]] = {}
        for row, tree in enumerate(trees):
            for part in _subtrees(tree):
                if part not in rows:
                    rows[part] = np.zeros(len(self.trees_))
                    for other, columns in homes[_production(part)].items():
                        np.add.at(rows[part], columns, shared_fragments(part, other, self.decay))
                kernel[row] += rows[part]
        return kernel / np.outer([*map(self._norm, trees)], [*map(self._norm, self.trees_)])

    def _norm(self, tree: Tree) -> float:
        parts = _subtrees(tree)
        return float(sum(shared_fragments(a, b, self.decay) for a in parts for b in parts) ** 0.5)
