"""A run loses nothing of the user's, and can be made again."""

import gzip
import json
import os
import signal
import subprocess
import sys

import pytest
from trees import STORY

import antecede
from antecede import InputWarning, ModelError
from antecede.corpus.io import authorship
from antecede.resolver.storage import check_destination

COMMAND = [sys.executable, "-m", "antecede"]
PILOT = "The pilot lost her map."


@pytest.fixture
def files(tmp_path):
    def write(contents):
        for name, text in contents.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(text)

    return write


def names(folder):
    return sorted(path.name for path in folder.iterdir() if path.name != ".antecede-written")


def ids(text):
    return [json.loads(line)["id"] for line in text.splitlines()]


def test_a_chosen_name_replaces_only_what_antecede_wrote(run, files, tmp_path):
    files({"a/tale.md": "Hi.", "a/tale.txt": "mine"})
    command = ("convert", "a/tale.md", "--to", "text", "-o", "a/")
    assert run(*command).returncode == 2
    assert (tmp_path / "a/tale.txt").read_text() == "mine"
    (tmp_path / "a/tale.txt").unlink()
    assert [run(*command).returncode for _ in range(2)] == [0, 0]
    files({"a/tale.txt": "edited"})
    assert "did not write" in run(*command).stderr


def test_a_corrected_draft_survives_the_same_command_again(run, files, tmp_path):
    files({"tale.txt": "Ann left.", "tale.marked": ""})
    command = ("convert", "tale.txt", "-o", "tale.marked")
    assert [run(*command).returncode for _ in range(2)] == [0, 0]
    (tmp_path / "tale.marked").write_text("[Ann]#1 left.")
    assert "has been edited" in run(*command).stderr
    assert (tmp_path / "tale.marked").read_text() == "[Ann]#1 left."


