import pytest

from antecede.corpus.running_text import read_running_text
from antecede.features.count_building import build_counts
from antecede.features.counts import GAP, NAME, CountTable, stem


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    folder = tmp_path_factory.mktemp("counts")
    text = "It works for Ann. " * 7 + "They work for Bo. " * 3 + "She works for Cy. "
    (folder / "a.txt").write_text(text + "The sun set. " * 3 + "A sun set. Some sun set.")
    build_counts(read_running_text([folder / "a.txt"]), folder)
    return CountTable(folder)


def test_fillers_are_counted_across_agreement_and_names(table):
    counts = table.fillers([GAP, stem("works"), "for", NAME])
    assert counts == pytest.approx((7, 3, 1, 0, 11), rel=0.05)


def test_articles_are_counted(table):
    assert table.articles(("sun", "set")) == pytest.approx((3, 1, 5), rel=0.05)


def test_an_unseen_pattern_has_no_counts(table):
    assert table.fillers([GAP, "sleep"]).any == table.articles(("moon",)).any == 0
