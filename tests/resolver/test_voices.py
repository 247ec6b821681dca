"""Quotations, their speakers, transcripts, and the cast."""

import csv
import io
import json

import pytest

import antecede
from antecede.api.resolver import load_model, with_trees
from antecede.corpus.formats.plain import from_text
from antecede.resolver.resolving import resolve_all

TALK = (
    "Susan found Robert in the yard.\n\n"
    "{0}Where is my spade?{1} asked Susan.\n\n"
    "{0}I haven't seen it,{1} said Robert, {0}but I'll look.{1}\n\n"
    "{0}I left it with you.{1}"
)


def quoted(result):
    return [result.text[own.start : own.end] for own in result.quotations]


@pytest.mark.parametrize("marks", ['""', "''", "“”", "‘’", "«»", "»«", "„“", "‚‘", "‹›", "””"])
def test_speakers_take_turns_in_any_marks(resolve, marks):
    result = resolve(TALK.format(*marks))
    assert [own.speaker.name for own in result.quotations] == ["Susan", "Robert", "Robert", "Susan"]
    assert [result.find("I", n).entity.name for n in range(3)] == ["Robert", "Robert", "Susan"]
    assert (result.find("you").entity.name, result.quotations[-1].addressee.name) == (
        "Robert",
        "Robert",
    )
    assert (result.find("my spade").speaker.name, result.find("the yard").speaker) == (
        "Susan",
        None,
    )


@pytest.mark.parametrize(
    "text",
    [
        "The boys' coats were in the girls' room.",
        "He calls the shed his 'studio', and it's cold.",
        'She sang "I Will Always Wait" twice.',
        "It's the '90s, and we love 'em.",
        'The board was 5" by 4" across.',
        'They called it "a disgrace" and left.',
    ],
)
def test_apostrophes_titles_and_scare_quotes_are_no_speech(resolve, text):
    assert quoted(resolve(text)) == []


def test_an_apostrophe_does_not_end_a_speech(resolve):
    speech = "'The boys' coats are wet, and I can't dry 'em,'"
    assert quoted(resolve(f"{speech} said Susan.")) == [speech]


def test_a_dash_may_touch_the_marks(resolve):
    assert quoted(resolve('"Well--" he said--"I am going."')) == ['"Well--"', '"I am going."']


@pytest.mark.parametrize("marks", ["„“", "»«"])
def test_a_comma_may_follow_the_closing_mark(resolve, marks):
    speech = "{}I am late{}".format(*marks)
    assert quoted(resolve(f"Susan met Tom. {speech}, he said.")) == [speech]


@pytest.mark.parametrize("between", ["\n", "\r", "\n\n"])
@pytest.mark.parametrize("dash", ["—", "— ", "– ", "- ", "--", "―"])
def test_a_dash_sets_off_speech(resolve, dash, between):
    lines = ["Where is my spade? asked Susan.", "I lost it, said Robert.", "I lent it to you."]
    result = resolve("I met Susan and Robert.\n\n" + between.join(dash + own for own in lines))
    assert [own.speaker.name for own in result.quotations] == ["Susan", "Robert", "Susan"]
    assert [result.find("I", n).entity.name for n in range(3)] == ["I", "Robert", "Susan"]


@pytest.mark.parametrize(
    ("line", "speeches"),
    [
        ("—I am late, he said. I overslept.", ["—I am late,", "I overslept."]),
        ("—I am late —he said—. I overslept.", ["—I am late", "I overslept."]),
        ("—Well, he said quietly, I am late.", ["—Well,", "I am late."]),
        ("—I am late, he said, turning to me.", ["—I am late,"]),
        ('—I hate the "studio", said Tom.', ['—I hate the "studio",']),
    ],
)
def test_the_tag_is_no_part_of_a_dashed_speech(resolve, line, speeches):
    assert quoted(resolve(f"Susan met Tom.\n\n{line}")) == speeches


@pytest.mark.parametrize(
    "text",
    [
        "I did this today:\n\n— I fixed the tap.\n— I called Tom.",
        "Notes:\n- I will ship it on Monday, said Tom.\n- I fixed the tap.",
        "- Prices will rise, the minister said.\n- Trains are late.",
        "- Can I pay by card?\n- Yes, you can.",
        "I like this.\n\n—Mark Twain",
        "Go to Home » Settings › Privacy, and I will help you.",
    ],
)
def test_a_list_or_a_motto_is_no_speech(resolve, text):
    assert quoted(resolve(text)) == []


