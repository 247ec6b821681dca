"""The torch scorer, with a tiny encoder that the test makes."""

import json
import math
import random

import pytest
import toy_corpus

import antecede
from antecede import InputError, ModelError
from antecede.api.examples import read_examples
from antecede.api.resolver import load_model
from antecede.resolver.training.split.datasets import question_of, split_anaphors

torch = pytest.importorskip("torch", reason="needs the extra `neural`")
transformers = pytest.importorskip("transformers", reason="needs the extra `neural`")

import tiny_bert  # noqa: E402

from antecede.resolver.neural import embeddings, network  # noqa: E402
from antecede.resolver.neural.scorer import pairs_of  # noqa: E402
from antecede.resolver.neural.settings import PRESETS  # noqa: E402
from antecede.resolver.training.split.network import loss_of, with_negatives  # noqa: E402


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("neural")
    toy_corpus.write(folder / "train", range(20))
    toy_corpus.write(folder / "test", range(20, 26))
    tiny_bert.write(folder / "encoder")
    (folder / "glove.txt").write_text("bought 1 0\nshowed 0 1\n")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ANTECEDE_CACHE", str(folder / "cache"))
        yield folder


@pytest.fixture(scope="module")
def trained(folder):
    options = {
        "encoder": folder / "encoder",
        "glove": folder / "glove.txt",
        "steps": 250,
        "device": "cpu",
    }
    resolver = antecede.train(folder / "train", scorer="neural", plan="none", **options)
    resolver.save(folder / "model")
    return resolver


def lenient(folder, **options):
    report = antecede.evaluate(folder / "test", task="split", setting="gold-anaphors", **options)
    return report["scorer"], report["lenient"]["f1"]


def test_it_learns_is_stored_as_safetensors_and_is_chosen_by_one_option(folder, trained):
    assert (folder / "model/neural.safetensors").is_file()
    name, score = lenient(folder, model=folder / "model")
    assert (name, score > 80) == ("neural", True)
    assert lenient(folder, model=folder / "model", scorer="recent-2") == ("recent-2", 50)


def test_a_stored_scorer_answers_as_it_did_and_survives_a_copy(folder, trained):
    antecede.load(folder / "model", scorer="sets").save(folder / "copy")
    before, after = (
        [r.to_dict() for r in resolver.resolve_files(folder / "test")]
        for resolver in (trained, antecede.load(folder / "copy"))
    )
    assert before == after
    assert any(entity["members"] for entity in after[0]["entities"])


def test_the_papers_preset_has_the_authors_sizes():
    made = network.Network(PRESETS["paper"], 1024, 300)
    assert (made.lstm.num_layers, made.lstm.hidden_size, made.lstm.input_size) == (
        3,
        200,
        1024 + 300 + 150,
    )
    layers = [tuple(layer.weight.shape) for layer in made.scorer if hasattr(layer, "weight")]
    assert layers == [(150, 3 * (3 * 400 + 20) + 20), (150, 150), (1, 150)]


def test_the_loss_is_the_marginal_likelihood_with_a_dummy():
    scores = torch.tensor([1.0, 2.0, 3.0]).log()
    assert network.marginal_loss(scores, torch.tensor([True, False, True])) == pytest.approx(
        -math.log(4 / 7)
    )
    assert network.marginal_loss(scores, torch.zeros(3, dtype=bool)) == pytest.approx(
        -math.log(1 / 7)
    )


def test_padding_changes_no_anaphors_loss():
    scores = torch.tensor([[1.0, 2.0, 3.0], [4.0, 0.0, 0.0]]).log()
    right = torch.tensor([[False, True, False], [False, False, False]])
    assert network.marginal_loss(scores, right).exp().tolist() == pytest.approx([7 / 2, 5])


def test_every_word_of_a_long_sentence_gets_a_vector_and_the_cache_gives_the_same(folder):
    sentences = [["word"] * 300 + ["\u200b"], ["Zoë", "left"]]
    fresh, kept, again = (
        embeddings.encoded(sentences, str(folder / "encoder"), 4, torch.device("cpu"), keep=keep)
        for keep in (False, True, True)
    )
    assert fresh.shape == (303, 4, 16)
    assert (fresh == kept).all() and (fresh == again).all()


