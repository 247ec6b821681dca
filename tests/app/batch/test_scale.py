"""Batches that are stopped, or shared out."""

import json
import os
import subprocess
from functools import partial

import pytest
import toy_corpus
from command import IN_SMALL_BATCHES

from antecede.batch import Batch, Work, inputs_of


def test_a_stopped_batch_redoes_only_what_is_unfinished_or_changed(tmp_path, monkeypatch):
    monkeypatch.setattr("antecede.batch.running.CHARACTERS", 0)
    corpus, seen = toy_corpus.write(tmp_path / "in", range(5)), []

    def run(settings, stop=None):
        def job(document):
            if document.id == stop:
                raise KeyboardInterrupt
            seen.append(document.id[-1])
            return document.id

        seen.clear()
        batch = Batch(inputs_of([str(corpus)], None, None), "json", str(tmp_path / "out"))
        try:
            batch.run(Work(partial(map, job), lambda outcome, _: outcome, settings))
        except KeyboardInterrupt:
            seen.append("!")
        return "".join(seen)

    assert run("a", stop="toy3") == "012!"
    assert run("b", stop="toy3") == "012!"
    os.utime(corpus / "toy0.conllu", (1, 1))
    assert run("b") == "034"
    assert [path.read_text() for path in sorted((tmp_path / "out").glob("[!.]*"))] == [
        f"toy{n}" for n in range(5)
    ]
    assert run("b") == "01234"


FRENCH = "Les enfants mangent toujours leurs gâteaux avant chaque promenade dans cette forêt."


def test_short_files_share_a_batch(tmp_path):
    corpus, sizes = toy_corpus.write(tmp_path / "in", range(5)), []

    def job(documents):
        sizes.append(len(documents))
        return iter(documents)

    batch = Batch(inputs_of([str(corpus)], None, None), "json", str(tmp_path / "out"))
    batch.run(Work(job, lambda document, _: document.id, ""))
    assert (sizes, (tmp_path / "out/toy3.json").read_text()) == ([5], "toy3")


@pytest.mark.slow
def test_records_in_batches_are_answered_as_they_are_alone_with_any_number_of_workers(
    run, tmp_path
):
    texts = [
        "The pilot lost her map.",
        7,
        FRENCH,
        "Bo sang." + " " * 12_000,
        "",
        "Al hurt his arm.",
    ]
    lines = "".join(json.dumps({"id": n, "text": text}) + "\n" for n, text in enumerate(texts))
    (tmp_path / "stdin").write_text(lines)
    alone = run("resolve", "--to", "json", stdin=lines)
    assert [json.loads(line)["id"] for line in alone.stdout.splitlines()] == [*"02345"]
    fault, warning = alone.stderr.splitlines()
    assert (fault[:8], "not look like English" in warning) == ("stdin:2:", True)
    for jobs in (1, 2):
        done = run("resolve", "stdin", "--to", "json", "-j", jobs, process=jobs > 1)
        assert (done.returncode, done.stdout, done.stderr) == (1, alone.stdout, alone.stderr)


@pytest.mark.usefixtures("plain_install")
def test_a_cluster_gives_the_same_output_though_a_worker_is_killed(run, tmp_path):
    distributed = pytest.importorskip("distributed", reason="needs the extra `dask`")
    corpus = toy_corpus.write(tmp_path / "in", range(100))
    options = {
        "n_workers": 2,
        "threads_per_worker": 1,
        "host": "127.0.0.1",
        "dashboard_address": None,
    }
    with distributed.LocalCluster(**options) as cluster:
        command = [
            *IN_SMALL_BATCHES,
            "resolve",
            corpus,
            "--to",
            "json",
            "--scheduler",
            cluster.scheduler_address,
        ]
        with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as process:
            first = process.stdout.readline()
            cluster.workers[0].process.process._process.kill()
            assert process.poll() is None
            output = first + process.stdout.read()
    assert (process.returncode, output) == (0, run("resolve", corpus, "--to", "json").stdout)