def test_a_nested_speech_has_its_own_speaker(resolve):
    result = resolve("\"I met Robert. 'I am lost,' he said,\" Susan told us.")
    assert [own.speaker.name for own in result.quotations] == ["Susan", "Robert"]
    assert [result.find("I", n).entity.name for n in range(2)] == ["Susan", "Robert"]


def test_a_speech_may_run_over_paragraphs(resolve):
    result = resolve('Robert sat down.\n\nSusan said, "I went to sea.\n\n"Then I came home."')
    assert [own.speaker.name for own in result.quotations] == ["Susan", "Susan"]


def test_the_narrator_is_not_the_speaker(resolve):
    result = resolve('I met Robert. "I am late," he said.')
    assert (result.find("I").entity.name, result.find("I", 1).entity.name) == ("I", "Robert")


CHAT = "Priya: I booked the hall.\nCallum: The cake is late.\nPriya: I know. I have the receipt."


def test_a_transcripts_speaker_is_an_entity_even_if_never_mentioned(resolve):
    result = resolve(CHAT)
    callum = result.find("The cake").speaker
    assert (result.find("I").entity.name, result.find("I").speaker.name) == ("Priya", "Priya")
    assert (callum.name, callum.mentions, result.entities[-1] is callum) == ("Callum", [], True)


def test_someone_whom_a_speaker_quotes_is_not_that_speaker(resolve):
    result = resolve(f'{CHAT} Tom said, "I will bring it."')
    assert (result.find("I").entity.name, result.find("I", -1).entity.name) == ("Priya", "Tom")


def test_speeches_of_several_documents_go_through_in_one_batch():
    texts = ['The sea was calm, and the boat was ready. "Go home," said Tom.', '"No," said Mary.']
    documents = [with_trees(from_text(text, "a"), "builtin") for text in texts]
    assert [len(own.quotations) for own in resolve_all(load_model(None), documents)] == [1, 1]


@pytest.mark.parametrize("text", [CHAT, TALK.format(*'""')])
def test_a_stored_result_keeps_its_voices(resolve, run, tmp_path, text):
    (path := tmp_path / "a.json").write_text(written := resolve(text).to("json"))
    (copy,) = antecede.read(path)
    assert (copy.to("json"), copy.to("cast")) == (written, resolve(text).to("cast"))
    converted = json.loads(run("convert", path, "--to", "json").stdout)
    assert {key: converted[key] for key in json.loads(written)} == json.loads(written)
    assert copy.resolved_text(speakers=True) == resolve(text).resolved_text(speakers=True)


@pytest.mark.parametrize(
    ("said", "rewritten"),
    [
        ("I am late, and my bus has gone.", "Ann is late, and Ann's bus has gone."),
        ("I don't know. I've lost it all.", "Ann doesn't know. Ann has lost it all."),
        ("I watch films and try to sleep.", "Ann watches films and tries to sleep."),
        ("Tom and I like tea.", "Tom and Ann like tea."),
        ("Are you sure?", "Is Bo sure?"),
    ],
)
def test_first_and_second_persons_can_be_replaced(resolve, said, rewritten):
    result = resolve(f"Bo: I came.\nAnn: {said}\nBo: Yes.")
    assert result.resolved_text(0.3, speakers=True).splitlines()[1] == f"Ann: {rewritten}"
    assert result.resolved_text(0.3).splitlines()[1] == f"Ann: {said}"


def test_the_cast_is_a_table_of_people(run, tmp_path):
    for name in ("=a", "b"):
        (tmp_path / f"{name}.txt").write_text(TALK.format(*'""'))
    rows = list(
        csv.DictReader(io.StringIO(run("resolve", "=a.txt", "b.txt", "--to", "cast").stdout))
    )
    found = {(r["document"], r["name"], r["gender"], r["quotations"]) for r in rows}
    assert found == {
        (document, *person, "2")
        for document in ("'=a", "b")
        for person in (("Susan", "feminine"), ("Robert", "masculine"))
    }


def test_annotation_has_no_cast(run, story):
    done = run("convert", story, "--to", "cast")
    assert (done.returncode, "resolve --to cast" in done.stderr) == (1, True)


def test_a_character_returns_after_many_chapters(resolve):
    filler = "The rain fell on the hills. A cart went by.\n\n" * 300
    result = resolve(f"Mrs. Dell said goodbye to Mr. Dell.\n\n{filler}Mrs. Dell came back.")
    assert result.find("Mrs. Dell", 1).entity is result.find("Mrs. Dell").entity
    assert len(result.find("Mr. Dell").entity.mentions) == 1
