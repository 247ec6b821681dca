"""Trees that the words alone settle."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from antecede.corpus.words import ROOT, Word, Words
from antecede.parsing.repairs import repaired


def words_of(rows):
    """From a form, a tag, a relation and a head each. A mark touches the word that it encloses."""
    start, words = 0, []
    for form, upos, relation, head in rows:
        start -= form in (")", "”")
        words.append(Word(form, "_", upos, "_", "_", relation, head, start, start + len(form)))
        start += len(form) + (form not in ("(", "“"))
    return Words.of(words)


@pytest.mark.parametrize(("between", "relation", "head"), [(",", "punct", 0), ("or", "cc", 2)])
def test_a_list_is_flat_unless_it_has_two_conjunctions(between, relation, head):
    rows = [
        ("Ann", "PROPN", "root", ROOT),
        (between, "X", relation, 2),
        ("Bo", "PROPN", "conj", 0),
        ("and", "CCONJ", "cc", 4),
        ("Cy", "PROPN", "conj", 2),
    ]
    assert repaired(words_of(rows)).head[4] == head


@pytest.mark.parametrize(
    ("inside", "heads"), [("Pip", [ROOT, 0, 0, 0, 0]), ("PIP", [4, 2, 0, 2, ROOT])]
)
def test_a_nickname_is_part_of_the_name_but_an_acronym_is_not(inside, heads):
    rows = [
        ("Ida", "PROPN", "compound", 4),
        ("(", "PUNCT", "punct", 2),
        (inside, "PROPN", "appos", 0),
        (")", "PUNCT", "punct", 2),
        ("Holm", "PROPN", "root", ROOT),
    ]
    assert repaired(words_of(rows)).head.tolist() == heads


@given(st.data())
def test_any_tree_stays_a_tree(data):
    forms = "Al Ida ( Pip ) Holm “ Bo ” Vik and Mr and Mrs Cy".split()
    order, heads = data.draw(st.permutations(range(len(forms)))), [ROOT] * len(forms)
    for place, word in enumerate(order[1:], 1):
        heads[word] = data.draw(st.sampled_from(order[:place]))
    relations = st.sampled_from(["flat", "conj", "cc", "appos"])
    rows = [
        (
            form,
            "PROPN" if form.istitle() else "X",
            data.draw(relations) if head >= 0 else "root",
            head,
        )
        for form, head in zip(forms, heads, strict=True)
    ]
    heads = repaired(words_of(rows)).head.tolist()
    above = heads
    for _ in forms:
        above = [ROOT if word == ROOT else heads[word] for word in above]
    assert (heads.count(ROOT), set(above)) == (1, {ROOT})


@pytest.mark.parametrize("relation", ["appos", "flat"])
@pytest.mark.parametrize(("near", "head"), [("Acme", 0), ("Tom", 2)])
def test_a_name_in_apposition_is_a_persons(near, relation, head):
    rows = [
        ("boss", "NOUN", "root", ROOT),
        ("of", "ADP", "case", 2),
        (near, "PROPN", "nmod", 0),
        (",", "PUNCT", "punct", 4),
        ("Susan", "PROPN", relation, 2),
        ("Holm", "PROPN", "flat", 4),
    ]
    assert repaired(words_of(rows)).head[4] == head
