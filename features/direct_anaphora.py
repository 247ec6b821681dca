"""Vieira and Poesio's direct anaphora algorithm: find an earlier phrase with the same head."""

from collections import defaultdict
from collections.abc import Sequence

from antecede.features.mention import Mention

_WINDOW = 4
"""Sentences."""
_MOST_TRIED = 50


def propose_antecedents(mentions: Sequence[Mention]) -> None:
    """Set `proposed` and `same_head` on each noun phrase. The mentions are in text order."""
    by_head: dict[str, list[Mention]] = defaultdict(list)
    for mention in mentions:
        if mention.is_pronoun or mention.is_clause or mention.is_coordination:
            continue
        earlier = by_head[mention.head.lower]
        recent = reversed(earlier[-_MOST_TRIED:])
        mention.proposed = next((other for other in recent if _matches(mention, other)), None)
        mention.same_head, mention.same_head_before = earlier, len(earlier)
        earlier.append(mention)


def _matches(description: Mention, antecedent: Mention) -> bool:
    # "the red car ... the car", "a car ... the red car", but not "the red car ... the blue car"
    if antecedent.modifiers and not set(description.modifiers) <= set(antecedent.modifiers):
        return False
    return (
        description.sentence - antecedent.sentence <= _WINDOW
        or description.text == antecedent.text
        or antecedent.proposed is not None
    )
