"""Only the spoken words of captions are read, each under its speaker."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from layouts import layout, prose

from antecede import InputError
from antecede.corpus.formats import captions

TIMES = "00:00:01.000 --> 00:00:02.000"


def cues(*texts, head="WEBVTT\n\n"):
    return head + "".join(f"{n}\n{TIMES}\n{text}\n\n" for n, text in enumerate(texts, 1))


@pytest.mark.parametrize("end", ["\n", "\r\n"])
@pytest.mark.parametrize("head", ["WEBVTT\n\n", ""])
@pytest.mark.parametrize(
    "texts",
    [
        ["<ruby>Ann<rt>an</rt></ruby> left."],
        ["<ruby>Ann<rp>(</rp><rt>an</ruby> left."],
        ["{i}Ann{/i} {y:b}left.{\\an8}"],
        ["[she shuts\nit] Ann left."],
        ["[she shuts", "it] Ann left."],
        ["Ann (SHE SHUTS\nIT) left."],
        ["(she shuts it)\nAnn left. (It bangs)"],
        ["Ann", "", "left."],
        [" \nAnn", "Ann\n ", "Ann\nleft.<00:00:01.500><c></c>"],
    ],
)
def test_only_spoken_words_are_read(texts, head, end):
    assert prose(cues(*texts, head=head).replace("\n", end), captions) == ["Ann left."]


def test_an_aside_within_a_sentence_is_spoken():
    assert prose(cues("Ann (my aunt) left <3 days ago>"), captions) == [
        "Ann (my aunt) left <3 days ago>"
    ]


@pytest.mark.parametrize(
    ("texts", "speakers"),
    [
        (["<v Al O&#39;Shea>I came.", "<v.a.b Al &amp; Bo>We came."], ["Al O'Shea", "Al & Bo"]),
        (["<v Ann>I came.</v>", "I saw her."], ["Ann", ""]),
        (["<v Ann>I came.</v> I saw her."], ["Ann", ""]),
        (["<v Ann>I came.", "I sat."], ["Ann"]),
        (["<v Ann>I came</v>", "<v Ann>and sat.</v>"], ["Ann"]),
        (
            ["{i}- I came.{/i}\n<font size=1>- I too. >> And I."],
            [f"Unnamed {n}" for n in (1, 2, 3)],
        ),
    ],
)
def test_words_are_under_their_speaker(texts, speakers):
    assert [speaker for speaker, _ in layout(cues(*texts), captions)] == speakers


@pytest.mark.parametrize("head", ["WEBVTT\n\n", "WEBVTT\n", ""])
@pytest.mark.parametrize("place", [0, 1, 2])
@pytest.mark.parametrize(
    "times",
    [
        "00:xx --> 00:03",
        "xx:00:01.000 --> 00:00:02.000",
        "00:00:01.000 -->",
        "00:00:01.000 -> 00:00:02.000",
        "00:00:01,000 00:00:02,000",
    ],
)
def test_a_bad_time_is_an_error_on_its_line(times, place, head):
    lines = cues("One.", "Two.", "Three.", head=head).split("\n")
    number = [n for n, line in enumerate(lines) if line == TIMES][place]
    lines[number] = times
    with pytest.raises(InputError, match=f"a:{number + 1}: these captions"):
        captions.from_text("\n".join(lines), "a")


def test_words_without_times_are_an_error_and_not_dropped():
    with pytest.raises(InputError, match="a:7: these captions"):
        captions.from_text(cues("One.\n\nTwo.", "Three."), "a")


_PIECES = ["cat ", "<i>", "</i>", "{b}", "[it] ", "<v Ann>", "</v>", "\ndog ", "&amp; ", "♪"]


@given(st.lists(st.lists(st.sampled_from(_PIECES)).map("".join).map(str.lstrip), max_size=4))
def test_no_spoken_word_is_lost_or_moved(texts):
    for text in (cues(*texts), cues(*texts, head="").replace("\n", "\r\n")):
        read, visible = " ".join(prose(text, captions)), captions.from_text(text, "a").visible
        assert [read.count(w) for w in ("cat", "dog", "it")] == [
            *map(text.count, ("cat", "dog")),
            0,
        ]
        for place in (n for n, letter in enumerate(visible.text) if letter.isalpha()):
            assert text[slice(*visible.origin(place, place + 1))] == visible.text[place]


def test_the_i_after_a_voice_has_ended_is_someone_else(resolver):
    cues = ["<v Ida>I lost a glove.</v>", "I am the guide."]
    text = "WEBVTT\n\n" + "".join(f"00:01.000 --> 00:02.000\n{cue}\n\n" for cue in cues)
    first, second = (own.entity for own in resolver.resolve(text).mentions if own.text == "I")
    assert (first.name, second.id == first.id) == ("Ida", False)
