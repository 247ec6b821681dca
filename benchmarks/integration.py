"""CoNLL F1 under each integration, and by rules alone, with own trees: `integration.py PATH`."""

import sys
from dataclasses import replace

from antecede.api.examples import read_examples
from antecede.api.resolver import load_model
from antecede.choices import INTEGRATIONS, RULES
from antecede.evaluation.metrics.scoring import score_documents
from antecede.evaluation.tasks.settings import respond
from antecede.resolver.model import Model
from antecede.resolver.options import Options


def main(path: str) -> None:
    examples = read_examples(path, None, "builtin", reparse=True)
    shipped = load_model(None)

    def conll(options: Options, setting: str = "own-trees", model: Model = shipped) -> str:
        pairs = [(e.gold, respond(model, options, e, setting)) for e in examples]
        return f"{score_documents(pairs)['conll']:.1f}"

    for name in INTEGRATIONS:
        own, perfect = conll(Options(name)), conll(Options(name), "gold-detectors")
        print(f"{name}: {own}; with perfect detectors: {perfect}")
    never_new = replace(
        shipped, thresholds=replace(shipped.thresholds, discourse_new=2, definite_new=2)
    )
    print(f"post-filter, expletives only: {conll(Options(), model=never_new)}")
    for name in RULES:
        print(f"rules, {name}: {conll(Options(rules=name))}")


if __name__ == "__main__":
    main(sys.argv[1])
