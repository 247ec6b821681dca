import re

import pytest
import toy_corpus

from antecede.api.train import fit_model
from antecede.corpus.reading import read_string
from antecede.resolver.resolving import resolve
from antecede.resolver.training.data.labels import Example


def example(number):
    """In some documents, the annotation says that *it* is not the thing just bought."""
    text = toy_corpus.document(number)
    if number % 5 < 2:
        text = re.sub(r"(\tIt\t.*Entity=\()e", r"\1x", text)
    gold = next(read_string(text, "toy"))
    return Example.of(gold, gold)


@pytest.mark.slow
@pytest.mark.usefixtures("few_trees")
def test_training_learns_which_replacements_to_trust(knowledge):
    model = fit_model([example(n) for n in range(48)], [], knowledge, seed=0, data=[])
    found = resolve(model, example(100).parsed)
    scores = {"It": [], "He": [], "She": []}
    for proposal in found.proposals.items:
        if (word := found.text[proposal.start : proposal.end]) in scores:
            scores[word] += [name.score for name in proposal.names if name.parts]
    assert model.replacement.forest
    assert max(scores["It"]) < model.thresholds.replacement < min(scores["He"] + scores["She"])
