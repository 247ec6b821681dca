"""A line end that the writer meant ends a paragraph, and one that wraps a sentence does not."""

import textwrap

import pytest
from layouts import layout, prose

from antecede.corpus.formats import html, markdown, plain

STORY = (
    "The ferry that Ida Holm took to Bergen on Monday was called The Northern Star. It carried "
    "Captain Berg, Dr. Lund and two hundred sheep, which Bo Ek had sold to Fjord Farms Ltd in "
    'May. "Will They Float?" asked The Times. Nobody in Oslo knew what Ida Holm thought of it'
)


@pytest.mark.parametrize("end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    "lines",
    [
        ["Ida Holm", "Ida Holm is a violin maker. She lives in Oslo."],
        ["Youth", "Ida grew up on a farm.", "Work", "Holm joined a bank in 1990."],
        ["Storm closes harbour", "It rained for days."],
        ["Hi Bo,", "Ida rang about the bill. She wants it paid.", "Best wishes,", "Eva Lund"],
        ["Hi Bo", "Ida rang about the bill.", "Regards", "Eva Lund", "Office Manager"],
        ["Ida lost her gloves", "Bo found them", "Ida thanked him"],
        ["did you see bo", "no he is ill", "ida will visit him"],
        ["Agenda", "1. Greet Ida", "2. Pay her"],
        ["Hi Bo", "Ida rang about the bill. She wants it paid", "Thanks,", "Eva"],
    ],
)
def test_a_title_a_greeting_or_a_message_needs_no_stop(lines, end):
    assert prose(end.join(lines), plain) == lines


def test_a_title_is_a_heading_and_a_greeting_is_none():
    body = "The ferry leaves at noon from the old pier."
    assert layout(f"Timetable\n{body}") == [("#", "Timetable"), ("", body)]
    assert layout(f"Hi Bo\n{body}") == [("", "Hi Bo"), ("", body)]


@pytest.mark.parametrize("width", range(30, 100, 3))
def test_wrapped_text_is_one_paragraph_at_any_width(width):
    assert prose(textwrap.fill(STORY, width), plain) == [STORY]


@pytest.mark.parametrize(
    "text",
    [
        "Ida met\nthe vet",
        "We sent it to\nIda Holm, who lives in the old house by the river.",
        "Ida left.\nBo came.",
        "so today we look at the\nways in which a\nplant makes sugar",
        '"Come in\nThe door is open," said Ida.',
    ],
)
def test_a_sentence_that_goes_on_is_not_cut(text):
    assert len(layout(text)) == 1


def test_markup_has_such_lines_too_and_an_address_takes_up_room():
    lines = ["Ida Holm", "Holm is a violin maker from Oslo."]
    assert prose("<p><b>{}</b><br>{}".format(*lines), html) == lines
    assert prose("**{}**\n{}".format(*lines), markdown) == lines
    linked = f"Ask [the maker](https://example.org/{'a' * 40}) near\nOslo, who sells them all year."
    assert len(layout(linked, markdown)) == 1


def test_markdown_may_end_in_a_backslash():
    assert prose("Look in C:\\", markdown) == ["Look in C:\\"]
