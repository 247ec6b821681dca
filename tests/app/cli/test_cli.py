import json
import os
import re
import signal
import subprocess
import sys
from unittest.mock import Mock

import pytest
from command import IN_SMALL_BATCHES
from trees import STORY

from antecede.corpus.errors import how_to_install

COMMAND = [sys.executable, "-m", "antecede"]


def results(output):
    return [json.loads(line) for line in output.splitlines()]


def test_json_has_the_documented_keys(run):
    (result,) = results(run("resolve", "-", "--to", "json", stdin="Susan lost her map.").stdout)
    assert {"format": 1, "id": "stdin", "text": "Susan lost her map."}.items() <= result.items()
    her = result["mentions"][-1]
    assert 0.5 < her.pop("score") <= 1
    assert 0.5 < her.pop("link_score") <= 1
    assert her.pop("information_status") == "given"
    assert her == {
        "start": 11,
        "end": 14,
        "head": 11,
        "text": "her",
        "status": "old",
        "type": None,
        "entity": 0,
        "antecedent": 0,
        "sentence": 0,
        "speaker": None,
    }
    assert result["entities"][0] == {
        "id": 0,
        "name": "Susan",
        "members": [],
        "type": "person",
        "gender": "feminine",
        "number": "singular",
        "aliases": ["Susan"],
    }


def test_an_empty_file_or_text_is_an_empty_result(run, tmp_path):
    (tmp_path / "empty.conllu").touch()
    for arguments in (["empty.conllu"], ["--text", ""]):
        done = run("resolve", *arguments, "--to", "json")
        assert (done.returncode, [r["mentions"] for r in results(done.stdout)]) == (0, [[]])


@pytest.mark.parametrize("jobs", ["1", pytest.param("2", marks=pytest.mark.slow)])
def test_bad_files_are_reported_and_the_others_written_in_order(run, story, tmp_path, jobs):
    (tmp_path / "cut.conllu").write_text(STORY + STORY[:100])
    (tmp_path / "last.conllu").write_text(STORY.replace("id = story", "id = last"))
    done = run(
        "resolve", story, "absent.txt", "cut.conllu", "last.conllu", "--to", "json", "-j", jobs
    )
    assert done.returncode == 1
    assert [result["id"] for result in results(done.stdout)] == ["story", "last"]
    assert "absent.txt: there is no such file" in done.stderr
    assert "cut.conllu:29: a CoNLL-U line has 10 columns" in done.stderr


@pytest.mark.parametrize("sentences", [1, 50])
def test_a_text_in_place_of_a_path_is_told_to_add_the_option(run, sentences):
    assert "add --text" in run("resolve", "Ann left. " * sentences).stderr


@pytest.mark.parametrize("group", [(), ("corpus",), ("counts",)])
def test_the_list_of_commands_cuts_no_summary_short(run, group):
    assert "..." not in run(*group, "--help").stdout.partition("Commands:")[2]


def test_a_missing_extra_can_be_installed_without_a_clone():
    in_a_clone, without = how_to_install("spacy").splitlines()
    assert in_a_clone.endswith('pip install ".[spacy]"')
    assert re.findall(r' "(\w+)', without) == ["click", "spacy"]


@pytest.mark.parametrize(
    ("fault", "said"),
    [
        ("libgomp.so.1: cannot open shared object file", "apt install libgomp1"),
        ("dlopen(lib_lightgbm.dylib): Library not loaded: @rpath/libomp.dylib", "brew install"),
        ("libm.so.6: cannot open shared object file", "libm.so.6"),
    ],
)
def test_a_system_library_that_is_missing_is_named(run, monkeypatch, fault, said):
    monkeypatch.setattr("antecede.cli.resolve.resolver_for", Mock(side_effect=OSError(fault)))
    assert said in run("resolve", "--text", "Ann left.").stderr


def test_a_missing_model_is_reported(run, story):
    done = run("resolve", story, "--model", "absent")
    assert (done.returncode, done.stdout) == (1, "")
    assert "absent: this is not a model" in done.stderr


