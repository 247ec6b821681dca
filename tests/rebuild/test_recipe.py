"""The whole recipe on toy inputs, and what it says when they are not the listed ones."""

import gzip
import json
import shutil
from dataclasses import asdict, replace
from pathlib import Path
from zlib import crc32

import pytest
import toy_corpus

import antecede
from antecede.rebuild import contents, everyday, inputs, recipe, steps
from antecede.shipped import EVERYDAY, PLURALS, RESOLVER

LEFT_OUT = "ewt litbank litbank-quotations gap tne gumbridge gender-number wordnet plurals".split()
LEFT_OUT += ["everyday"]


@pytest.fixture
def corpora(tmp_path, monkeypatch):
    """With a manifest that lists them."""
    folder = tmp_path / "corpora"
    for name in ("gum", "text", "parser-encoder", "teacher-encoder"):
        (folder / name).mkdir(parents=True)
    toy_corpus.write(folder / "gum/train", range(20))
    toy_corpus.write(folder / "gum/dev", range(20, 22))
    (folder / "text/a.txt").write_text(
        "A pear grew. It fell on the roof. We saw it and sold it.\n\n" * 50
    )
    for name in ("parser-encoder", "teacher-encoder"):
        (folder / name / "config.json").write_text("{}")
    local = [replace(own, source="here") for own in inputs.listed().values()]
    entries = [replace(o, sha256=o.checksum(o.paths(o.folder(folder)))) for o in local]
    (tmp_path / "inputs.json").write_text(json.dumps(list(map(asdict, entries))))
    monkeypatch.setattr(inputs, "MANIFEST", tmp_path / "inputs.json")
    return folder


def test_a_missing_input_stops_it_and_can_be_left_out(corpora):
    with pytest.raises(antecede.InputError, match=r"ewt: .* has no train.conllu.*--without ewt"):
        inputs.checked(corpora, LEFT_OUT[1:])
    record = inputs.checked(corpora, LEFT_OUT).record
    assert ["left_out" in entry for entry in record] == [n in LEFT_OUT for n in inputs.listed()]


def test_a_different_input_stops_it_unless_it_is_wanted(corpora):
    (corpora / "text/a.txt").write_text("Other words.")
    with pytest.raises(antecede.InputError, match=r"text: .* is not the listed copy.*--own text"):
        inputs.checked(corpora, LEFT_OUT)
    record = inputs.checked(corpora, LEFT_OUT, ["text"]).record
    assert [e.get("revision") for e in record].count("the builder's own copy") == 1


@pytest.mark.parametrize(
    ("without", "own", "message"),
    [(["gum"], [], "without gum"), ([], ["text"], "Add --without plurals"), (["gun"], [], "not a")],
)
def test_a_choice_that_cannot_work_is_refused(corpora, without, own, message):
    with pytest.raises(ValueError, match=message):
        inputs.checked(corpora, without, own)


@pytest.mark.slow
@pytest.mark.usefixtures("few_trees")
@pytest.mark.parametrize("is_least", [True, False], ids=["least", "with its parser and network"])
def test_it_builds_a_model_that_resolves_and_records_its_inputs(corpora, tmp_path, is_least):
    for module in ("torch", "transformers", "onnx"):
        pytest.importorskip(module, reason="needs the extra `rebuild`")
    import tiny_bert

    own = ["parser-encoder"] + ["teacher-encoder"] * (not is_least)
    for name in own:
        shutil.rmtree(corpora / name)
        tiny_bert.write(corpora / name)
    work, output = tmp_path / "work", tmp_path / "models"
    without = LEFT_OUT + ["text", "teacher-encoder"] * is_least
    recipe.rebuild(corpora, work, output, without, own, keep_parser=is_least)
    manifest = json.loads((output / "resolver/manifest.json").read_bytes())
    assert manifest["training_data"] == inputs.checked(corpora, without, own).record
    assert ("network.safetensors" in manifest["files"]) != is_least
    scores = antecede.evaluate(corpora / "gum/dev", model=output / "resolver", setting="gold-trees")
    assert scores["conll"] > 80
    others = without[:-1] if is_least else [*without, "teacher-encoder"]
    with pytest.raises(antecede.InputError, match="not made from the same inputs"):
        recipe.rebuild(corpora, work, output, others, own, keep_parser=is_least)
    with pytest.raises(antecede.InputError, match="not made from the same inputs"):
        recipe.rebuild(corpora, work, output, without, own, keep_parser=not is_least)


