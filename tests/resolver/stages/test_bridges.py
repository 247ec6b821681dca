"""Bridging: found on request, written, explained and trained."""

import json
import re

import pytest
import toy_corpus

import antecede

HOUSE = "We bought an old house. The roof leaks."


@pytest.fixture(scope="module")
def bridging():
    return antecede.load(bridging=True, thresholds={"bridge": 0.25})


def test_a_roof_depends_on_a_house_and_the_sun_does_not(bridging):
    roof = bridging.resolve(HOUSE).find("The roof")
    assert (roof.status, roof.information_status) == ("new", "inferrable")
    assert (roof.bridge.anchor.name, roof.bridge.type[:6]) == ("an old house", "entity")
    assert (
        bridging.resolve("We bought an old house. The sun is warm.").find("The sun").bridge is None
    )


def test_another_compares(bridging):
    found = bridging.resolve("We saw a hotel. Then we tried another hotel.").find("another hotel")
    assert (found.bridge.anchor.name, found.bridge.type[:10]) == ("a hotel", "comparison")


def test_it_is_off_by_default_and_changes_no_link(bridging, resolve):
    plain, bridged = (own(HOUSE).to_dict() for own in (resolve, bridging.resolve))
    assert not any("bridge" in mention for mention in plain["mentions"])
    assert plain["entities"] == bridged["entities"]
    assert [m["bridge"] for m in bridging.resolve("Ann left.").to_dict()["mentions"]] == [None]
    assert bridging.resolve("").mentions == []


@pytest.mark.parametrize("format", ["json", "conllu", "conll-ua"])
def test_it_is_written_and_read_back(bridging, tmp_path, format):
    (path := tmp_path / "a").write_text(bridging.resolve(HOUSE).to(format))
    (copy,) = antecede.read(path)
    (bridge,) = copy.document.bridges
    anchor = copy.document.entities()[bridge.entity][0]
    texts = [
        copy.document.text_of(m.spans) for m in (copy.document.mentions[bridge.anaphor], anchor)
    ]
    assert texts == ["The roof", "an old house"]


def test_it_is_explained(bridging):
    found = bridging.resolve(HOUSE).explain("The roof")
    assert [anchor.text for anchor in found.anchors if anchor.chosen] == ["an old house"]
    assert "Does it depend on an earlier entity?" in str(found)


def test_a_text_gives_the_same_in_a_batch(bridging):
    texts = [HOUSE, "Hello.", "A car stopped. The driver got out."]
    assert [own.to_dict()["mentions"] for own in bridging.resolve_many(texts)] == [
        bridging.resolve(text).to_dict()["mentions"] for text in texts
    ]


def bridged(number):
    """The noise, the price and the size are those of the thing that was bought."""
    return re.sub(
        r"Entity=\(n(\d)",
        lambda found: f"Bridge=e{4 * int(found[1]) + 4}<n{found[1]}:entity-property|{found[0]}",
        toy_corpus.document(number),
    )


@pytest.mark.slow
@pytest.mark.usefixtures("few_trees")
def test_it_is_trained_measured_and_studied(run, tmp_path):
    (corpus := tmp_path / "toy.conllu").write_text("".join(map(bridged, range(20))))
    (test := tmp_path / "test.conllu").write_text("".join(map(bridged, range(30, 33))))
    assert run("train", corpus, "--dev", test, "--bridging", "-o", "model").returncode == 0
    options = "--task", "bridging", "--setting", "gold-trees", "--model", "model"
    report = json.loads(run("evaluate", test, *options, "--json").stdout)
    assert (report["selection"], report["full"]["f1"], report["relation"]) == (100, 100, 100)
    assert "entity-property: selection" in run("evaluate", test, *options).stdout
    study = antecede.study(
        "ablation", corpus, task="bridging", setting="gold-trees", folds=2, model=tmp_path / "model"
    )
    assert study.rows[0]["score"] == 100


@pytest.mark.slow
def test_a_corpus_without_bridging_says_so(tmp_path):
    corpus = toy_corpus.write(tmp_path / "toy", range(4))
    with pytest.raises(antecede.InputError, match="at least 2 documents with bridging"):
        antecede.train(corpus, bridging=True)