def test_vectors_that_were_cached_with_another_window_are_not_used(folder, monkeypatch):
    asked = [["word"] * 40], str(folder / "encoder"), 1, torch.device("cpu")
    wide = embeddings.encoded(*asked, keep=True)
    monkeypatch.setattr(embeddings, "_WINDOW", 12)
    assert (embeddings.encoded(*asked, keep=True) != wide).any()


def test_a_byte_pair_encoder_sees_the_words_as_in_running_text(tmp_path):
    pieces = ["<s>", "<pad>", "</s>", "<unk>", "<mask>", "Ġ", "a", "b", "Ġa", "Ġb"]
    (tmp_path / "vocab.json").write_text(json.dumps({piece: n for n, piece in enumerate(pieces)}))
    (tmp_path / "merges.txt").write_text("#version: 0.2\nĠ a\nĠ b\n", encoding="utf-8")
    config = transformers.RobertaConfig(
        vocab_size=len(pieces), hidden_size=8, num_hidden_layers=1, num_attention_heads=1
    )
    (model := transformers.RobertaModel(config).eval()).save_pretrained(tmp_path)
    found = embeddings.encoded([["ab", "b"]], str(tmp_path), 1, torch.device("cpu"), keep=False)
    running = torch.tensor([[pieces.index(piece) for piece in ("<s>", "Ġa", "b", "Ġb", "</s>")]])
    wanted = model(running).last_hidden_state[0, [1, 3]].detach().numpy()
    assert found[:, 0] == pytest.approx(wanted, abs=0.01)


def test_what_is_missing_or_malformed_is_explained(tmp_path):
    with pytest.raises(ModelError, match="has no neural scorer"):
        antecede.load(scorer="neural")
    (tmp_path / "bad.txt").write_text("a 1 2\nb 1\n")
    with pytest.raises(InputError, match=r"bad.txt:2: this is not a word and 2 numbers"):
        embeddings.read_glove(str(tmp_path / "bad.txt"))
    with pytest.raises(ModelError, match="could not be loaded"):
        embeddings.encoded([["a"]], str(tmp_path), 4, torch.device("cpu"), keep=False)


@pytest.fixture(scope="module")
def question(folder):
    (example,) = read_examples(
        sorted((folder / "train").iterdir())[0], None, "builtin", reparse=False
    )
    table = example.gold_table(load_model(None).knowledge)
    return question_of(example.gold, table, split_anaphors(example.gold, table))


def test_a_step_also_shows_mentions_that_have_no_members(question):
    asked = with_negatives(question, "main", PRESETS["paper"], random.Random(0))
    others = [row for row in asked.anaphors if row not in question.anaphors]
    assert len(others) == 5 * len(question.anaphors)
    assert not any(asked.answers[row] for row in others)
    assert all(asked.answers[row] == question.answers[row] for row in question.anaphors)


def test_the_papers_loss_is_content_with_one_member_and_ours_is_not(question):
    pairs = pairs_of(question, [*question.anaphors[:1]])
    one = question.entities[pairs.candidates] == min(question.answers[question.anaphors[0]])
    scores = torch.tensor(20.0 * one - 10)
    assert loss_of(scores, pairs, question, each_member=False) < 0.01
    assert loss_of(scores, pairs, question, each_member=True) > 5


@pytest.mark.slow
@pytest.mark.parametrize("scorer", ["neural", "pairs"])
def test_a_kind_of_data_that_the_plan_names_and_the_corpora_lack_is_told_once(folder, scorer):
    own = {"encoder": folder / "encoder", "steps": 1, "device": "cpu"} if scorer == "neural" else {}
    with pytest.warns(antecede.InputWarning, match="kinds in the plan: crowd") as caught:
        lenient(folder, train=folder / "train", scorer=scorer, plan="crowd=annealing", **own)
    assert sum("crowd" in str(warning.message) for warning in caught) == 1
