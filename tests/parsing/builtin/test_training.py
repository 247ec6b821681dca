import random

import pytest
import toy_corpus
from trees import parsed

from antecede.corpus.reading import read_string
from antecede.evaluation.metrics.attachment import attachment
from antecede.parsing.builtin.parser import BuiltinParser

for module in ("torch", "transformers", "onnx"):
    pytest.importorskip(module, reason="needs the extra `rebuild`")

import tiny_bert  # noqa: E402

from antecede.parsing.builtin.training import student, teacher, trees  # noqa: E402


@pytest.mark.slow
def test_the_recipe_learns_a_toy_treebank(tmp_path):
    *treebank, unseen = (next(read_string(toy_corpus.document(n), "toy")) for n in range(41))
    encoder, gold = str(tiny_bert.write(tmp_path / "encoder")), list(trees.trees_of(treebank))
    silver = list(teacher.Teacher(gold, encoder, epochs=8).labelled(own.forms for own in gold))
    assert sum(own in gold for own in silver) > 0.8 * len(gold)
    student.pretrain_student(treebank, silver, encoder, tmp_path, epochs=8)
    halves = tmp_path / "a", tmp_path / "b"
    student.train_parsers(
        treebank, silver, tmp_path, folder=tmp_path / "whole", half_folders=halves, epochs=2
    )
    assert attachment([(unseen, BuiltinParser(tmp_path / "whole").parse(unseen))])["las"] > 90


def test_a_clause_is_cut_down_to_a_name_and_its_verb_unless_the_verb_has_an_object():
    stood = "She/PRP/2/nsubj stood/VBD/0/root slowly/RB/2/advmod ././2/punct"
    sold = "She/PRP/2/nsubj sold/VBD/0/root it/PRP/2/obj ././2/punct"
    given = trees.trees_of([parsed(stood), parsed(sold)])
    found = list(trees.with_other_names(given, ["Oda"], random.Random(0)))
    assert [(" ".join(own.forms), own.heads) for own in found] == [
        ("Oda stood .", [1, 1, 1]),
        ("Oda stood slowly .", [1, 1, 1, 1]),
    ]
