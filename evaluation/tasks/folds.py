"""Cross-validation by document."""

import random
from collections.abc import Iterator, Sequence

from antecede.corpus.errors import InputError
from antecede.resolver.training.labels import Example


def folds_of(
    examples: Sequence[Example], auxiliary: Sequence[Example], count: int, seed: int
) -> Iterator[tuple[list[Example], list[int]]]:
    """Each fold's training examples, and the places of its test examples.

    A test document that is also among the others, under any name, is kept out of training.
    """
    if not 2 <= count <= len(examples):
        raise InputError(
            f"{count} folds cannot be made from {len(examples)} documents. Use at least 2 folds, "
            "and no more than there are documents."
        )
    order = random.Random(seed).sample(range(len(examples)), len(examples))
    for fold in range(count):
        tested = sorted(order[fold::count])
        unseen = {examples[place].gold.letters for place in tested}
        yield [e for e in (*examples, *auxiliary) if e.gold.letters not in unseen], tested
