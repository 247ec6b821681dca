"""From a score for each word as each word's head, to a tree."""

import numpy as np
from numpy.typing import NDArray


def best_heads(scores: NDArray[np.float32]) -> list[int]:
    """Each word's head. The one root is its own.

    Each word takes its best head. Where that cuts words off from the root, in a cycle or under a
    second root, the one that loses least by it is attached to the tree, until none is left.
    """
    heads: list[int] = scores.argmax(axis=1).tolist()
    roots = [word for word, head in enumerate(heads) if word == head]
    if len(roots) == 1 and all(_reaching(roots[0], heads)):
        return heads
    shifted = scores - scores.max(axis=1, keepdims=True)
    root = int((shifted.diagonal() - np.log(np.exp(shifted).sum(axis=1))).argmax())
    heads[root] = root
    while not all(attached := _reaching(root, heads)):
        inside = np.flatnonzero(attached)
        loose = [w for w, found in enumerate(attached) if not found and _is_in_a_cycle(w, heads)]
        word, head = divmod(int(shifted[loose][:, inside].argmax()), len(inside))
        heads[loose[word]] = int(inside[head])
    return heads


def _reaching(root: int, heads: list[int]) -> list[bool]:
    above = heads
    for _ in range(len(heads).bit_length()):
        above = [above[word] for word in above]
    return [word == root for word in above]


def _is_in_a_cycle(word: int, heads: list[int]) -> bool:
    seen, above = set(), heads[word]
    while above not in seen:
        seen.add(above)
        above = heads[above]
    return word in seen
