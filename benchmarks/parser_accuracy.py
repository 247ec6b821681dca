"""A parser's accuracy on a treebank's own words and sentences: `parser_accuracy.py PATH [NAME]`."""

import sys
from pathlib import Path

from antecede.corpus.reading import read_paths
from antecede.evaluation.metrics.attachment import attachment
from antecede.shipped import load_parser


def main(path: str, name: str = "builtin") -> None:
    parser = load_parser(name)
    scores = attachment((gold, parser.parse(gold)) for gold in read_paths([Path(path)]))
    print(", ".join(f"{measure.upper()} {value:.1f}" for measure, value in scores.items()))


if __name__ == "__main__":
    main(*sys.argv[1:])
