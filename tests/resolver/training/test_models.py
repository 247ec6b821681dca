"""Training, and model folders: whole, missing, damaged and too new."""

import json
import re
import shutil

import pytest
import toy_corpus

import antecede
from antecede import InputError, ModelError
from antecede.shipped import RESOLVER


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    folder = tmp_path_factory.mktemp("toy")
    toy_corpus.write(folder / "train", range(40))
    toy_corpus.write(folder / "test", range(40, 46))
    return folder


@pytest.fixture(scope="module")
def trained(corpus):
    antecede.train(corpus / "train", dev=corpus / "train/toy0.conllu", licence="CC0").save(
        corpus / "model"
    )
    return corpus / "model"


@pytest.mark.parametrize("task", ["coreference", "expletive", "discourse-new", "split"])
def test_a_trained_model_does_well_on_unseen_documents(corpus, trained, task):
    report = antecede.evaluate(corpus / "test", task=task, setting="gold-trees", model=trained)
    assert report.get("conll", report.get("lenient", report).get("f1")) > 90


def test_the_same_seed_gives_the_same_files_from_the_command(corpus, trained, run, tmp_path):
    done = run(
        "train",
        corpus / "train",
        "--dev",
        corpus / "train/toy0.conllu",
        "--licence",
        "CC0",
        "-o",
        "m",
        process=True,  # Which has another seed for the order of sets.
    )
    assert done.returncode == 0
    assert re.search(
        r"[\d.]+ for the shipped model, [\d.]+ for yours.*\n.*--from-model", done.stderr
    )
    assert (tmp_path / "m/manifest.json").read_text() == (trained / "manifest.json").read_text()


def test_a_model_that_has_not_learned_bridging_says_so(trained):
    with pytest.raises(ModelError, match="train --bridging"):
        antecede.load(trained, bridging=True)


def test_the_manifest_describes_the_model(trained):
    manifest = json.loads((trained / "manifest.json").read_text())
    assert (manifest["format"], manifest["seed"]) == (1, 0)
    # The toy corpus has no entity types, so the model keeps the shipped classifier of those.
    shipped = json.loads((RESOLVER / "manifest.json").read_bytes())["training_data"]
    assert manifest["training_data"] == [{"name": "train", "licence": "CC0"}, *shipped]
    assert "direct_anaphora" in manifest["learners"]["discourse_new"]["features"]


@pytest.mark.slow
@pytest.mark.usefixtures("few_trees")
def test_cross_validation_pools_its_seeds(corpus):
    report = antecede.evaluate(
        corpus / "train", task="split", setting="gold-anaphors", folds=2, seeds=2
    )
    assert report["anaphors"] == 120
    assert 90 < report["interval"][0] <= report["lenient"]["f1"] <= report["interval"][1]


@pytest.mark.slow
def test_a_corpus_without_split_antecedents_gives_a_model_that_finds_them(corpus, run, tmp_path):
    run("convert", corpus / "test", "-o", "toy.conll")
    resolver = antecede.train(tmp_path / "toy.conll")
    resolver.save(tmp_path / "model")
    assert (resolver.comparison["on"], resolver.comparison["documents"]) == ("folds", 6)
    result = antecede.load(tmp_path / "model").resolve("Ann met Bo. The two men sat.")
    assert [member.name for member in result.find("The two men").entity.members] == ["Ann", "Bo"]
    assert result.find("Ann").entity.type == "person"
    own, shipped = (
        json.loads((folder / "manifest.json").read_bytes())["training_data"]
        for folder in (tmp_path / "model", RESOLVER)
    )
    assert own == [{"name": "toy.conll", "licence": "not stated"}, *shipped]


def test_plain_text_cannot_be_trained_on(tmp_path):
    (tmp_path / "a.txt").write_text("It rained.")
    with pytest.raises(InputError, match="this is plain text"):
        antecede.train(tmp_path)


def test_a_model_never_replaces_other_files(resolver, tmp_path):
    (tmp_path / "thesis.txt").write_text("mine")
    with pytest.raises(ModelError, match="something other than a model"):
        resolver.save(tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["thesis.txt"]


def edit_manifest(**changes):
    def edit(folder):
        path = folder / "manifest.json"
        path.write_text(json.dumps(json.loads(path.read_text()) | changes))

    return edit


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (shutil.rmtree, "no such folder"),
        (lambda folder: (folder / "manifest.json").unlink(), "has no manifest.json"),
        (lambda folder: (folder / "manifest.json").write_text("{"), "the model is damaged"),
        (lambda folder: (folder / "mention.txt").write_text("tree"), "mention.txt: .* is damaged"),
        (lambda folder: (folder / "count-keys.npy").unlink(), "count-keys.npy: .* is missing"),
        (edit_manifest(thresholds=[]), "the model is damaged"),
        (edit_manifest(format=2), "has format 2.*Upgrade"),
        (edit_manifest(learners={"mention": {"features": ["novel"]}}), "not defined: novel"),
    ],
    ids=range(8),
)
def test_a_bad_model_is_explained(tmp_path, damage, message):
    damage(shutil.copytree(RESOLVER, tmp_path / "model"))
    with pytest.raises(ModelError, match=message):
        antecede.load(tmp_path / "model")
