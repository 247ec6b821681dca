"""Finding split anaphors in five folds, and its effect on CoNLL F1: `splits.py GUM [AUXILIARY]`.

The folds and the models are those of `antecede evaluate GUM --task split --folds 5`, and with
`--fine-tuned`, those of `--scorer neural --preset fine-tuned`.
"""

import argparse
import sys
from dataclasses import replace

from antecede.corpora import read_examples
from antecede.evaluation.folds import folds_of
from antecede.evaluation.scoring import score_documents
from antecede.evaluation.tasks import split
from antecede.experiments import trained_for
from antecede.resolver.pipeline import resolve
from antecede.resolver.split.training import Method
from antecede.resolving import load_model
from antecede.split_options import method_of


def main(path: str, auxiliary: list[str], method: Method) -> None:
    examples = read_examples(path, None, "builtin", reparse=True)
    others = read_examples(auxiliary, None, "builtin", reparse=True, auxiliary=True)
    found, without = [], []
    for seen, tested in folds_of(examples, others, 5, seed=0):
        model = trained_for(load_model(None), seen, "split", "own-trees", method, seed=0)
        never = replace(model, thresholds=replace(model.thresholds, split=2))
        for example in (examples[place] for place in tested):
            found.append((example.gold, resolve(model, example.parsed)))
            without.append((example.gold, resolve(never, example.parsed)))
        print(f"a fold is done, with a threshold of {model.thresholds.split}", file=sys.stderr)
    print(split(found))
    for name, pairs in (("with", found), ("without", without)):
        print(f"CoNLL F1 {name} split antecedents: {score_documents(pairs)['conll']:.3f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("gum")
    parser.add_argument("auxiliary", nargs="*")
    parser.add_argument("--fine-tuned", action="store_true")
    given = parser.parse_args()
    chosen = ("neural", None, "fine-tuned") if given.fine_tuned else (None, None, None)
    main(given.gum, given.auxiliary, method_of(*chosen, None, None, None, "auto"))
