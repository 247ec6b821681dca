"""A fine-tuned reader that commit 883cde5 trained, over a tiny encoder that the test makes."""

import json
import shutil
from dataclasses import replace

import pytest
import toy_corpus
from places import ROOT

import antecede
from antecede import ModelError
from antecede.api.resolver import load_model

pytest.importorskip("torch", reason="needs the extra `neural`")
pytest.importorskip("transformers", reason="needs the extra `neural`")

import tiny_bert

from antecede.resolver.neural import reader, storage


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """The stored reader names its encoder by a relative path."""
    folder = tmp_path_factory.mktemp("fine-tuned")
    shutil.unpack_archive(ROOT / "tests/stored/release-883cde5-reader.tar.xz", folder)
    tiny_bert.write(folder / "encoder")
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        yield folder


@pytest.fixture(scope="module")
def network(folder):
    return storage.load_neural(folder, "cpu").network


def spelled(network, pieces):
    return "".join(network.tokenizer.convert_ids_to_tokens(pieces.tolist())).replace("#", "")


def test_a_window_marks_the_head_and_ends_with_its_sentence(network):
    lines = [
        reader.Line("kim", ["ann", "met", "bo"]),
        reader.Line("", ["so", "they", "left"]),
        reader.Line("", ["unseen"]),
    ]
    (window,) = network.windows(lines, [4])
    assert spelled(network, window.pieces) == "[CLS]kimannmetboso[UNK]they[UNK]left[SEP]"
    assert spelled(network, window.pieces[[*window.places, window.head]]) == "ambst"


def test_a_window_has_only_the_words_that_start_within_reach(network):
    (window,) = network.windows([reader.Line("", [*["abcdefg"] * 100, "\u200b", "we"])], [101])
    assert (window.first, len(window.places)) == (92, 9)
    assert spelled(network, window.pieces[window.places]) == "a" * 8 + "[UNK]"


def test_it_reads_as_it_did_in_that_release(folder, network):
    lines = [reader.Line("", ["ann", "met", "bo"]), reader.Line("", ["they", "left"])]
    (reading,) = network.read(list(network.windows(lines, [3])))
    stored = json.loads((folder / "reading.json").read_bytes())
    # A processor with bfloat16 rounds more.
    assert [reading.split, *reading.members] == pytest.approx(stored, abs=0.05)


@pytest.mark.slow
def test_a_model_with_it_opens_and_its_scores_reach_the_result(folder):
    model = replace(load_model(None), neural=storage.load_neural(folder, "cpu"))
    antecede.Resolver(model, "builtin").save(folder / "model")
    toy_corpus.write(folder / "test", [20])
    with_reader, without = (
        next(iter(antecede.load(folder / "model", scorer=scorer).resolve_files(folder / "test")))
        for scorer in (None, "sets")
    )
    assert len({path.stat().st_mode for path in (folder / "model").glob("neural.*")}) == 1
    one, other = with_reader.find("They"), without.find("They")
    assert one.status == other.status == "split"
    assert one.score != other.score
    for result, mention, readers in ((with_reader, one, 1), (without, other, 0)):
        judgement = result.explain(mention).detectors["split"]
        assert judgement.probability == pytest.approx(mention.score, abs=0.001)
        assert [reason.feature for reason in judgement.reasons].count("with_reader") == readers
        added = sum(reason.contribution for reason in judgement.reasons)
        assert judgement.base + added == pytest.approx(judgement.score)


def test_a_changed_encoder_is_explained(folder, tmp_path, monkeypatch):
    tiny_bert.write(tmp_path / "encoder", width=8)
    monkeypatch.chdir(tmp_path)
    with pytest.raises(ModelError, match="do not fit the encoder"):
        storage.load_neural(folder, "cpu")
