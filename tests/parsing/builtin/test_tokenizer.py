import pytest
from hypothesis import given
from hypothesis import strategies as st

from antecede.parsing.builtin.tokenizer import tokenize


def tokens(text):
    return [text[start:end] for start, end in tokenize(text)[0]]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("I can't, won't and cannot.", "I ca n't , wo n't and can not ."),
        ("im sure they dont mind", "i m sure they do nt mind"),
        ("O'Neil's dogs' bowls", "O'Neil 's dogs ' bowls"),
        ("a well-known e-mail", "a well - known e-mail"),
        ("$3.50 for 1,200kg at 5pm", "$ 3.50 for 1,200 kg at 5 pm"),
        ("Mr.Holm left the U.S. in Jan.", "Mr. Holm left the U.S. in Jan."),
        ("It broke.We left,sadly.why?", "It broke . We left , sadly . why ?"),
        ("a lamp.it broke", "a lamp . it broke"),
        ("it fell.nobody came.loved it", "it fell . nobody came . loved it"),
        ("in 2020.it shut.he left", "in 2020 . it shut . he left"),
        ("corriere.it, libfoo.so and shop.co.in", "corriere.it , libfoo.so and shop.co.in"),
        ("ASP.NET, NOTES.TXT, Node.js and ann.lee", "ASP.NET , NOTES.TXT , Node.js and ann.lee"),
        ("see www.shop.it or me.you@shop.it", "see www.shop.it or me.you@shop.it"),
        ("v2.1 and 3.4.5", "v2.1 and 3.4.5"),
        ("in 2021.It rained", "in 2021 . It rained"),
        ("Ida B. Holm takes vitamin C. It helps", "Ida B. Holm takes vitamin C . It helps"),
        ("No. 5? No. Never.", "No. 5 ? No . Never ."),
        ("See notes.txt or www.example.org/a?b=1.", "See notes.txt or www.example.org/a?b=1 ."),
        ("Ask ida@example.org, AT&T or @ida :)", "Ask ida@example.org , AT&T or @ida :)"),
        ('She said--"no"...', 'She said -- " no " ...'),
    ],
)
def test_text_is_cut_as_in_the_treebanks(text, expected):
    assert tokens(text) == expected.split()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("won.[12] She", ["[12]"]),
        ("won[a][3-5]", ["[a]", "[3-5]"]),
        ("won.[citation needed]", ["[citation", "needed]"]),
        ("won 😀", ["😀"]),
        ("[T]he cat [who sat] walk[s]on [1999]", []),
    ],
)
def test_citation_marks_and_emoji_are_silent_but_other_brackets_are_not(text, expected):
    offsets, silent = tokenize(text)
    assert [text[start:end] for start, end in offsets if start in silent] == expected


@given(st.lists(st.sampled_from([*"aB1.,'-_[] \n@:)😀é", "n't", "St", "www.", "[1]", "It"])))
def test_the_tokens_are_the_text_without_its_spaces(pieces):
    assert "".join(tokens(text := "".join(pieces))) == "".join(text.split())