@pytest.mark.parametrize(
    "arguments",
    [
        "resolve story.conllu --text Hi",
        "resolve story.conllu --to pdf",
        "resolve story.conllu -j 0",
        "resolve story.conllu -o ./story.conllu",
        "convert story.conllu -o . --to conllu",
        "convert story.conllu",
        "evaluate story.conllu --setting gold-anaphors",
        "evaluate story.conllu --folds 2 --model m",
        "evaluate story.conllu --task expletive --detector evans",
        "evaluate story.conllu --task expletive --detector poesio --folds 2",
        "evaluate story.conllu --task it-class",
        "resolve story.conllu --rules same-head --integration ilp",
        "corpus get ontonotes",
        "resolve story.conllu --once-per sentence",
        "resolve story.conllu --to text --name Ann",
        "resolve story.conllu --to text --chunks 9:2",
        "resolve story.conllu --to text --chunks 0:9 --once-per sentence",
    ],
)
def test_wrong_usage_exits_with_2_and_changes_nothing(run, story, arguments):
    done = run(*arguments.split())
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr
    assert story.read_text() == STORY


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/stdin")
def test_a_file_on_standard_input_is_not_overwritten_either(story):
    with story.open() as file:
        command = [*COMMAND, "convert", "-", "--to", "json", "-o", story]
        assert subprocess.run(command, stdin=file, capture_output=True, check=False).returncode == 2
    assert story.read_text() == STORY


def test_a_folder_gets_a_file_for_each_input_even_of_the_same_name(run, story, tmp_path):
    (tmp_path / "story.txt").write_text(STORY)
    assert run("convert", story, "story.txt", "-o", "out/", "--to", "json").returncode == 0
    assert sorted(path.name for path in (tmp_path / "out").glob("[!.]*")) == [
        "story-2.json",
        "story.json",
    ]


def test_a_failed_run_leaves_the_old_output(run, tmp_path):
    (tmp_path / "out.json").write_text("old")
    assert run("convert", "absent.conllu", "-o", "out.json").returncode == 1
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_a_conversion_warns_of_what_it_loses(run, story):
    assert "members of plurals (1)" in run("convert", story, "--to", "conll-2012").stderr
    assert run("convert", story, "--to", "conllu").stderr == ""


@pytest.mark.parametrize("output", ["out.conllu", "out.json"])
def test_scoring_the_output_gives_what_evaluate_gives(run, story, output):
    run("resolve", story, "-o", output)
    scored = json.loads(run("score", story, output, "--json").stdout)
    evaluated = json.loads(run("evaluate", story, "--setting", "gold-trees", "--json").stdout)
    assert scored.items() <= evaluated.items()
    assert evaluated.keys() - scored.keys() == {"task", "setting", "brier", "calibration_error"}
    assert "CoNLL F1" in run("score", story, output).stdout


def test_accuracies_do_not_stand_under_the_heading_f1(run, story):
    table = run("evaluate", story, "--task", "pronoun").stdout
    assert ("accuracy" in table, "F1" in table) == (True, False)


@pytest.mark.parametrize("arguments", [["--help"], ["score", "story.conllu", "story.conllu"]])
def test_help_and_score_import_neither_spacy_nor_lightgbm(story, arguments):
    command = [sys.executable, "-X", "importtime", "-m", "antecede", *arguments]
    imports = subprocess.run(
        command, cwd=story.parent, capture_output=True, text=True, check=True
    ).stderr
    assert "antecede.cli" in imports
    assert "spacy" not in imports
    assert "lightgbm" not in imports


@pytest.mark.usefixtures("plain_install")
@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize("jobs", ["1", "2"])
@pytest.mark.parametrize(("stop", "status"), [("close", 0), ("interrupt", 130)])
def test_a_closed_pipe_and_ctrl_c_end_quietly(story, stop, status, jobs):
    story.write_text(STORY * 400)
    command = [*IN_SMALL_BATCHES, "resolve", story, "--to", "json", "-j", jobs]
    with subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
        # A shell's background job ignores the signal, and so would its children.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        process.stdout.readline()
        if stop == "close":
            process.stdout.close()
        else:
            os.killpg(process.pid, signal.SIGINT)
            process.stdout.read()
        assert (process.stderr.read().strip(), process.wait()) == (b"", status)


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_escape_codes_in_any_format_do_not_reach_a_terminal(story):
    story.write_text(STORY.replace("van", "v\x1b[2Jan"))
    ours, terminal = os.openpty()
    subprocess.run([*COMMAND, "convert", story, "--to", "text"], stdout=terminal, check=True)
    assert rb"the vet's v\x1b[2Jan" in os.read(ours, 1_000)


def test_resolving_stores_no_identifier_for_onnx_runtimes_telemetry(run, tmp_path, monkeypatch):
    for name in ("ORT_DISABLE_TELEMETRY", "XDG_CACHE_HOME", "CI"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("HOME", str(tmp_path))
    assert run("resolve", "--text", "Ann left.", process=True).returncode == 0
    assert list(tmp_path.rglob("*onnxruntime*")) == []
