"""The shipped models stay above the accuracy that the project promises, on GUM with own trees."""

import antecede


def test_coreference(shared):
    assert antecede.evaluate(shared / "corpora/gum/test")["conll"] >= 59


def test_expletive(shared):
    paths = [shared / "corpora/gum/dev", shared / "corpora/gum/test"]
    assert antecede.evaluate(paths, task="expletive")["f1"] >= 62


def test_discourse_new(shared):
    assert antecede.evaluate(shared / "corpora/gum/test", task="discourse-new")["f1"] >= 86.5


def test_split_antecedents(shared):
    report = antecede.evaluate(
        shared / "corpora/gum", task="split", setting="gold-anaphors", folds=5
    )
    assert report["anaphors"] == 164
    assert report["lenient"]["f1"] >= 51
