"""Once a text is a transcript, a label's name does not matter."""

import pytest
from layouts import layout, turns

SHAPES = [
    "{name}: {words}\n",
    "{name}: {words}\n\n",
    "{name}:\n{words}\n\n",
    "**{name}:** {words}\n\n",
    "\x1b[32m{name}\x1b[0m: {words}\n",
    "[{name}] {words}\n",
    "[{name}]: {words}\n",
    "{name} - {words}\n",
    "[00:0{n}:15] {name}: {words}\n",
    "{name} (00:0{n}): {words}\n",
    "{name}  0:0{n}\n{words}\n\n",
    "{name}\n9:0{n} AM\n{words}\n",
    "[9:0{n} AM] {name}\n{words}\n",
    "{name} — Yesterday at 8:0{n} PM\n{words}\n",
    "{name}, [02.05.2023 09:0{n}]\n{words}\n\n",
    "5/2/23, 9:0{n} PM - {name}: {words}\n",
    "09:0{n}:12 From {name} to Everyone: {words}\n",
]
NAMES = [
    "Editor",
    "Friday",
    "Subject",
    "Crow",
    "kit_77",
    "Kit 🌻",
    "Kit Vik | Orbit Ltd",
    "Audience member",
    "Man in the hall",
    "Kit's iPad",
    "+47 555 0100",
    "李明",
    "Prof. Kit van der Vik, MD, PhD",
]


def transcript(shape, turns):
    return "".join(
        shape.format(name=name, words=words, n=n) for n, (name, words) in enumerate(turns)
    )


@pytest.mark.parametrize("shape", SHAPES)
def test_a_third_speaker_may_have_any_name(shape):
    for name in NAMES:
        turns = [("Ann", "I came."), ("Bo", "Why?"), (name, "Too late."), ("Ann", "I walked.")]
        assert layout(transcript(shape, turns)) == turns


@pytest.mark.parametrize("shape", SHAPES)
def test_the_other_of_two_speakers_may_have_any_name(shape):
    for name in NAMES:
        turns = [(name, "I rang."), ("Ann", "I came."), (name, "Why?"), ("Ann", "I was near.")]
        assert layout(transcript(shape, turns)) == turns


@pytest.mark.parametrize("shape", [SHAPES[0], SHAPES[13], SHAPES[14]])
@pytest.mark.parametrize("names", [("kit_77", "x0x0"), ("Author", "Editor"), ("A | B", "C | D")])
def test_no_name_need_be_usual(shape, names):
    turns = [(names[0], "I rang."), (names[1], "Did you?"), (names[0], "Twice.")]
    assert layout(transcript(shape, turns)) == turns


def test_a_copied_page_of_a_chatbot_has_two_speakers():
    turns = [("You", "Name a bird."), ("Helper", "The wren.")]
    assert layout(transcript("{name} said:\n{words}\n", turns)) == turns


def test_a_script_may_have_any_name():
    turns = [("ANN", "I came."), ("BO", "Why?"), ("COPS #1 & #2", "Stop."), ("ANN", "I will.")]
    assert layout(transcript("{name}\n{words}\n\n", turns)) == turns


@pytest.mark.parametrize(
    "rest",
    [
        "Note: I was late.",
        "Here is my point: buses fail.",
        "She said: wait.",
        "Reasons:\nrain and snow.",
        "Pros: cheap.\nCons: slow.",
        "1. Speed: poor.",
        "- Speed: poor.",
        "From: Kit\nTo: Ann\nSubject: Buses",
        "We stood for an hour at the stop and in the end there was just one\nanswer: walking.",
    ],
)
def test_a_turn_keeps_its_own_colons(rest):
    found = turns(f"Ann: I came.\nBo: So did I.\n{rest}\nAnn: I see.")
    assert found[1] == ("Bo", " ".join(f"So did I. {rest}".split()))


def test_a_message_that_ends_in_a_time_is_no_label():
    turns = [("Ann", "When?"), ("Bo", "see you at 9:30"), ("Ann", "I will come.")]
    assert layout(transcript("{name}  0:0{n}\n{words}\n\n", turns)) == turns


def test_the_fields_above_a_transcript_are_no_speakers():
    text = "Title: Why I walk\nAuthor: Kit Vik\nPlace: Oslo\n\nAnn: I came.\nBo: Why?"
    assert [speaker for speaker, _ in turns(text)] == ["", "Ann", "Bo"]


@pytest.mark.parametrize(
    "text",
    [
        "Prep time: 10 minutes\nCook time: 1 hour\nFor the sauce: I use cream.\nNote: I add salt.",
        "Note: I rang Ann.\nTo do: Should I ring Bo?\nNote: I rang him.",
        "From: Ann\nTo: Bo\nSubject: May I?\nI ask.\nFrom: Bo\nTo: Ann\nSubject: Yes\nI agree.",
        "Author: Ann Lee\nMy verdict: I liked it.\nAuthor: Bo Ray\nMy verdict: I did not.",
        "Title: Owls\nAuthor: Ann Lee\nEditor: Bo Ray\nPublisher: Orbit",
        'Ann said:\n"I came."\nBo said:\n"I know."\nAnn said:\n"I see."',
        "He said: I came.\nShe said: I know.\nHe said: I see.",
    ],
)
def test_prose_with_labels_is_no_transcript(text):
    assert turns(text) == [("", " ".join(text.split()))]
