"""What a classic algorithm did with each mention, as explanations."""

from antecede.corpus.document import Document
from antecede.resolver.classic.by_rules import traced
from antecede.resolver.explain.explanation import Explanation
from antecede.resolver.masking import Masked
from antecede.resolver.model import Model
from antecede.resolver.options import Options
from antecede.resolver.pipeline import phrases_for_rules


def traces_of(
    model: Model, document: Document, options: Options
) -> dict[tuple[int, int], Explanation]:
    """By where each mention starts and ends in the text."""
    mask = Masked.of(document, gold_mentions=options.gold_mentions)
    seen, found = mask.seen, {}
    for result, steps in traced(phrases_for_rules(model, mask), options.rules or ""):
        start, end = seen.offsets((result.start, result.end))
        outcome = f"{result.type or result.status}"
        if result.antecedent:
            outcome += f': "{seen.text[slice(*seen.offsets(result.antecedent))]}"'
        decision = f"By the rules of {options.rules}:"
        found[start, end] = Explanation(
            seen.text[start:end], start, end, outcome, decision=decision, steps=steps
        )
    return found