def test_the_shipped_model_was_built_from_all_of_the_listed_inputs():
    record = json.loads((RESOLVER / "manifest.json").read_bytes())["training_data"]
    assert [e.get("sha256") for e in record] == [o.sha256 for o in inputs.listed().values()]
    assert inputs.checksum([PLURALS]) == inputs.listed()["plurals"].sha256
    own = inputs.listed()["everyday"]
    assert own.checksum(own.paths(EVERYDAY)) == own.sha256


def test_no_step_reads_a_non_commercial_genre(corpora):
    for genre in ("news", *steps.NON_COMMERCIAL):
        for split in ("train", "dev"):
            text = toy_corpus.document(0).replace("newdoc id = ", f"newdoc id = {genre}-")
            (corpora / f"gum/{split}/GUM_{genre}_toy.conllu").write_text(text)
    found = inputs.checked(corpora, LEFT_OUT, ["gum"])
    for name in ("treebank", "dev"):
        names = [Path(document.source).stem for document in steps.corpus(found, name)]
        assert [own for own in names if own.startswith("GUM_")] == ["GUM_news_toy"]


def test_the_gender_counts_are_the_same_whole_or_in_parts(tmp_path):
    rows, wanted = b"aunt\t1 90 2 3\nuncle\t80 1 2 3\n", inputs.listed()["gender-number"]
    packings = {
        "whole": {"gender.data.gz": rows},
        "parts": {"gender.aa.gz": rows[:20], "gender.ab.gz": rows[20:]},
        "changed": {"gender.data.gz": rows.replace(b"90", b"91")},
    }
    sums = []
    for name, files in packings.items():
        (tmp_path / name).mkdir()
        for file, content in files.items():
            (tmp_path / name / file).write_bytes(gzip.compress(content))
        sums.append(wanted.checksum(wanted.paths(tmp_path / name)))
    assert sums[0] == sums[1] != sums[2]


def test_tne_is_the_same_in_any_order_and_with_other_keys_and_articles(tmp_path):
    def checksum(*records):
        lines = "".join(json.dumps(record) + "\n" for record in records)
        (path := tmp_path / "train.jsonl.gz").write_bytes(gzip.compress(lines.encode()))
        return inputs.listed()["tne"].checksum([path])

    def article(name, chain="cc0", members=("np0", "np1"), **more):
        nps = [{"id": f"np{n}", "first_char": 8 * n, "last_char": 8 * n + 3} for n in range(2)]
        links = {"coref": [{"id": chain, "members": members}], "np_relations": []}
        return {"id": name, "text": "Ida saw Ida", "nps": nps, **links, **more}

    ours = checksum(article("r100"), article("r101"))
    assert ours == checksum(article("r101", "cc7", tokens=[]), article("other"), article("r100"))
    assert ours != checksum(article("r100"), article("r101", members=["np0"]))


def test_marks_go_back_on_their_passage_and_on_no_other():
    text, marks = "Ida met Bo. They left.", "0[ 3]#1 8[ 10]#2 12[ 16]#3"
    place = "ewt", "d", "4", "26", f"{crc32(text.encode()):08x}"
    passage = everyday.Passage("a", "train", *place, marks, "#3 = #1 + #2")
    assert passage.marked(f"Hi. {text} Bye.") == (
        "== a ==\n[Ida]#1 met [Bo]#2. [They]#3 left.\n\n#3 = #1 + #2\n\n"
    )
    with pytest.raises(antecede.InputError, match="d is not the text that a was marked on"):
        passage.marked(f"Oh, hi. {text}")


@pytest.mark.parametrize(
    ("document", "title"),
    [
        ("Otter\n\n" + "The otter is a mammal that swims. " * 3, "Otter"),
        (
            "Produced by Some One\n\nTHE WEIR\n\nBy A. Writer\n\n" + "Words. " * 20,
            "THE WEIR / By A. Writer",
        ),
    ],
)
def test_a_text_is_listed_by_its_title(document, title):
    assert contents.title_of(document) == title
