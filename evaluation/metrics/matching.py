"""Which mention of a response counts as which mention of the key."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Literal

from antecede.corpus.document import Markable
from antecede.evaluation.metrics.assignment import best_pairs

Match = Literal["head", "exact", "partial"]


def align(key: Sequence[Markable], response: Sequence[Markable], match: Match) -> dict[int, int]:
    """For each response mention that matches one, the place of its mention in the key.

    As in the CorefUD scorer, identical mentions pair first, and the rest pair so as to cover as
    much of the key's words as possible.
    """

    def identity(mention: Markable) -> object:
        return mention.spans, core(mention) if match == "head" else None

    def core(mention: Markable) -> range:
        """The words that a match must include."""
        if mention.head is None or (mention.minimal and match == "partial"):
            return range(*(mention.minimal or (mention.start, mention.end)))
        return range(mention.head, mention.head + 1)

    free: dict[object, list[int]] = defaultdict(list)
    for number, mention in enumerate(key):
        free[identity(mention)].append(number)
    aligned = {}
    for number, mention in enumerate(response):
        if counterparts := free.get(identity(mention)):
            aligned[number] = counterparts.pop(0)
    if match == "exact":
        return aligned
    rows = sorted(
        (n for counterparts in free.values() for n in counterparts), key=lambda n: _order(key[n])
    )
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


def _order(mention: Markable) -> tuple[int, int]:
    return mention.start, mention.end
