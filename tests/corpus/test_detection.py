"""Prose that looks a little like another format is still prose."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from antecede.corpus.detection import detect

ROW = "1 Go go VERB VB _ 0 root _ _\n"


@pytest.mark.parametrize("source", ["a.txt", "stdin"])
@pytest.mark.parametrize(
    "text",
    [
        "1 Mo lost _ hat.\n2 Di found it.\n",
        "1\tMo lost _ hat.\n",
        "1\t_\tlost his hat.\n2\t_\tfound it.\n",
        "1 Mo said that he lost _ hat on the way home.\n",
        "1 cat _\n2 dog _\n3 hen _\n",
        "1 Emma (1815)\n2 Persuasion (1817)\n3 Sanditon (1817)\n",
        "Leeds 2 0 Hull at home in 1999\n",
        "Leeds 2 0 Hull (1999)\nHull 1 0 York (2001)\n",
        "# begin document review on Monday\n\nMo leads it.\n",
        "# newdoc is our template\n\nMo wrote it.\n",
        "From: Mo\nTo: Di\nSubject: hats\n\nI lost mine.\n",
    ],
)
def test_lists_exercises_and_memos_are_prose(text, source):
    assert detect(text, source) == "text"


@pytest.mark.parametrize(
    ("text", "format"),
    [
        (ROW, "conllu"),
        (ROW.replace(" ", "\t"), "conllu"),
        ("# sent_id = 1\n1\tGo\n", "conllu"),
        ("tale 0 0 Mo NNP (1)\ntale 0 1 left VBD -\n", "conll-2012"),
        ("1\tMo\t(1)\n2\tleft\t_\n1\tOh\t_\n", "conll-2012"),
        ("From: Mo <mo@example.org>\nMIME-Version: 1.0\n\nHi.\n", "email"),
    ],
)
def test_columns_and_mail_are_told_under_any_name(text, format):
    assert detect(text, "a.txt") == format


@given(st.lists(st.lists(st.sampled_from(["Mo", "lost", "_", "hat", "-"]), min_size=1, max_size=9)))
def test_numbered_sentences_with_blanks_are_prose(sentences):
    text = "".join(f"{n} {' '.join(words)}.\n" for n, words in enumerate(sentences, 1))
    assert detect(text, "a.txt") == "text"
