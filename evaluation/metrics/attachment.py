"""Attachment scores of a parser, over the treebank's own words."""

from collections.abc import Iterable
from statistics import fmean

from antecede.corpus.document import Document
from antecede.evaluation.metrics.counts import percent


def attachment(pairs: Iterable[tuple[Document, Document]]) -> dict[str, float]:
    """As in the CoNLL 2018 shared task: punctuation counts, and relation subtypes do not."""
    rows = [
        (
            gold.upos == word.upos,
            gold.lemma == word.lemma,
            gold.head == word.head,
            gold.head == word.head and gold.relation.split(":")[0] == word.relation.split(":")[0],
        )
        for key, parsed in pairs
        for gold, word in zip(key.without_empty_nodes().words, parsed.words, strict=True)
    ]
    columns = zip(("upos", "lemma", "uas", "las"), zip(*rows, strict=True), strict=True)
    return {name: percent(fmean(column)) for name, column in columns}
