import csv
from dataclasses import replace

import pytest
import samples
from hypothesis import given
from strategies import documents
from trees import STORY

import antecede
from antecede import InputError, InputWarning
from antecede.corpus.builder import DocumentBuilder
from antecede.corpus.document import Markable
from antecede.corpus.reading import read_string
from antecede.evaluation.metrics.matching import align
from antecede.evaluation.metrics.pairing import on_words_of, pair_documents
from antecede.evaluation.metrics.scoring import score_documents

METRICS = ("muc", "bcub", "ceafe", "ceafm", "lea", "blanc")


def read(text):
    return next(read_string(text, "tale"))


def tokenised(words, identifier="tale"):
    builder = DocumentBuilder(identifier, "tale", "text")
    for form in words.split():
        builder.add_word(form)
    builder.end_sentence(1)
    return builder.finish()


@pytest.mark.parametrize(
    ("span", "head", "matches"),
    [
        ((0, 4), 1, ["head", "exact", "partial"]),
        ((0, 2), 1, ["head", "partial"]),
        ((0, 5), 1, ["head"]),
        ((0, 4), 3, ["exact", "partial"]),
        ((2, 4), 3, []),
    ],
)
def test_the_three_ways_to_match(span, head, matches):
    key, response = [Markable(((0, 4),), head=1)], [Markable((span,), head=head)]
    assert [
        match for match in ("head", "exact", "partial") if align(key, response, match)
    ] == matches


@given(documents(plurals=True))
def test_a_key_scores_100_against_itself(document):
    report = score_documents([(document, document)], singletons=True, split=True)
    assert report["bcub"]["f1"] == report["ceafe"]["f1"] == (100 if document.mentions else 0)
    assert report["split"]["strict"] == (100 if document.members else 0)


def test_one_wrong_member_is_half_right_leniently_and_wrong_strictly():
    report = score_documents([(read(STORY), read(STORY.replace("e2<e3", "e4<e3")))])
    assert report["split"] == {
        "anaphors": 1,
        "lenient": {"precision": 50, "recall": 50, "f1": 50},
        "strict": 0,
    }


def test_non_referring_expressions_are_scored_by_type():
    pair = read(samples.CONLL_UA), read(samples.CONLL_UA.replace("idiom", "expletive"))
    found = score_documents([pair])["non_referring"]
    assert {name: found[name]["f1"] for name in found} == {"all": 100, "idiom": 0, "expletive": 0}


def test_kabadjovs_measures_count_new_and_resolved_descriptions():
    def annotated(entities):
        mentions = [Markable(((2 * n, 2 * n + 2),), e, 2 * n + 1) for n, e in enumerate(entities)]
        return replace(tokenised("the vet the van the vet the van"), mentions=mentions)

    found = score_documents([(annotated("abab"), annotated("abac"))])["descriptions"]
    assert found["na"] == {"precision": 66.6667, "recall": 100, "f1": 80}
    assert found["coref"] == {"precision": 100, "recall": 50, "f1": 66.6667}
    assert found["combined"]["f1"] == 75


def test_without_heads_the_default_is_exact_and_head_match_is_refused():
    tale = read(samples.CONLL_2012)
    assert score_documents([(tale, tale)])["match"] == "exact"
    with pytest.raises(InputError, match="Use --match exact"):
        score_documents([(tale, tale)], match="head")


def test_every_document_that_cannot_be_paired_is_named():
    key = [tokenised("a b", "lost"), tokenised("can not", "split"), tokenised("a", "fine")]
    response = [tokenised("cannot", "split"), tokenised("a", "fine_0"), tokenised("a", "extra")]
    with pytest.raises(InputError) as caught:
        pair_documents(key, response)
    assert "lost is missing from the response" in str(caught.value)
    assert "extra is missing from the key" in str(caught.value)
    assert "split is tokenised differently" in str(caught.value)
    assert "fine" not in str(caught.value)


def test_respelled_words_are_scored_with_a_warning():
    with pytest.warns(InputWarning, match='word 1 is "-LRB-" in the key'):
        assert len(pair_documents([tokenised("-LRB- a")], [tokenised("( a")])) == 1


def test_mentions_move_to_the_keys_words():
    response = replace(tokenised("my e-mail can not"), mentions=[Markable(((0, 2),), "a", head=1)])
    (moved,) = on_words_of(tokenised("my e - mail cannot"), response).mentions
    assert (moved.spans, moved.head) == (((0, 4),), 1)


@pytest.mark.filterwarnings("ignore::antecede.InputWarning")
def test_every_official_test_case_agrees(shared):
    cases = shared / "scorer-cases"
    rows = list(csv.DictReader((cases / "expected.tsv").read_text().splitlines(), delimiter="\t"))
    assert len(rows) > 90
    for row in rows:
        options = {"match": row["match"], "singletons": row["singletons"] == "yes"}
        report = antecede.score(cases / row["key"], cases / row["response"], **options)
        expected = {name: float(row[name]) for name in METRICS if row[name]}
        assert {name: report[name]["f1"] for name in expected} == pytest.approx(
            expected, abs=0.01
        ), row


@pytest.mark.parametrize(
    ("options", "expected"),
    [({}, 56.31), ({"singletons": True}, 68.56), ({"match": "exact"}, 52.44)],
)
def test_xrenner_scores_as_it_does_officially(shared, options, expected):
    response = shared / "scorer-cases/xrenner-on-gum-test.conllu"
    report = antecede.score(shared / "corpora/gum/test", response, **options)
    assert report["conll"] == pytest.approx(expected, abs=0.01)


@pytest.mark.parametrize("again", ["b", "z"])
def test_a_mention_that_is_listed_twice_counts_once(again):
    """The figures are those of the official case TC-A-7."""

    def marked(*pairs):
        mentions = [Markable(((at, at + 1),), entity, at) for at, entity in pairs]
        return replace(tokenised("a b c d e f x y z"), mentions=mentions)

    key = marked(*enumerate("abbddd"))
    response = marked(*enumerate("abbd"), (6, "b"), (7, "d"), (8, "z"), (1, again))
    report = score_documents([(key, response)], singletons=True)
    found = [report[name]["f1"] for name in ("muc", "ceafe", "ceafm", "blanc")]
    assert found == pytest.approx([33.333, 62.857, 61.538, 30.357], abs=0.001)
