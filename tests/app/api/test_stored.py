"""What commit f400d7f stored still opens: a toy model with its count table, and JSON results."""

import json
import shutil

import pytest
import toy_corpus
from places import STORED

import antecede
from antecede.features.resources.counts import GAP, CountTable, stem


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    folder = tmp_path_factory.mktemp("stored")
    shutil.unpack_archive(STORED / "model-format-1.tar.xz", folder)
    return folder / "model"


def resolved_with(model, tmp_path):
    (tmp_path / "toy.conllu").write_text(toy_corpus.document(77))
    return next(antecede.load(model).resolve_files(tmp_path / "toy.conllu"))


def in_the_keys_of(old, new):
    """Keys may be added to a result."""
    if isinstance(old, dict):
        return {key: in_the_keys_of(value, new[key]) for key, value in old.items()}
    if isinstance(old, list):
        return [in_the_keys_of(*both) for both in zip(old, new, strict=True)]
    return new


def test_a_model_gives_the_result_that_it_gave(model, tmp_path):
    expected = json.loads((STORED / "model-format-1-result.json").read_text())
    antecede.load(model).save(tmp_path / "copy")
    for folder in (model, tmp_path / "copy"):
        found = resolved_with(folder, tmp_path).to_dict()
        assert in_the_keys_of(expected, found) == expected


def test_a_model_without_the_learner_of_replacements_uses_the_weakest_link(model, tmp_path):
    result = resolved_with(model, tmp_path)
    first = result.edits(0)[0]
    pronoun = next(mention for mention in result.mentions if mention.start == first.start)
    assert first.score == pronoun.score


def test_a_count_table_has_its_counts(model):
    assert CountTable(model).fillers([GAP, *map(stem, ("is", "hard", "to"))]).it == pytest.approx(
        12, rel=0.05
    )


def test_a_result_reads_back_whole():
    (result,) = antecede.read(STORED / "story-format-1.json")
    assert result.to_dict() == json.loads((STORED / "story-format-1.json").read_text())


def test_a_result_is_rewritten_by_its_weakest_links():
    (result,) = antecede.read(STORED / "story-format-1.json")
    she, it, her = (result.find(text).score for text in ("She", "it", "her"))
    assert [(edit.text, edit.score) for edit in result.edits(0)[:3]] == [
        ("Ida Holm", she),
        ("the small boat", it),
        ("Ida Holm's", min(she, her)),
    ]
