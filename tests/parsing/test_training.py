import toy_corpus

from antecede.corpus.reading import read_string
from antecede.corpus.running_text import read_running_text
from antecede.evaluation.parsers import attachment
from antecede.parsing.builtin import BuiltinParser
from antecede.parsing.training import train_parsers
from antecede.parsing.vectors import build_vectors


def test_the_recipe_learns_a_toy_treebank(tmp_path):
    *treebank, unseen = (next(read_string(toy_corpus.document(n), "toy")) for n in range(41))
    (tmp_path / "text.txt").write_text("\n\n".join(document.text for document in treebank))
    words, vectors = build_vectors(read_running_text([tmp_path / "text.txt"]), width=8)
    halves = tmp_path / "a", tmp_path / "b"
    folder = tmp_path / "whole"
    train_parsers(
        treebank, words, vectors, folder=folder, half_folders=halves, epochs=8, half_epochs=2
    )
    assert attachment([(unseen, BuiltinParser(folder).parse(unseen))])["las"] > 90
