"""Read training labels off a gold document."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from antecede.corpus import document
from antecede.corpus.document import Document
from antecede.features.mention import Mention


@dataclass(frozen=True, slots=True)
class Example:
    """A gold document, and the same words with the trees to learn from. Neither has empty nodes."""

    gold: Document
    parsed: Document

    @classmethod
    def of(cls, gold: Document, parsed: Document) -> "Example":
        parsed = parsed.without_empty_nodes()
        return cls(gold.without_empty_nodes().with_heads().with_heads(parsed), parsed)


def gold_expletives(gold: Document) -> dict[int, bool]:
    """For each *it*: its relation is `expl`, it is marked as not referring, or it is no mention.

    In a treebank without mentions, only the relation counts.
    """
    referring = {
        mention.start
        for mention in gold.mentions
        if mention.end - mention.start == 1 and mention.type not in ("expletive", "idiom")
    }
    return {
        index: word.relation.startswith("expl") or (bool(gold.mentions) and index not in referring)
        for index, word in enumerate(gold.words)
        if word.form.lower() == "it" and not word.empty
    }


def gold_twins(mentions: Sequence[Mention], gold: Document) -> list[document.Mention | None]:
    """For each mention, the gold one with the same head; the most alike, where several share it."""
    by_head = defaultdict(list)
    for twin in gold.mentions:
        by_head[twin.head].append(twin)
    pairs = [
        (_likeness(mention, twin), row, twin)
        for row, mention in enumerate(mentions)
        for twin in by_head[mention.position]
    ]
    twins: list[document.Mention | None] = [None] * len(mentions)
    taken = set()
    for _, row, twin in sorted(pairs, key=lambda pair: -pair[0]):
        if twins[row] is None and id(twin) not in taken:
            twins[row] = twin
            taken.add(id(twin))
    return twins


def _likeness(mention: Mention, twin: document.Mention) -> float:
    common = min(mention.end, twin.end) - max(mention.start, twin.start)
    return common / (max(mention.end, twin.end) - min(mention.start, twin.start))
