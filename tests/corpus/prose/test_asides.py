"""What a page hides is not read, and what stands beside its article is resolved apart."""

import pytest
from layouts import prose

from antecede import read
from antecede.corpus.formats import html, markdown

BEFORE = "<p>Grace Holm bakes bread in Oslo. The town likes the loaves.</p>"
AFTER = '<p>She opened a shop. Tom and Bo met her there. "I like it," she said. They paid.</p>'
BESIDE = "<p>Emma Clarke is a painter. She lives in Leeds.</p>"


@pytest.mark.parametrize(
    ("css", "is_read"),
    [
        (".a { display: none }", False),
        ("h1, div > p.a { color: red; DISPLAY: None !important }", False),
        ("div { visibility: hidden }", False),
        ("@media screen { #b { display: none } }", False),
        ("#b { display: none } p.a { display: block }", False),
        ("p { display: none !important } #b { display: block }", False),
        (".a { display: none } div:hover .a { display: block }", False),
        (
            "p:odd {display: flex} .a {display: none} @media print {.a {display: block}}",
            False,
        ),
        (".a { display: none } .a.open { display: block }", True),
        ("div { visibility: hidden } p { visibility: visible }", True),
        ("@media (max-width: 30em) { .a { display: none } }", True),
        (".a { display: none } @media (min-width: 30em) { .a { display: flex } }", True),
        ("@media print { .a { display: none } }", True),
        ("/* .a { display: none } */ .a::after, p:empty { display: none }", True),
        ("body { display: none }", True),
        ("div, h2 { display: none }", True),
    ],
)
def test_a_pages_own_style_sheet_hides_text(css, is_read):
    page = f"<style>{css}</style><h2>Ann</h2><div><p id=b class='a open'>Bo</p></div>"
    assert prose(page, html) == ["Ann"] + ["Bo"] * is_read


def test_an_inline_style_outweighs_a_sheet_and_a_sheet_for_print_hides_nothing():
    page = "<style>p {display: none}</style><p>it<p style='display: block'>Ann"
    assert prose(page, html) == prose(page, markdown) == ["Ann"]
    assert prose("<style media=print>p {display: none}</style>Ann<p>Bo", html) == ["Ann", "Bo"]


@pytest.mark.parametrize(
    ("page", "asides"),
    [
        ("<nav>A</nav>B<aside>C<nav>D</nav>E</aside><footer>F</footer>", [1, 0, 2, 3, 2, 4]),
        ("<div role=complementary>A</div><div id=cookie-notice>B</div><figcaption>C", [1, 2, 3]),
        ("<header>A</header><blockquote>B<footer>C</footer></blockquote>", [0, 0, 0]),
        ("<body class=sidebar>A<section id=cookies>B</section><div class=navy>C", [0, 0, 0]),
    ],
)
def test_each_aside_has_a_number(page, asides):
    assert [own.aside for own in html.from_text(page, "a").paragraphs] == asides


@pytest.fixture(scope="module")
def results(resolver):
    pages = [BEFORE + AFTER, f"<nav>Ask Linda Moore</nav>{BEFORE}<aside>{BESIDE}</aside>{AFTER}"]
    return list(resolver.resolve_documents(html.from_text(page, "a") for page in pages))


def test_an_article_is_resolved_as_if_it_stood_alone_and_so_is_an_aside(results):
    alone, beside = ([[m.text for m in e.mentions] for e in own.entities] for own in results)
    assert [own for own in beside if own in alone] == alone
    assert ["Emma Clarke", "a painter", "She"] in beside
    text = results[1].resolved_text()
    assert "Emma Clarke lives" in text
    assert results[0].resolved_text().partition("</p>")[2] == text.partition("</aside>")[2]
    assert results[1].quotations[0].speaker.name == "Grace Holm"


def test_pronouns_on_both_sides_are_explained(results):
    outcomes = [results[1].explain(m).outcome for m in results[1].mentions if m.text == "She"]
    assert outcomes == ['old: "Emma Clarke"', 'old: "Grace Holm"']


def test_a_stored_result_keeps_its_asides(results, tmp_path):
    (path := tmp_path / "page.json").write_text(results[1].to("json"))
    (stored,) = read(path)
    assert stored.document.sentences == results[1].document.sentences
    assert stored.resolved_text() == results[1].resolved_text()
