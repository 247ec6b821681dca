"""`--neural`, with a tiny encoder that the test makes."""

import csv
import json

import numpy as np
import pytest
import toy_corpus

import antecede
from antecede import ModelError

pytest.importorskip("torch", reason="needs the extra `neural`")
pytest.importorskip("transformers", reason="needs the extra `neural`")

import tiny_bert

from antecede.corpus.formats.plain import from_text
from antecede.resolver.neural import encoder
from antecede.resolver.neural.embeddings import device_named, pretrained
from antecede.resolver.neural.scoring import encoded
from antecede.resolver.neural.settings import Encoding
from antecede.resolver.stages.mentions import mention_table
from antecede.resolver.stages.network import untyped_candidates
from antecede.resolver.training.data.labels import gold_counterparts
from antecede.resolver.training.neural.joining import STARTS
from antecede.shipped import load_parser

TEXT = "Ann met Bo at the mill. She thanked him for it."


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("network")
    toy_corpus.write(folder / "train", range(20))
    toy_corpus.write(folder / "dev", range(20, 24))
    tiny_bert.write(folder / "encoder")
    return folder


@pytest.fixture(scope="module")
def networked(folder):
    trained = antecede.train(folder / "train", neural=True, encoder=folder / "encoder")
    trained.save(folder / "model")
    return trained


@pytest.fixture(scope="module")
def read(folder, knowledge):
    frozen = encoder.FrozenEncoder(Encoding(str(folder / "encoder"), None), device_named("cpu"))
    parser = load_parser("builtin")
    return lambda text: encoded(
        frozen, mention_table(parser.parse(from_text(text, "t")), knowledge)
    )


def test_the_encoder_does_not_see_a_pronouns_gender(read):
    he, she, it = (read(f"The nurse left, and {own} slept.").vectors for own in ("he", "she", "it"))
    assert he.equal(she)
    assert not he.equal(it)


def test_every_mention_of_a_long_text_has_a_vector_and_attends_to_the_one_before(read):
    found = read("The otter took a fish. " * 60)
    assert found.vectors.any(dim=1).all()
    assert found.attention[1:, 0].any(dim=1).all()
    assert not found.attention[0].any()


@pytest.mark.parametrize("length", [1, 96, 97, 382, 383, 668, 669, 2_000])
def test_each_piece_is_new_in_exactly_one_window(length):
    windows = list(encoder._windows(length))
    assert [n for _, new, end in windows for n in range(new, end)] == list(range(length))


def test_the_network_alone_has_learned_the_links(networked, folder, knowledge):
    network, right = networked._model.network, []
    for gold in (own.document.with_heads() for own in antecede.read(folder / "dev")):
        table = mention_table(gold.without_annotation(), knowledge)
        scores = network.scores(table, untyped_candidates(table))
        entities = [own and own.entity for own in gold_counterparts(table.mentions, gold)]
        for row in np.flatnonzero(table.among("lemma", "he", "she")):
            right.append(entities[row] == entities[row - scores.network_steps[row, 0]])
    assert np.mean(right) > 0.9


def test_without_dev_the_weights_are_fitted_on_documents_that_are_set_aside(networked):
    assert networked._model.first_pass.weights != STARTS["first_pass"]
    assert networked.comparison["documents"] == 18


def test_a_stored_network_gives_the_same_results_and_runs_only_if_asked(networked, folder):
    found = antecede.load(folder / "model", neural=True).resolve(TEXT).to_dict()
    assert found == networked.resolve(TEXT).to_dict()
    assert found != antecede.load(folder / "model").resolve(TEXT).to_dict()


@pytest.mark.parametrize("neural", [False, True])
def test_saving_a_loaded_model_keeps_it_whole(networked, folder, tmp_path, neural):
    antecede.load(folder / "model", neural=neural).save(tmp_path / "copy")
    manifests = (own / "manifest.json" for own in (folder / "model", tmp_path / "copy"))
    assert json.loads(next(manifests).read_text()) == json.loads(next(manifests).read_text())


def test_a_result_does_not_depend_on_its_batch(networked):
    texts = [TEXT, "", "Hello!", "The mill closed. It was old."]
    alone = [networked.resolve(text, id=str(n)).to_dict() for n, text in enumerate(texts)]
    assert [own.to_dict() for own in networked.resolve_many(texts)] == alone


def test_an_explanation_says_what_the_network_added(networked, folder, run):
    done = run("explain", "--model", folder / "model", "--neural", "--text", TEXT, "--json")
    assert '"network_link"' in done.stdout
    assert "network_" not in run("explain", "--model", folder / "model", "--text", TEXT).stdout


def test_the_stages_study_takes_the_network_out(networked, folder, run, tmp_path):
    options = "--model", folder / "model", "--neural", "--groups", "network", "--task", "pronoun"
    assert run("study", "stages", folder / "dev", *options, "-o", "out").returncode == 0
    (row,) = csv.DictReader((tmp_path / "out/stages.csv").read_text("utf-8-sig").splitlines())
    assert row["name"] == "network"


def test_a_conversation_and_spacy_use_it(networked, folder):
    spacy = pytest.importorskip("spacy", reason="needs the extra `spacy`")
    nlp = spacy.blank("en")
    nlp.add_pipe("antecede", config={"model": str(folder / "model"), "neural": True})
    wanted = networked.resolve(TEXT).find("She").link_score
    assert nlp(TEXT)._.antecede.find("She").link_score == wanted
    assert networked.conversation().add(TEXT).find("She").link_score == wanted


def test_another_encoder_or_none_is_refused_with_a_remedy(networked, folder, tmp_path):
    other = tiny_bert.write(tmp_path / "other", width=8)
    with pytest.raises(ModelError, match="not the one that the network learned with"):
        antecede.load(folder / "model", neural=True, encoder=other)
    with pytest.raises(ModelError, match="give --encoder a folder"):
        antecede.load(folder / "model", neural=True, encoder=tmp_path)


def test_an_encoder_in_the_cache_is_loaded_from_its_folder_without_the_hub(tmp_path, monkeypatch):
    revision = "a" * 40
    (snapshots := tmp_path / "models--own--tiny/snapshots").mkdir(parents=True)
    folder = tiny_bert.write(snapshots / revision)
    pretrained(str(folder), device_named("cpu"))[0].save_pretrained(folder)
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path))
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    tokenizer, _ = pretrained("own/tiny", device_named("cpu"), revision)
    assert tokenizer.name_or_path == str(folder)


def test_without_torch_the_message_names_the_extra(networked, folder, monkeypatch):
    monkeypatch.setattr("antecede.resolver.neural.find_spec", lambda name: name != "torch")
    with pytest.raises(ModelError, match=r"pip install \"\.\[neural\]\""):
        antecede.load(folder / "model", neural=True)


def test_an_adapted_model_keeps_its_network(folder, networked, tmp_path):
    reports = toy_corpus.write_reports(tmp_path / "reports.marked", range(16))
    adapted = antecede.train(reports, from_model=folder / "model")
    adapted.save(tmp_path / "model")
    before, trees, joined = (
        antecede.evaluate(reports, model=own / "model", neural=neural)["conll"]
        for own, neural in ((folder, True), (tmp_path, False), (tmp_path, True))
    )
    assert adapted.comparison["adapted"]
    assert min(trees, joined) > before
