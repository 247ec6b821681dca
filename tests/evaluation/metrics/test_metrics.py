"""The metrics against their definitions, written out the slow way."""

from itertools import combinations, permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from antecede.evaluation.metrics.coreference import METRICS, Entity, compare


@st.composite
def partitions(draw):
    homes = draw(st.dictionaries(st.integers(0, 9), st.integers(0, 3), min_size=1))
    return [frozenset(m for m in homes if homes[m] == home) for home in set(homes.values())]


def scores(key, response):
    return compare([*map(Entity, key)], [*map(Entity, response)])


def links(chains):
    return {pair for chain in chains for pair in combinations(sorted(chain), 2)}


def non_links(chains):
    return links([frozenset().union(*chains)]) - links(chains)


def best_alignment(key, response, similarity):
    padded = response + [frozenset()] * (len(key) - len(response))
    return max(sum(map(similarity, key, order)) for order in permutations(padded, len(key)))


def test_the_worked_example_of_pradhan_et_al_2014():
    found = scores([*map(frozenset, ["abc", "defg"])], [*map(frozenset, ["ab", "cd", "fghi"])])
    assert (found["muc"].recall, found["muc"].precision) == (2 / 5, 2 / 5)
    assert (found["bcub"].recall, found["bcub"].precision) == pytest.approx((35 / 84, 1 / 2))
    assert (found["ceafm"].recall, found["ceafm"].precision) == (4 / 7, 4 / 8)
    assert (found["ceafe"].recall, found["ceafe"].precision) == pytest.approx((1.3 / 2, 1.3 / 3))


@given(partitions(), partitions())
def test_each_recall_is_its_definition(key, response):
    def pieces(chain):
        return sum(bool(chain & r) for r in response) + len(chain - frozenset().union(*response))

    def resolved(chain):
        if len(chain) == 1:
            return chain in response
        return len(links([chain]) & links(response)) / len(links([chain]))

    expected = {
        "muc": sum(len(k) - pieces(k) for k in key),
        "bcub": sum(len(k & r) / len(k) for k in key for r in response for _ in k & r),
        "ceafm": best_alignment(key, response, lambda k, r: len(k & r)),
        "ceafe": best_alignment(key, response, lambda k, r: 2 * len(k & r) / (len(k) + len(r))),
        "lea": sum(len(k) * resolved(k) for k in key),
        "blanc_links": len(links(key) & links(response)),
        "blanc_non_links": len(non_links(key) & non_links(response)),
    }
    found = {name: counts.right_in_key for name, counts in scores(key, response).items()}
    assert found == pytest.approx(expected)


@given(partitions(), partitions())
def test_precision_is_the_recall_of_the_other_side(key, response):
    forward, backward = scores(key, response), scores(response, key)
    for metric in METRICS:
        assert forward[metric.__name__].precision == pytest.approx(backward[metric.__name__].recall)
        assert 0 <= forward[metric.__name__].f1 <= 1 + 1e-9


def test_a_half_right_set_of_members_earns_part_of_a_link():
    a, b, c = (frozenset(letter) for letter in "abc")

    def muc(members):
        singles = [*map(Entity, (a, b, c))]
        key = [*singles, Entity(frozenset("x"), frozenset([a, b]))]
        return compare(key, [*singles, Entity(frozenset("x"), frozenset(members))])["muc"].f1

    assert [muc([a, b]), muc([a, c]), muc([])] == [1, 0.5, 0]
