"""Each rule's precision on train, and what dev loses without it: `rules.py GUM_DEV TRAIN...`.

A constraint or a trait is judged on the ranker's pairs that it bars, and any other rule on the
links that it offers between two gold mentions.
"""

import sys
from collections.abc import Iterator
from unittest.mock import patch

from antecede.api.examples import read_examples
from antecede.api.resolver import load_model
from antecede.evaluation.metrics.scoring import score_documents
from antecede.resolver.pipeline import Evidence, decide, gather
from antecede.resolver.rules.registry import RULES, Rule, Text
from antecede.resolver.stages.clustering import Clustering
from antecede.resolver.stages.mentions import mention_table
from antecede.resolver.training.labels import Example, gold_counterparts

MODEL = load_model(None)


def gathered(paths: list[str]) -> list[tuple[Example, Evidence]]:
    examples = read_examples(paths, None, "builtin", reparse=True)
    return [(e, gather(MODEL, mention_table(e.parsed, MODEL.knowledge))) for e in examples]


def verdicts(rule: Rule, example: Example, evidence: Evidence) -> Iterator[bool]:
    """Whether each use of the rule is right. It is the only one that is declared."""
    pairs, text = (
        evidence.ranking.pairs,
        Text(evidence.ranking.table, evidence.voices.sure_speakers()),
    )
    gold = [own and own.entity for own in gold_counterparts(text.table.mentions, example.gold)]
    if rule.kind in ("binding", "fallback"):
        yield from (gold[a] == gold[b] for a, b in rule.function(text) if gold[a] and gold[b])
        return
    clash = Clustering(text).clash
    ends = zip(pairs.anaphors.tolist(), pairs.candidates.tolist(), strict=True)
    yield from (gold[a] != gold[b] for a, b in ends if gold[a] and gold[b] and clash(a, b))


def conll(dev: list[tuple[Example, Evidence]]) -> float:
    return score_documents((e.gold, decide(MODEL, own).on(e.parsed)) for e, own in dev)["conll"]


def main(dev: list[tuple[Example, Evidence]], train: list[tuple[Example, Evidence]]) -> None:
    whole = conll(dev)
    print(f"{'rule':24}{'uses':>6}{'precision':>11}{'declared':>10}{'dev without it':>16}")
    for name, rule in dict(RULES).items():
        with patch.dict(RULES, {name: rule}, clear=True):
            right = [verdict for own in train for verdict in verdicts(rule, *own)]
        with patch.dict(RULES):
            del RULES[name]
            change = conll(dev) - whole
        share = f"{100 * sum(right) / len(right):.1f}" if right else "-"
        print(f"{name:24}{len(right):6}{share:>11}{100 * rule.precision:10.0f}{change:+16.2f}")


if __name__ == "__main__":
    main(gathered(sys.argv[1:2]), gathered(sys.argv[2:]))
