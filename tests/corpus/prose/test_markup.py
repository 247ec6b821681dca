"""HTML, Markdown and captions."""

from html import unescape

import pytest
from contents import values
from hypothesis import given
from hypothesis import strategies as st
from layouts import layout, parse, prose

from antecede import InputError, read
from antecede.corpus.document import Markable
from antecede.corpus.formats import captions, html, markdown


@pytest.mark.parametrize(
    ("page", "paragraphs"),
    [
        ("<head><title>It</title><body><p>One<p>Two", ["One", "Two"]),
        ("<p>Ren&eacute;e&nbsp;&amp; <i>Em</i>ma&#39;s<br>AT&T", ["Renée & Emma's", "AT&T"]),
        ("A <!-- it --><script>'<p>it'</script><style>p {}</style>cat", ["A cat"]),
        ("<p hidden>it<p>One<div style='DISPLAY: none'><div>it</div>it</div>Two", ["One", "Two"]),
        ("<ul><li hidden><p>it<li>One<li>Two</ul>", ["One", "Two"]),
        ("<table><tr hidden><td>it<tr><td>One<td>Two</table>", ["One", "Two"]),
        ("Run <code>it<b>.go</b>()</code><pre>it</pre>now", ["Run `it.go()`", "now"]),
        ("<![odd]>a < b<svg><path/><text>it</text></svg> c</b></div>", ["a < b c"]),
        ("Rome<sup class=reference>[1]</sup> fell <a href='it", ["Rome fell"]),
        ("<b>" * 5_000 + "Deep", ["Deep"]),
    ],
    ids=range(10),
)
def test_only_the_visible_text_of_a_page_is_read(page, paragraphs):
    assert prose(page, html) == paragraphs


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("text", "paragraphs"),
    [
        ("---\ntitle: It\n---\nOne", ["One"]),
        ("+++\ntitle = 'It'\n+++\nOne", ["One"]),
        ("One\n\n```\nit\n```\n\n    it\n\n$$\nit\n$$\nTwo", ["One", "Two"]),
        ("> A **big\n> red** _cat_ ~~sat~~", ["A big red cat sat"]),
        (r"\*a\* snake_case_name 2 * 3 &amp; $5 or $6", ["*a* snake_case_name 2 * 3 & $5 or $6"]),
        ("[A cat](it 'it') [sat][it] ![it](it.png)\n\n[it]: /it", ["A cat sat"]),
        ("- [x] One\n  1. Two[^a]\n\n[^a]: Three", ["One", "Two", "Three"]),
        ("| a | b |\n|---|---|\n| `x\\|y` | a |", ["a", "b", "`x\\|y`", "a"]),
        ("A <b>c</b>at<!-- it --> <code>it</code> <span hidden>it</span>", ["A cat `it`"]),
        ("The <title> tag\n\n<div hidden>\n\nit\n\n</div>\n<p>One</p>", ["The tag", "One"]),
        ("!!! note\n    One\n\n> [!TIP]\n> Two", ["One", "Two"]),
    ],
)
def test_only_the_prose_of_markdown_is_read(text, paragraphs, end):
    assert prose(text.replace("\n", end), markdown) == paragraphs


def test_headings_and_speakers_are_found_in_markup():
    turns = [("#", "Talk"), ("Ann", "I came."), ("Bo", "Why?")]
    assert layout("<h1>Talk</h1><p><b>Ann:</b> I came.<br>Bo: Why?", html) == turns
    assert layout("Talk\n====\n- **Ann**: I came.\n- **Bo**: Why?", markdown) == turns


def test_markdown_that_is_nested_too_deeply_is_refused():
    with pytest.raises(InputError, match="a:3: lists and quotations are nested"):
        markdown.from_text("One\n\n" + ">" * 150 + " Two", "a")


_PIECES = "cat |dog |\n|\r\n|\n\n|<p>|</p>|<b>|</b>|<br>|&amp;|&#99;|<!--|-->|<code>|</code>|<|`|*|"
_PIECES += "**|[|](x)|> |- |# |\\|\t|```|<td>"


@pytest.mark.parametrize("format", [html, markdown])
@given(st.lists(st.sampled_from([*_PIECES.split("|"), "|", "|-|\n"]), max_size=25))
def test_words_are_in_order_and_their_offsets_index_the_file(format, pieces):
    text = "".join(pieces)
    words = parse(text, format).words
    edges = [edge for word in words for edge in (word.start, word.end)]
    assert edges == sorted(edges)
    for word in words:
        if word.form.isalpha():
            given = unescape(text[word.start : word.end])
            assert (given[0], given[-1]) == (word.form[0], word.form[-1])


def test_words_are_spaced_as_they_show():
    document = parse("<p>(<a href='x'>Ann</a>'s <b>old</b><br>cat</b>), too", html)
    assert document.text_of([(0, len(document.words))]) == "(Ann's old cat), too"


