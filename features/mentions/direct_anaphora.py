"""Vieira and Poesio's direct anaphora algorithm: find an earlier phrase with the same head."""

from collections import defaultdict
from collections.abc import Sequence

from antecede.features.phrase import Phrase

_WINDOW = 4
"""Sentences."""
_MOST_TRIED = 50


def propose_antecedents(mentions: Sequence[Phrase]) -> None:
    """Set `proposed` and the counts of its head on each noun phrase. They are in text order."""
    by_head: dict[str, list[Phrase]] = defaultdict(list)
    for mention in mentions:
        if mention.is_pronoun or mention.is_clause or mention.is_coordination:
            continue
        earlier = by_head[mention.head.lower]
        for other in earlier[: -_MOST_TRIED - 1 : -1]:
            if _matches(mention, other):
                mention.proposed = other
                break
        mention.same_head_last = earlier[-1] if earlier else None
        earlier.append(mention)
    for alike in by_head.values():
        for place, mention in enumerate(alike):
            mention.same_head_before, mention.same_head_after = place, len(alike) - place - 1


def _matches(description: Phrase, antecedent: Phrase) -> bool:
    # "the red car ... the car", "a car ... the red car", but not "the red car ... the blue car"
    if antecedent.modifiers and not set(description.modifiers) <= set(antecedent.modifiers):
        return False
    return (
        description.sentence - antecedent.sentence <= _WINDOW
        or description.text == antecedent.text
        or antecedent.proposed is not None
    )
