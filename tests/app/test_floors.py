"""The shipped models keep their accuracy, on GUM with own trees."""

import antecede


def test_coreference(shared):
    assert antecede.evaluate(shared / "corpora/gum/test")["conll"] >= 66


def test_expletive(shared):
    paths = [shared / "corpora/gum/dev", shared / "corpora/gum/test"]
    assert antecede.evaluate(paths, task="expletive")["f1"] >= 72


def test_discourse_new(shared):
    assert antecede.evaluate(shared / "corpora/gum/test", task="discourse-new")["f1"] >= 89
