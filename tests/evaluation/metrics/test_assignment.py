from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from antecede.corpus.builder import from_sentences
from antecede.corpus.document import Markable
from antecede.evaluation.metrics import assignment
from antecede.evaluation.metrics.assignment import dense_pairs, sparse_pairs
from antecede.evaluation.metrics.scoring import score_documents

WEIGHTS = st.sampled_from([1 / 3, 1 / 2, 2 / 3, 1]) | st.floats(0.01, 50)


@given(st.integers(1, 9), st.integers(1, 9), st.data())
def test_the_sparse_solver_finds_as_good_a_pairing_as_scipy(height, width, data):
    places = st.tuples(st.integers(0, height - 1), st.integers(0, width - 1))
    cells = data.draw(st.dictionaries(places, WEIGHTS, min_size=1))
    pairs = sparse_pairs(cells, height, width)
    assert len(pairs) == len({row for row, _ in pairs}) == len({column for _, column in pairs})
    best = sum(cells[pair] for pair in dense_pairs(cells, height, width))
    assert sum(cells[pair] for pair in pairs) == pytest.approx(best)


def overlapping(size):
    """Each mention and each entity of the response overlaps two of the key."""
    words = from_sentences([["word"] * 10] * (size // 10 + 1), None, "run")
    key = [Markable(((n, n + 4),), str(n // 2), n + 1) for n in range(size)]
    response = [Markable(((n + 1, n + 3),), str((n + 1) // 2), n + 1) for n in range(size)]
    return [(replace(words, mentions=key), replace(words, mentions=response))]


@pytest.mark.parametrize("match", ["head", "partial"])
def test_both_solvers_give_a_run_of_overlaps_the_same_scores(monkeypatch, match):
    dense = score_documents(overlapping(200), match=match)
    monkeypatch.setattr(assignment, "_LARGEST_DENSE", 0)
    assert score_documents(overlapping(200), match=match) == dense


def test_the_steps_of_a_long_run_grow_with_its_length(monkeypatch):
    steps, push = [], assignment.heappush
    monkeypatch.setattr(assignment, "heappush", lambda *given: steps.append(push(*given)))
    score_documents(overlapping(6_000), match="partial")
    assert 6_000 < len(steps) < 50 * 6_000