def test_code_and_addresses_are_one_word_each_and_no_mention():
    document = parse("`get it` reads https://example.org/it. It fails.", markdown)
    assert [(w.form, w.relation) for w in document.words if w.verbatim] == [
        ("`get it`", "nsubj"),
        ("https://example.org/it", "obj"),
    ]
    document.mentions = [Markable(((0, 1),), "1", 0, "new"), Markable(((4, 5),), "1", 4, "old")]
    assert values(document.without_verbatim_mentions().mentions) == values(
        [Markable(((4, 5),), "1", 4, "new")]
    )


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("The kit has a lexer. `scan()` reads a line. It returns a token.", None),
        ("The lexer calls `scan()` twice. It returns a token.", "The lexer"),
    ],
)
def test_code_keeps_it_from_a_wrong_antecedent(resolver, text, name):
    entity = next(resolver.resolve_documents([markdown.from_text(text, "a")])).find("It").entity
    assert [m.text for m in entity.mentions if m.text.endswith("lexer")] == [name] * bool(name)


def test_pronouns_for_different_code_are_different_entities(resolver):
    text = (
        "`scan()` reads a line. It returns a token.\n\n`emit()` writes a file. It returns a path."
    )
    result = next(resolver.resolve_documents([markdown.from_text(text, "a")]))
    first, second = (own.entity for own in result.mentions if own.text == "It")
    assert first.id != second.id


def test_a_stored_result_keeps_the_visible_words_and_has_no_mention_in_code(resolver, tmp_path):
    (tmp_path / "a.html").write_text("<p><code>it</code> greets Zo&euml;.<pre>it</pre>")
    (result,) = resolver.resolve_files(tmp_path / "a.html")
    (tmp_path / "a.json").write_text(result.to("json"), encoding="utf-8")
    (stored,) = read(tmp_path / "a.json")
    assert [(m.text, m.entity.name) for m in stored.mentions] == [("Zo&euml;", "Zoë")]
    assert "# text = `it` greets Zoë.\n" in stored.to("conllu")


def subrip(*cues):
    times = "00:00:01,000 --> 00:00:02,000"
    return "".join(f"{n}\n{times}\n{cue}\n\n" for n, cue in enumerate(cues, 1))


def webvtt(*cues):
    head = "WEBVTT\nKind: captions\n\nNOTE it is\n\nSTYLE\n::cue {}\n\n"
    return head + "".join(f"it\n00:01.000 --> 00:02.000 align:start\n{cue}\n\n" for cue in cues)


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", " \n"])
@pytest.mark.parametrize(
    "text",
    [
        subrip("{\\an8}Ann: I sold\nthe", "<i>tap</i> & pipe.", "Bo: Why? [music]"),
        subrip("Ann: I sold the", "Ann: tap & pipe.", ">> Bo: Why?"),
        webvtt("<v.loud Ann>I sold the", "<v Ann>tap &amp; pipe.</v> <v Bo>Why?"),
        webvtt("Ann: I sold<00:00:01.500><c> the</c>", "Ann: I sold the\ntap & pipe.", "Bo: Why?"),
    ],
    ids=range(4),
)
def test_a_sentence_runs_over_cues(text, end):
    turns = [("Ann", "I sold the tap & pipe."), ("Bo", "Why?")]
    assert layout(text.replace("\n", end), captions) == turns


def test_a_dash_in_a_cue_is_another_speaker():
    assert layout(subrip("- I came.\n- So did I."), captions) == [
        ("Unnamed 1", "I came."),
        ("Unnamed 2", "So did I."),
    ]


@given(st.lists(st.sampled_from(["1", "00", "we sat", "it", "2\nit"]), min_size=1))
def test_a_cue_that_looks_like_a_number_or_a_name_is_found_in_its_place(cues):
    for text in (subrip(*cues), webvtt(*cues)):
        assert " ".join(prose(text, captions)).split() == " ".join(cues).split()


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("Hello.\n\n" + subrip("One."), 1),
        ("WEBVTT\n\n00:01.000 --> 00:02.000\nOne.\n\n00:02,000 --> 00:03,000\nTwo.\n", 6),
        (subrip("One.") + "2\n00:02 --> 00:03\nTwo.\n", 6),
    ],
)
def test_a_damaged_cue_is_reported_and_not_dropped(text, line):
    with pytest.raises(InputError, match=f"a:{line}: these captions"):
        captions.from_text(text, "a")


@pytest.mark.parametrize(
    ("start", "suffix", "expected"),
    [
        ("<!-- saved -->\n<!DOCTYPE html>", ".txt", [html]),
        ("<p>One</p>", "", [html]),
        ("<p>One</p>", ".md", [markdown]),
        ("One\n```sh\nit\n```\n", "", [markdown]),
        (subrip("One."), ".txt", [captions]),
        ("WEBVTT\n", "", [captions]),
        ("<ann> hello", "", []),
        ("# One\n\nTwo.", ".txt", []),
    ],
)
def test_a_format_is_recognised(start, suffix, expected):
    assert [f for f in (captions, html, markdown) if f.recognises(start, suffix)] == expected