def test_authorship_is_known_without_extended_attributes(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    (path := tmp_path / "a.txt").write_text("ours")
    assert not authorship.is_free(path)
    authorship.mark_as_written(path, path)
    assert authorship.is_free(path)
    path.write_text("edited")
    assert not authorship.is_free(path)


def test_rewritten_markup_keeps_its_suffix(run, files, tmp_path):
    files({"in/a.md": "Hi.", "in/b.html": "<p>Hi.</p>", "in/c.log": "Hi."})
    run("convert", "in", "--to", "text", "-o", "out/")
    assert names(tmp_path / "out") == ["a.md", "b.html", "c.txt"]


@pytest.mark.parametrize("output", ["in/out/", "in/", "in/all.json"])
def test_a_run_does_not_read_its_own_output(run, files, tmp_path, output):
    files({"in/a.txt": "Hi.", "in/b.txt": "Bye."})
    for _ in range(2):
        assert run("convert", "in", "--to", "json", "-o", output).returncode == 0
    written = "".join(path.read_text() for path in sorted(tmp_path.rglob("*.json")))
    assert ids(written) == ["a", "b"]


def test_skipped_files_are_named_and_a_named_one_is_read(run, files, tmp_path):
    files({"in/a.txt": "Hi.", "in/README.md": "Read me.", "in/.git/HEAD": "x"})
    assert "skipped .git/, README.md." in run("convert", "in", "--to", "json").stderr
    assert ids(run("convert", "in/README.md", "--to", "json").stdout) == ["README"]
    with pytest.warns(InputWarning, match="README.md"):
        list(antecede.read(tmp_path / "in"))


def test_inputs_with_one_stem_get_different_ids(files, tmp_path):
    files(dict.fromkeys(["a/one.txt", "b/one.txt", "a/two.md", "a/two.txt", "b/own.txt"], "Hi."))
    files(dict.fromkeys(["a/rows.jsonl", "b/rows.jsonl"], '{"text": "Hi."}'))
    assert [result.id for result in antecede.read(tmp_path)] == [
        *("a/one", "a/rows-1", "two.md", "two.txt"),
        *("b/one", "own", "b/rows-1"),
    ]


def test_a_partial_output_does_not_replace_a_complete_one(run, files, tmp_path):
    files({"a.txt": "Hi.", "b.txt": "Bye.", "all.partial.json": "mine"})
    command = ("convert", "a.txt", "b.txt", "-o", "all.json")
    run(*command)
    files({"b.txt": "%PDF-1.7"})
    done = run(*command)
    assert (done.returncode, "all.partial-2.json" in done.stderr) == (1, True)
    assert ids((tmp_path / "all.json").read_text()) == ["a", "b"]
    assert ids((tmp_path / "all.partial-2.json").read_text()) == ["a"]
    files({"b.txt": "Bye."})
    run(*command)
    assert names(tmp_path) == ["a.txt", "all.json", "all.partial.json", "b.txt"]


def test_an_output_that_only_looks_partial_stays(run, files, tmp_path):
    files({"in/a.partial.txt": "Hi.", "in/a.txt": "Bye."})
    run("convert", "in", "--to", "json", "-o", "out/")
    assert names(tmp_path / "out") == ["a.json", "a.partial.json"]


@pytest.mark.parametrize("output", ["out/", "out/a.json"])
def test_an_input_without_records_leaves_no_stale_output(run, files, tmp_path, output):
    for text in ("id,text\n1,Hi.\n", "id,text\n"):
        files({"a.csv": text})
        assert run("convert", "a.csv", "--to", "json", "-o", output).returncode == 0
    assert (tmp_path / "out/a.json").read_text() == ""


def test_a_compressed_name_gets_the_format_under_it(run, story, tmp_path):
    run("convert", story, "-o", "a.json.gz")
    assert ids(gzip.decompress((tmp_path / "a.json.gz").read_bytes())) == ["story"]
    assert run("convert", story, "--to", "json", "-o", "a.zip").returncode == 2


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_sigterm_leaves_no_file(tmp_path):
    command = [*COMMAND, "convert", "-", "-o", tmp_path / "out.json"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        os.write(process.stdin.fileno(), b'{"text": "Hi."}\n{"text": 1}\n')
        process.stderr.readline()
        assert names(tmp_path)
        process.terminate()
        assert (process.wait(), names(tmp_path)) == (128 + signal.SIGTERM, [])


@pytest.mark.usefixtures("plain_install")
@pytest.mark.parametrize("jobs", ["1", "2"])
def test_records_on_standard_input_are_answered_as_they_arrive(jobs):
    command = [*COMMAND, "resolve", "--to", "jsonl", "--confidence", "0", "-j", jobs]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        for number in range(2):
            record = {"n": number, "text": PILOT}
            os.write(process.stdin.fileno(), f"{json.dumps(record)}\n".encode())
            answer = json.loads(process.stdout.readline())
            assert answer == record | {"resolved_text": "The pilot lost the pilot's map."}
    assert process.returncode == 0


def test_records_come_back_with_their_chunks_and_a_bad_one_is_reported(run, files, tmp_path):
    body = "Mira sang. She bowed, and she left."
    rows = [f'a;{body};"[[0, 10], [11, 35]]"', f"b;{body};[[0, 99]]", "c;Hi.;"]
    files({"in.csv": "\n".join(["key;body;parts", *rows])})
    options = ["--text-field", "body", "--chunks-field", "parts", "--name", "Mira=Dr Oak"]
    done = run("resolve", "in.csv", *options, "--confidence", "0", "-o", "out.csv")
    assert (done.returncode, "in.csv:3: a chunk ends at 99" in done.stderr) == (1, True)
    assert (tmp_path / "out.csv").read_text().splitlines() == [
        "key;body;parts;resolved_text;resolved_chunks;chunk_entities",
        f"{rows[0]};Mira sang. Dr Oak bowed, and she left.;"
        '"[""Mira sang."", ""Dr Oak bowed, and she left.""]";"[[""Mira""], [""Mira""]]"',
        "c;Hi.;;Hi.;[];[]",
    ]


def test_a_jsonl_name_gives_records_for_records_and_results_for_the_rest(run, files, tmp_path):
    files({"a.csv": "id,text\n1,Hi.\n", "b.txt": "Bye."})
    run("convert", "a.csv", "b.txt", "-o", "out.jsonl")
    record, result = map(json.loads, (tmp_path / "out.jsonl").read_text().splitlines())
    assert record == {"id": "1", "text": "Hi.", "resolved_text": "Hi."}
    assert result["mentions"] == []


def test_edits_are_written_from_annotation(run, files):
    files({"story.conllu": STORY})
    (line,) = run("convert", "story.conllu", "--to", "edits").stdout.splitlines()
    assert [*json.loads(line)["edits"][0]] == ["start", "end", "text", "entity", "score"]


@pytest.mark.parametrize(
    "contents",
    [{"m/manifest.json": '{"name": "app"}'}, {"m/mention.txt": "notes"}, {"m": "a file"}],
)
def test_a_model_replaces_no_file_that_only_has_a_models_name(files, tmp_path, contents):
    files(contents)
    with pytest.raises(ModelError, match="something other than a model"):
        check_destination(tmp_path / "m")


def test_a_place_that_cannot_hold_a_model_is_found_without_saving(files, tmp_path):
    files({"file": ""})
    with pytest.raises(ModelError, match="cannot be written here"):
        check_destination(tmp_path / "file/m")
    check_destination(tmp_path / "new/m")
    assert names(tmp_path) == ["file"]
