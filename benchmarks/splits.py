"""Finding split anaphors in five folds, and its effect on CoNLL F1: `splits.py GUM [AUXILIARY]`.

The folds and the models are those of `antecede evaluate GUM --task split --folds 5`, and with
`--preset NAME`, those of `--scorer neural --preset NAME`.

A preset's threshold may have been chosen on these documents. So each fold is also scored at the
threshold that is best on the other four.
"""

import argparse
import sys
from collections import defaultdict
from dataclasses import replace
from pathlib import Path
from pprint import pprint

from antecede.api.evaluate import trained_for
from antecede.api.examples import read_examples
from antecede.api.resolver import load_model
from antecede.api.split_options import method_of
from antecede.corpus.document import Document
from antecede.evaluation.metrics.scoring import Report, score_documents
from antecede.evaluation.tasks.folds import folds_of
from antecede.evaluation.tasks.measures import split
from antecede.resolver.options import DEFAULTS
from antecede.resolver.pipeline import decide, gather
from antecede.resolver.stages.mentions import mention_table

CUTS = (0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5)
OWN, NEVER = None, 2

Pairs = list[tuple[Document, Document]]
Fold = dict[float | None, Pairs]
"""Keys and responses, by threshold."""


def measure(path: Path, auxiliary: list[Path], preset: str | None) -> Report:
    method = method_of("neural" if preset else None, None, preset, None, None, None, "auto")
    examples = read_examples(path, None, "builtin", reparse=True)
    others = read_examples(auxiliary, None, "builtin", reparse=True, auxiliary=True)
    folds: list[Fold] = []
    for seen, tested in folds_of(examples, others, 5, seed=0):
        model = trained_for(load_model(None), DEFAULTS, seen, "split", "own-trees", method, seed=0)
        folds.append(fold := defaultdict(list))
        for example in (examples[place] for place in tested):
            evidence = gather(model, mention_table(example.parsed, model.knowledge))
            for cut in (OWN, NEVER, *CUTS):
                thresholds = replace(model.thresholds, split=cut or model.thresholds.split)
                prediction = decide(replace(model, thresholds=thresholds), evidence)
                fold[cut].append((example.gold, prediction.on(example.parsed)))
        print(f"a fold is done, with a threshold of {model.thresholds.split}", file=sys.stderr)
    return report(folds)


def pooled(folds: list[Fold], cut: float | None) -> Pairs:
    return [pair for fold in folds for pair in fold[cut]]


def lenient_f1(folds: list[Fold]) -> dict[float, float]:
    return {cut: split(pooled(folds, cut))["lenient"]["f1"] for cut in CUTS}


def report(folds: list[Fold]) -> Report:
    others = [lenient_f1([other for other in folds if other is not fold]) for fold in folds]
    chosen = [max(CUTS, key=scores.__getitem__) for scores in others]
    crossed = [pair for fold, cut in zip(folds, chosen, strict=True) for pair in fold[cut]]
    return {
        "own thresholds": split(pooled(folds, OWN)),
        "crossed thresholds": split(crossed) | {"thresholds": chosen},
        "conll": score_documents(pooled(folds, OWN))["conll"],
        "conll without splits": score_documents(pooled(folds, NEVER))["conll"],
        "lenient F1 by threshold": lenient_f1(folds),
    }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("gum", type=Path)
    parser.add_argument("auxiliary", nargs="*", type=Path)
    parser.add_argument("--preset")
    given = parser.parse_args()
    pprint(measure(given.gum, given.auxiliary, given.preset), sort_dicts=False)
