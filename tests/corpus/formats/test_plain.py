import warnings

import pytest

from antecede import InputError, InputWarning
from antecede.corpus import limits
from antecede.corpus.formats.plain import from_text, warn_unless_english


def layout(text):
    return [(text[p.start : p.end], p.heading, p.speaker) for p in from_text(text, "a").paragraphs]


def test_a_blank_line_ends_a_paragraph_and_a_wrapped_line_does_not():
    assert layout("One\r\ntwo.\r\n \r\nThree.") == [
        ("One\r\ntwo.", False, ""),
        ("Three.", False, ""),
    ]


def test_each_line_is_a_paragraph_where_lines_are_too_long_to_be_wrapped():
    assert len(layout("Title\n" + "Word " * 60 + "\nEnd.")) == 3


def test_one_long_line_does_not_break_up_a_wrapped_text():
    assert len(layout("We met\nAnn there.\n" * 20 + "x" * 250)) == 1


@pytest.mark.parametrize(("one", "two"), [("1.", "2."), ("1)", "2)"), ("-", "-"), ("  –", "  –")])
def test_each_item_of_a_list_is_a_paragraph(one, two):
    parts = ["To do:", f"{one} Ring Ann\n   at home", f"{two} Pay her"]
    assert [text for text, *_ in layout("\n".join(parts))] == parts


@pytest.mark.parametrize("text", ["It is on page\n12. Ann saw it.", "Ann left\n- or ran - at six."])
def test_a_wrapped_line_that_begins_like_an_item_is_none(text):
    assert layout(text) == [(text, False, "")]


@pytest.mark.parametrize("title", ["# Notes\n", "## Notes\n\n", "Notes\n=====\n"])
def test_a_markdown_title_is_a_heading(title):
    assert layout(title + "It rained.") == [("Notes", True, ""), ("It rained.", False, "")]


def test_speaker_labels_are_layout_and_not_text():
    assert layout("ANN: I came\nlate.\nDR LEE: You did.") == [
        ("I came\nlate.", False, "ANN"),
        ("You did.", False, "DR LEE"),
    ]


@pytest.mark.parametrize("text", ["NOTE: it is late.", "Paris: a city.", "He said this: go."])
def test_a_colon_alone_makes_no_speaker(text):
    assert layout(text) == [(text, False, "")]


@pytest.mark.parametrize(
    "text",
    [
        "Der Tierarzt traf den Bauern am Morgen, und sie sprachen lange über das Wetter.",
        "Le chat dort sur le canapé.  Il rêve des souris dans la cuisine.",
        "El médico habló con la granjera por la mañana y luego volvieron juntos al pueblo.",
        "Il medico ha parlato con la contadina e poi sono tornati insieme in paese ieri.",
        "Врач встретил фермера.",
    ],
)
def test_another_language_gets_a_warning(text):
    with pytest.warns(InputWarning, match="does not look like English"):
        warn_unless_english(from_text(text, "a"))


@pytest.mark.parametrize(
    "text",
    [
        "Zoë left.",
        "",
        "The vet met a farmer. " * 9,
        "Quillfeather Foods Inc. bought a bakery in Leeds last spring. Sales doubled in a year.",
        "MAYOR OPENS NEW BRIDGE AFTER YEARS IN COURT, PROMISES LOWER TOLLS NEXT SUMMER",
        "<!doctype html><script>" + "var xq = zk; " * 500 + "</script><p>Ann left.",
    ],
    ids=range(6),
)
def test_english_gets_none(text):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        warn_unless_english(from_text(text, "a"))
    assert caught == []


def test_a_document_past_the_limit_is_refused():
    with pytest.raises(InputError, match="which is the limit"):
        from_text("a" * (limits.DOCUMENT_CHARACTERS + 1), "a")
