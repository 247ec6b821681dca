"""The tasks that `antecede evaluate` measures, each from (key, response) pairs."""

from collections.abc import Callable, Sequence
from statistics import fmean

import numpy as np

from antecede.corpus.document import Document
from antecede.corpus.errors import InputError
from antecede.evaluation.anaphors import Comparison, is_definite_description
from antecede.evaluation.pairing import on_words_of
from antecede.evaluation.scores import Counts, percent
from antecede.evaluation.scoring import Report, score_documents, split_report
from antecede.resolver.labels import gold_expletives

Pairs = Sequence[tuple[Document, Document]]

_RESAMPLES = 1_000


def _lacking(what: str) -> InputError:
    return InputError(f"these files have no {what} to evaluate against. Give a corpus that has.")


def coreference(pairs: Pairs) -> Report:
    """CoNLL F1 and the other metrics, by head match and without singletons."""
    if not any(key.mentions for key, _ in pairs):
        raise _lacking("coreference annotation")
    return score_documents(pairs)


def expletive(pairs: Pairs) -> Report:
    """F1 of the expletive class over every token *it*."""
    if not any(key.mentions or key.has_trees for key, _ in pairs):
        raise _lacking("mentions or `expl` relations")
    outcomes = []
    for key, response in pairs:
        found = {m.start for m in on_words_of(key, response).mentions if m.type == "expletive"}
        outcomes += [(gold, index in found) for index, gold in gold_expletives(key).items()]
    return _classification(outcomes, 'token "it"')


def discourse_new(pairs: Pairs) -> Report:
    """F1 of the new class over gold definite descriptions. One that is not found counts as new."""
    outcomes = []
    for key, response in pairs:
        response = on_words_of(key, response)
        comparison = Comparison(key, response, "head")
        old = {id(mention) for chain in response.entities().values() for mention in chain[1:]}
        outcomes += [
            (place == 0, id(comparison.in_response(mention)) not in old)
            for chain in key.entities().values()
            for place, mention in enumerate(chain)
            if is_definite_description(key, mention)
        ]
    return _classification(outcomes, "annotated definite description")


def _classification(outcomes: list[tuple[bool, bool]], unit: str) -> Report:
    if not outcomes:
        raise _lacking(unit)
    gold, found = (sum(side) for side in zip(*outcomes, strict=True))
    counts = Counts.of(sum(map(all, outcomes)), response=found, key=gold)
    accuracy = percent(fmean(a == b for a, b in outcomes))
    return counts.report() | {"accuracy": accuracy, "instances": len(outcomes), "positives": gold}


def split(pairs: Pairs) -> Report:
    """Lenient and strict scores, with a 95% bootstrap interval over documents for lenient F1."""
    counts = [Comparison(key, on_words_of(key, found), "head").split() for key, found in pairs]
    lenient, strict = (sum(side, Counts()) for side in zip(*counts, strict=True))
    if not strict.key:
        raise _lacking("split antecedent")
    report = split_report(lenient, strict)
    # A document that was resolved under several seeds is still drawn as one.
    by_document: dict[int, Counts] = {}
    for (key, _), (own, _) in zip(pairs, counts, strict=True):
        by_document[id(key)] = by_document.get(id(key), Counts()) + own
    rows = np.array([(c.right_in_key, c.response, c.key) for c in by_document.values()])
    right, found, wanted = (
        np.random.default_rng(0).choice(rows, (_RESAMPLES, len(rows))).sum(axis=1).T
    )
    low, high = np.percentile(2 * right / np.maximum(found + wanted, 1), [2.5, 97.5]).tolist()
    report["anaphors"] = report["anaphors"] * len(by_document) // len(pairs)
    return report | {"interval": [percent(low), percent(high)]}


TASKS: dict[str, Callable[[Pairs], Report]] = {
    "coreference": coreference,
    "expletive": expletive,
    "discourse-new": discourse_new,
    "split": split,
}
