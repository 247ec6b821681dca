"""The docs' tables, and the command that writes them."""

import sys

import numpy as np
import pytest
from places import ROOT

pytest.importorskip("torch", reason="the benchmarks need the extra `neural`")
pytest.importorskip("spacy", reason="the benchmarks need the extra `spacy`")
sys.path.append(str(ROOT / "benchmarks"))

from cost.processes import cost_of
from figures import __main__ as command
from figures import pages, steps, store


def test_the_tables_are_for_the_shipped_models():
    assert store.checksum_of_models() in (ROOT / "docs/results.md").read_text(encoding="utf-8"), (
        "run: benchmarks/all.sh"
    )


def test_every_table_has_one_place_and_is_filled():
    found = [m for page in command.PAGES for m in pages.TABLE.finditer(page.read_text("utf-8"))]
    assert sorted(own[2] for own in found) == sorted(command.TABLES)
    assert [own[2] for own in found if "|---" not in own[0]] == []


def test_a_stopped_run_goes_on_and_writes_only_what_it_measured(tmp_path, monkeypatch):
    old = (
        "<!-- table: parser -->\nold\n<!-- end -->\ntext\n<!-- table: scale -->\nold\n<!-- end -->"
    )
    (page := tmp_path / "page.md").write_text(old)
    calls = []
    for name, measure in {
        "parser": lambda _: calls.append("parser") or [{"LAS": 89.96, "words": 1200}],
        "scale": lambda _: calls.append("scale") or 1 / 0,
    }.items():
        monkeypatch.setitem(steps.STEPS, name, steps.Step(measure))
    monkeypatch.setattr(command, "PAGES", [page])
    arguments = [str(tmp_path), "--work", str(tmp_path / "work"), "--only", "scale", "parser"]
    monkeypatch.setattr(sys, "argv", ["all.sh", *arguments])
    assert [command.main(), command.main()] == [1, 1]
    assert calls == ["scale", "parser", "scale"]
    assert page.read_text() == old.replace("old", "| LAS | words |\n|---|---|\n| 90.0 | 1,200 |", 1)


@pytest.mark.slow
def test_a_process_is_not_charged_for_its_parents_memory():
    ballast = np.ones(30_000_000)
    assert cost_of("-c", "pass").megabytes < ballast.nbytes / 2**21
