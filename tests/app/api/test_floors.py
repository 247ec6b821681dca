"""The shipped models keep their accuracy on GUM dev. Test is for reporting only."""

import pytest

import antecede


@pytest.mark.parametrize(
    ("task", "floors"),
    [
        ("coreference", {"conll": 67}),
        ("expletive", {"f1": 76}),
        ("discourse-new", {"f1": 86}),
        ("rewrite", {"precision": 90, "coverage": 35}),
    ],
)
def test_accuracy(shared, task, floors):
    report = antecede.evaluate(shared / "corpora/gum/dev", task=task)
    assert {name: report[name] for name in floors if report[name] < floors[name]} == {}
