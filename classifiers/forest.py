"""Trained trees, kept as LightGBM's text. Scoring with them does not import LightGBM."""

import re
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    import lightgbm

try:
    from antecede.classifiers._trees import add_scores
except ImportError:  # It was installed without a C compiler.
    add_scores = None

_MISSING_LEFT, _MISSING_RIGHT, _CATEGORY, _LEAF = range(4)
_WHOLE_NUMBERS = ("kind", "feature", "left", "right", "first_word", "words")
_NODE = np.dtype([("value", np.float64), *((name, np.int32) for name in _WHOLE_NUMBERS)])
"""As in _trees.c."""
_IS_CATEGORY, _DEFAULTS_LEFT, _HAS_MISSING = 1, 2, 8
"""Bits of LightGBM's `decision_type`."""


class Forest:
    def __init__(self, text: str) -> None:
        self.text = text
        names = re.search(r"\nfeature_names=(.*)", text)
        self.features = names[1].split() if names else []

    def __reduce__(self) -> tuple[type, tuple[str]]:
        return Forest, (self.text,)

    @cached_property
    def booster(self) -> "lightgbm.Booster":
        import lightgbm

        return lightgbm.Booster(model_str=self.text)

    def scores(self, matrix: NDArray[np.float32]) -> NDArray[np.float64]:
        """The sum of the trees for each row."""
        if add_scores is None or matrix.shape[1] != len(self.features) or self._arrays is None:
            return np.asarray(self.booster.predict(matrix, raw_score=True, num_threads=1))
        scores = np.zeros(len(matrix))
        add_scores(*self._arrays, np.ascontiguousarray(matrix.T, np.float32), scores)
        return scores

    @cached_property
    def _arrays(self) -> tuple[NDArray[Any], ...] | None:
        """What the compiled code reads, or None for trees that it cannot be trusted with."""
        try:
            return _compiled(self.text, len(self.features))
        except (ValueError, IndexError):
            return None


def _compiled(text: str, width: int) -> tuple[NDArray[Any], ...]:
    """Every tree's inner nodes and then every tree's leaves; the roots; the sets of categories."""

    def field(name: str, kind: type = np.int64) -> NDArray[Any]:
        return np.array(" ".join(re.findall(f"\n{name}=(.*)", text)).split(), kind)

    def firsts(sizes: NDArray[np.int64]) -> NDArray[np.int64]:
        return sizes.cumsum() - sizes

    leaves, sets, decisions = field("num_leaves"), field("num_cat"), field("decision_type")
    thresholds, bounds = field("threshold", float), field("cat_boundaries")
    words = field("cat_threshold").astype(np.uint32)
    tree = np.repeat(np.arange(len(leaves)), leaves - 1)
    first_node, first_leaf = firsts(leaves - 1), len(tree) + firsts(leaves)
    nodes = np.zeros(len(tree) + leaves.sum(), _NODE)
    inner, outer = nodes[: len(tree)], nodes[len(tree) :]
    outer["kind"], outer["value"] = _LEAF, field("leaf_value", float)
    inner["feature"], inner["value"] = field("split_feature"), _rounded_down(thresholds)
    for side in ("left", "right"):
        child = field(f"{side}_child")
        inner[side] = np.where(child < 0, first_leaf[tree] + ~child, first_node[tree] + child)
    # Where training saw no missing value, LightGBM reads one as zero.
    goes_left = np.where(decisions & _HAS_MISSING, decisions & _DEFAULTS_LEFT, thresholds >= 0)
    by_category = np.flatnonzero(decisions & _IS_CATEGORY)
    inner["kind"] = np.where(goes_left, _MISSING_LEFT, _MISSING_RIGHT)
    inner["kind"][by_category] = _CATEGORY
    own = firsts(sets + (sets > 0))[tree[by_category]] + thresholds[by_category].astype(int)
    sizes = np.maximum(np.diff(bounds), 0)
    inner["first_word"][by_category], inner["words"][by_category] = firsts(sizes)[own], sizes[own]
    children = np.stack([inner["left"], inner["right"]])
    if (
        field("is_linear").any()
        or (decisions & 4).any()  # Zero stands for a missing value.
        or leaves.max() > 1_000
        or sizes.sum() != len(words)
        or ((children <= np.arange(len(tree))) | (children >= len(nodes))).any()
        or ((inner["feature"] < 0) | (inner["feature"] >= width)).any()
    ):
        raise ValueError("these are not trees that Antecede trains")
    return nodes, np.where(leaves > 1, first_node, first_leaf).astype(np.int32), words


def _rounded_down(thresholds: NDArray[np.float64]) -> NDArray[np.float32]:
    """So that a comparison in single precision comes out as it does in double."""
    single = np.clip(thresholds, *np.finfo(np.float32).max * np.array([-1, 1])).astype(np.float32)
    return np.where(single > thresholds, np.nextafter(single, -np.inf), single)
