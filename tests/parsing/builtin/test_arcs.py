"""From the networks' scores to heads and lemmas."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from antecede.parsing.builtin.arcs import best_heads
from antecede.parsing.builtin.lemmas import Lemmatizer


@given(st.integers(1, 30), st.integers(0, 10_000))
def test_any_scores_give_one_tree(size, seed):
    heads = best_heads(np.random.default_rng(seed).normal(size=(size, size)).astype(np.float32))
    (root,) = [word for word, head in enumerate(heads) if word == head]
    reached = list(range(size))
    for _ in range(size):
        reached = [heads[word] for word in reached]
    assert set(reached) == {root}


def test_a_cycle_is_broken_where_that_costs_least():
    scores = np.array([[9, 0, 0], [1, 0, 5], [4, 5, 0]], np.float32)
    assert best_heads(scores) == [0, 2, 0]


@pytest.mark.parametrize(
    ("form", "tag", "lemma"),
    [
        ("Went", "VBD", "go"),
        ("jumped", "VBD", "jump"),
        ("hoped", "VBD", "hope"),
        ("Leeds", "NNP", "Leeds"),
        ("Table", "NN", "table"),
    ],
)
def test_a_lemma_comes_from_the_table_or_from_an_ending(form, tag, lemma):
    seen = {"went": "go", "walked": "walk", "asked": "ask", "pulled": "pull", "raced": "race"}
    lemmatizer = Lemmatizer.fit((form, "VBD", lemma) for form, lemma in seen.items())
    assert lemmatizer.lemma(form, tag, known={"jump", "hope"}) == lemma
