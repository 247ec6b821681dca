"""A page is read as a browser shows it, and its offsets index the file."""

import subprocess
import sys
from html import unescape

import pytest
from hypothesis import given
from hypothesis import strategies as st
from layouts import layout, parse, prose

from antecede import InputError
from antecede.corpus.formats import html, markdown


@pytest.mark.parametrize(
    "page",
    [
        "Ann</br>left",
        "<!-- it --!>Ann left",
        "<!-->Ann left<!-- it -->",
        "<!--->Ann left<!-- it",
        "Ann<![if it]> <?it it?>left</3 it>",
        "<table><caption hidden>it<tr><td>Ann left</table>",
        "<table><tr><td hidden><div>it<td>Ann left</table>",
        "<table><thead hidden><tr><th>it<tbody><tr><td>Ann left</table>",
        "<textarea><!-- it</textarea>Ann left",
        "<title>A <script> tag</title>Ann left",
        "<select><option>it</select>Ann left",
        "<svg><text>it<p>Ann left",
        "<script><!--<script>a>b</script>it--></script>Ann left",
        "<a title='a > b' href=it>An</i>n</a> left</div it=it>",
        "<div style='visibility:hidden'>it <b style='visibility: visible'>Ann left</b> it</div>",
        "<i style='display:none; display:inline'>Ann</i> <p hidden style='display:inline'>left",
        "An<span hidden>it</span>n<img>left",
        "<p><b hidden>it<p>it</b>Ann left",
        "<ruby>Ann<rt>it</ruby> left",
        "\ufeff<!doctype html>\r\n<p>Ann\r\nleft",
        '<?xml version="1.0"?><html><title/><script src="it"/><p>Ann<br/>left</p></html>',
    ],
)
def test_a_page_shows_what_a_browser_shows(page):
    assert prose(page, html) == ["Ann left"]


def test_text_that_a_browser_moves_out_of_a_table_stays_in_the_order_of_the_file():
    assert prose("Ann <table>left<tr><td>Bo</td>today</table>", html) == ["Ann left", "Bo", "today"]


def test_code_that_is_left_open_ends_with_its_paragraph():
    assert prose("<p>Run <code>it<p>Ann left<tt><p>Bo too", html) == [
        "Run `it`",
        "Ann left",
        "Bo too",
    ]


@pytest.mark.parametrize(
    ("page", "written"),
    [
        ("Zo&euml;\r\nis</b> a</u>t&nbspsea", ["Zo&euml;", "is", "a</u>t", "sea"]),
        ("an<table><td title='an > an'>an</td>an", ["an", "an", "an"]),
    ],
)
def test_offsets_index_the_file(page, written):
    assert [page[word.start : word.end] for word in parse(page, html).words] == written


def test_half_a_surrogate_is_a_replacement_character():
    assert prose("\ud8000\ud800 <b>&#xd800;0&#xd800;", html) == ["\ufffd0\ufffd \ufffd0\ufffd"]


_PIECES = (
    "cat|dog| |\r\n|&amp;|&#99;|>|<|<p>|</p>|<b>|</b>|</br>|<table>|<tr>|<td>|</td>|</table>|<li>|"
    "<a href='|'>|<!--|-->|<title>|</title>|<i hidden>|</i>|<svg>|<select>|</body>|<h1>"
)


@given(st.lists(st.sampled_from(_PIECES.split("|")), max_size=25).map("".join))
def test_the_letters_that_are_read_are_those_of_the_standard_tree_at_their_own_offsets(page):
    from justhtml import JustHTML

    root = JustHTML(page, sanitize=False).root
    for node in root.query("title, svg, select, [hidden]"):
        node.parent.remove_child(node)
    visible = html.from_text(page, "a").visible
    shown = "".join(root.to_text(separator="").split())
    assert sorted("".join(visible.text.split())) == sorted(shown)
    for place, letter in enumerate(visible.text):
        assert (
            letter.isspace() or unescape(page[slice(*visible.origin(place, place + 1))]) == letter
        )


@pytest.mark.parametrize(
    ("text", "paragraphs"),
    [
        ("Ann</br>left <!--> now", [("", "Ann left now")]),
        ("<table><td hidden>\n\n*it*\n\n<td>\n\n# Ann `a&amp;`", [("#", "Ann `a&amp;`")]),
        (
            "> <div>Ann\n> left</div>\n\nBo \\<b> <kbd>*x*</kbd>",
            [("", "Ann left"), ("", "Bo <b> `x`")],
        ),
    ],
)
def test_html_in_markdown_follows_the_same_rules(text, paragraphs):
    assert layout(text, markdown) == paragraphs


@pytest.mark.parametrize(
    ("text", "paragraphs"),
    [
        ("---\n\nAnn left.\n\n---\n\nBo came.", ["Ann left.", "Bo came."]),
        ("---\nAnn left.\n---\nBo came.", ["Ann left.", "Bo came."]),
        ("---\n\nNote: Ann left.\n\n---\nBo came.", ["Note: Ann left.", "Bo came."]),
        ("---\n# Monday\n\n- Ann left.\n---\nBo came.", ["Monday", "Ann left.", "Bo came."]),
        ("---\nNote: it\n\nAnn left.\n\n---", ["Note: it", "Ann left."]),
        ("+++\n\nAnn left.\n\n+++", ["+++", "Ann left.", "+++"]),
        ("---\n\ntitle: it\n\n---\nBo came.", ["Bo came."]),
        (
            "\ufeff---\n# it\nDate made: 1\ntags:\n- it\nabout: >\n  It is.\n...\nBo came.",
            ["Bo came."],
        ),
        ("\ufeff+++\n[it]\nit = 1\n+++\nBo came.", ["Bo came."]),
    ],
)
@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_front_matter_is_skipped_but_prose_between_rules_is_read(text, paragraphs, end):
    assert prose(text.replace("\n", end), markdown) == paragraphs


@pytest.mark.parametrize("format", [html, markdown])
@pytest.mark.parametrize("around", ['<img src="data:image/png;base64,{}">', "<script>{}</script>"])
def test_what_a_page_embeds_is_not_counted(format, around):
    assert prose(around.format("QUJD" * 1_100_000) + "\n\nAnn left.", format) == ["Ann left."]


def test_the_html_parser_is_imported_only_for_html():
    program = (
        "import sys; from antecede.corpus.formats import markdown, plain; "
        "plain.from_text('A', 'a'); markdown.from_text('# *A*', 'a'); "
        "sys.exit('justhtml' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0


@pytest.mark.parametrize("format", [html, markdown])
def test_too_much_prose_is_refused_before_it_is_laid_out(format):
    with pytest.raises(InputError, match="which is the limit"):
        format.from_text("<p>Ann left.</p>\n\n" * 500_000, "a")
