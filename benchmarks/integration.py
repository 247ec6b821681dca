"""CoNLL F1 under each integration, and by rules alone, with own trees: `integration.py PATH`."""

import sys
from dataclasses import replace

from antecede.api.examples import read_examples
from antecede.api.resolver import load_model
from antecede.choices import INTEGRATIONS, RULES
from antecede.evaluation.metrics.scoring import score_documents
from antecede.resolver.model import Model
from antecede.resolver.pipeline import resolve


def main(path: str) -> None:
    examples = read_examples(path, None, "builtin", reparse=True)
    shipped = load_model(None)

    def conll(model: Model, *, perfect: bool = False) -> str:
        pairs = [
            (e.gold, resolve(model, e.parsed, oracle=e.gold if perfect else None)) for e in examples
        ]
        return f"{score_documents(pairs)['conll']:.1f}"

    for name in INTEGRATIONS:
        model = replace(shipped, integration=name)
        print(f"{name}: {conll(model)}; with perfect detectors: {conll(model, perfect=True)}")
    never_new = replace(shipped.thresholds, discourse_new=2, definite_new=2)
    print(f"post-filter, expletives only: {conll(replace(shipped, thresholds=never_new))}")
    for name in RULES:
        print(f"rules, {name}: {conll(replace(shipped, rules=name))}")


if __name__ == "__main__":
    main(sys.argv[1])
