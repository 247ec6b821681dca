"""A parser's accuracy on a treebank's own words and sentences: `parser_accuracy.py PATH [NAME]`."""

import sys
from pathlib import Path

from figures.pages import Rows, markdown

from antecede.corpus.reading import read_paths
from antecede.evaluation.metrics.attachment import attachment
from antecede.shipped import load_parser


def measure(path: Path, name: str = "builtin") -> Rows:
    parser = load_parser(name)
    scores = attachment((gold, parser.parse(gold)) for gold in read_paths([path]))
    return [{measure.upper(): value for measure, value in scores.items()}]


if __name__ == "__main__":
    print(markdown(measure(Path(sys.argv[1]), *sys.argv[2:])))
