import pytest
import toy_corpus

from antecede.corpus.reading import read_string
from antecede.evaluation.metrics.attachment import attachment
from antecede.parsing.builtin.parser import BuiltinParser

for module in ("torch", "transformers", "onnx"):
    pytest.importorskip(module, reason="needs the extra `rebuild`")

import tiny_bert  # noqa: E402

from antecede.parsing.builtin.training import train_parsers  # noqa: E402


@pytest.mark.slow
def test_the_recipe_learns_a_toy_treebank(tmp_path):
    *treebank, unseen = (next(read_string(toy_corpus.document(n), "toy")) for n in range(41))
    train_parsers(
        treebank,
        folder=tmp_path / "whole",
        half_folders=(tmp_path / "a", tmp_path / "b"),
        pretrained=str(tiny_bert.write(tmp_path / "encoder")),
        epochs=12,
        half_epochs=1,
    )
    assert attachment([(unseen, BuiltinParser(tmp_path / "whole").parse(unseen))])["las"] > 90
