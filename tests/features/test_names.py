from hypothesis import given
from hypothesis import strategies as st

from antecede.features import names
from antecede.features.names import Name, fuller_names, is_short_for

WORDS = st.lists(st.sampled_from("a an ann anna b bo vik".split()), min_size=1, max_size=3)
NAMES = st.builds(Name, WORDS.map(tuple), st.sampled_from(["", "mr"]), st.just(""))


@given(st.sets(NAMES, max_size=12))
def test_the_index_finds_what_comparing_every_pair_does(given):
    assert dict(fuller_names(given)) == {
        name: {own for own in given if name.words[-1] in own.words and is_short_for(name, own)}
        for name in given
    }


def test_people_who_share_only_a_surname_are_not_compared(monkeypatch):
    compared = []
    monkeypatch.setattr(names, "is_short_for", lambda *pair: compared.append(pair))
    dict(fuller_names({Name((f"ada{number:03}", "vik"), "", "") for number in range(500)}))
    assert len(compared) == 500
