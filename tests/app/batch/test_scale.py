"""Batches that are stopped, or shared out."""

import os
import subprocess
import sys

import pytest
import toy_corpus

from antecede.batch import Batch, Work, find_inputs


def test_a_stopped_batch_redoes_only_what_is_unfinished_or_changed(tmp_path):
    corpus, seen = toy_corpus.write(tmp_path / "in", range(5)), []

    def run(settings, stop=None):
        def job(document):
            if document.id == stop:
                raise KeyboardInterrupt
            seen.append(document.id[-1])
            return document.id

        seen.clear()
        batch = Batch(find_inputs([str(corpus)], None, None), "json", str(tmp_path / "out"))
        try:
            batch.run(Work(job, lambda outcome, _: outcome, settings))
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


def test_a_cluster_gives_the_same_output_though_a_worker_is_killed(run, tmp_path):
    distributed = pytest.importorskip("distributed", reason="needs the extra `dask`")
    corpus = toy_corpus.write(tmp_path / "in", range(120))
    options = {
        "n_workers": 2,
        "threads_per_worker": 1,
        "host": "127.0.0.1",
        "dashboard_address": None,
    }
    with distributed.LocalCluster(**options) as cluster:
        command = [
            sys.executable,
            "-m",
            "antecede",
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
