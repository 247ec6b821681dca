"""Where a result differs from gold annotation, in terms of the result's own text."""

from collections import Counter

from antecede.corpus.document import Document, Markable
from antecede.corpus.records.json_objects import JsonObject
from antecede.evaluation.tasks.mistakes import verdicts
from antecede.viewer.offsets import offsets_in


def add_differences(
    mentions: list[JsonObject], document: Document, gold: Document
) -> dict[str, int]:
    """Note each error on its mention, and add those of the gold mentions that it needs."""
    gold = gold.without_empty_nodes().with_heads()
    moved = offsets_in(document, gold)
    by_span = {(mention["start"], mention["end"]): mention for mention in mentions}
    by_head = {mention["head"]: mention for mention in mentions}

    def shown(mention: Markable, *, by_its_head: bool) -> JsonObject:
        start, end = moved(gold.offsets((mention.start, mention.end)))
        word = mention.start if mention.head is None else mention.head
        head = moved(gold.offsets((word, word + 1)))[0]
        found = by_span.get((start, end)) or (by_head.get(head) if by_its_head else None)
        if found is None:
            found = by_span[start, end] = {"start": start, "end": end, "status": "missed"}
            mentions.append(found)
        return found

    counts = Counter[str]()
    for task in ("coreference", "split", "expletive"):
        for mention, error, expected, _, antecedent in (
            v for v in verdicts(task, gold, document) if v.error
        ):
            own = shown(mention, by_its_head=error != "missed mention")
            own.setdefault("differences", []).append([error, expected])
            if antecedent:
                earlier = shown(antecedent, by_its_head=True)
                own["gold"] = [earlier["start"], earlier["end"]]
            counts[error] += 1
    return counts
