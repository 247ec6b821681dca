"""Every command and Python example of the manual runs, and prints what its page shows.

With `ANTECEDE_REWRITE=1`, what an example prints is written into its page instead.
"""

import json
import os
import re
from pathlib import Path

import pytest
from command import forget_the_users_files
from docs.pages import PAGES, commands_in_prose, examples_in
from docs.reader import Reader
from joblib import parallel_config
from places import ROOT

from antecede.rebuild import inputs
from docs import stand_ins, surroundings

NEURAL = r"--neural|neural=True|--scorer neural|antecede\.rebuild CORPORA"
NEEDS = {
    r"spacy\.load": ["en_core_web_sm"],
    "import stanza": ["stanza"],
    "import pandas": ["pandas"],
    "semantic_text_splitter": ["semantic_text_splitter"],
    r"\.docx": ["anydoc"],
    "--scheduler": ["distributed"],
    NEURAL: ["torch", "transformers"],
    r"antecede\.rebuild CORPORA": ["onnx"],
}
STUDIED = set()
"""Several pages give the same study, which is slow, and whose files no other example reads."""


@pytest.fixture
def reader(run, tmp_path, monkeypatch, few_trees, quick_charts):
    stand_ins.write_into(tmp_path)
    monkeypatch.chdir(tmp_path)
    surroundings.use_toy_corpora(monkeypatch, tmp_path)
    with parallel_config("sequential"):  # Another process would not have the stand-ins.
        yield Reader(run, STUDIED)
    forget_the_users_files()


def all_examples_in(page):
    return [*examples_in(page), *commands_in_prose(page)]


def outputs_that_differ(page, reader):
    found = [(example, reader.follow(example)) for example in all_examples_in(page)]
    return [
        (example, printed)
        for example, printed in found
        if None not in (example.shown, printed) and not example.agrees_with(printed)
    ]


def rewritten(page, differences):
    for example, printed in reversed(differences):
        page = example.put_in(page, printed)
    return page


def check_the_rebuilt_models(models, work):
    """Only here does the recipe run with all of its inputs."""
    manifest = json.loads((models / "resolver/manifest.json").read_bytes())
    assert manifest["training_data"] == inputs.checked(Path("CORPORA")).record
    assert "network.safetensors" in manifest["files"]
    assert (models / "parser/analyser.onnx").exists()
    assert "bought the boat" in (work / "silver/passages.conllu").read_text(encoding="utf-8")


@pytest.mark.slow
@pytest.mark.parametrize(
    "path",
    [path for path in PAGES if all_examples_in(path.read_text(encoding="utf-8"))],
    ids=lambda path: path.relative_to(ROOT).as_posix(),
)
def test_a_pages_examples_run_and_print_what_it_shows(path, reader, tmp_path, monkeypatch):
    page = path.read_text(encoding="utf-8")
    sources = "\n".join(example.source for example in all_examples_in(page))
    needed = [name for sign, names in NEEDS.items() if re.search(sign, sources) for name in names]
    for name in needed:
        pytest.importorskip(name, reason=f"its examples need {name}")
    if "stanza" in needed:
        surroundings.use_untrained_stanza(monkeypatch, tmp_path)
    if "torch" in needed:
        surroundings.use_untrained_encoders(monkeypatch, tmp_path.parent)
    if "onnx" in needed:
        surroundings.list_toy_inputs(monkeypatch, tmp_path)
    differences = outputs_that_differ(page, reader)
    if "onnx" in needed:
        check_the_rebuilt_models(tmp_path / "app/models", tmp_path / "work")
    if os.environ.get("ANTECEDE_REWRITE"):
        path.write_text(rewritten(page, differences), encoding="utf-8")
    else:
        assert rewritten(page, differences) == page, "if it is right, set ANTECEDE_REWRITE=1"


def test_a_wrong_output_is_found_and_rewritten(reader):
    page = (
        "```pycon\n>>> print('a', 'b', 'c', sep='\\n')\nz\n...\n>>> 2 + 2\n>>> 7\n7\n```\n\n"
        '```console\n$ echo "Hi." > a.txt\n$ antecede convert a.txt --to text\nBye.\n```\n'
    )
    mended = page.replace("z", "a").replace("+ 2\n", "+ 2\n4\n").replace("Bye", "Hi")
    assert rewritten(page, outputs_that_differ(page, reader)) == mended
    assert outputs_that_differ(mended, reader) == []


@pytest.mark.parametrize(
    ("command", "complaint"),
    [
        ("antecede serve --prot 1", "No such option"),
        ("antecede resolve absent.txt", "absent.txt"),
        ("antecede study curve $gum/train --groups form -o study", "for the stages study"),
        ("antecede corpus silver story.txt -o a.conllu", "wrote nothing"),
        ("python -m antecede.rebuild absent --work work", "gum: "),
        ('pip install ".[nothing]"', "nothing"),
    ],
)
def test_a_wrong_command_is_found(reader, command, complaint):
    with pytest.raises(Exception, match=complaint):
        outputs_that_differ(f"```sh\n{command}\n```\n", reader)


def test_a_command_in_a_sentence_runs_unless_it_is_only_named(reader):
    outputs_that_differ("`antecede score`, or `antecede convert\nann.marked -o a.json`.", reader)
    assert Path("a.json").exists()
    with pytest.raises(AssertionError, match="Missing option '-o'"):
        outputs_that_differ("Run `antecede study errors $gum/dev`.", reader)
