import doctest
import re
import shlex

import pytest
from places import ROOT

import antecede
from antecede.api import resolver as resolving

README = (ROOT / "README.md").read_text(encoding="utf-8")


@pytest.mark.slow
def test_the_readmes_command_prints_what_the_readme_shows(run):
    command, shown = re.search(
        r"(antecede resolve --text .*)\n```\n\n```text\n([^`]*)```", README
    ).groups()
    assert run(*shlex.split(command)[1:], process=True).stdout == shown


def test_the_readmes_python_example_runs():
    example = doctest.DocTestParser().get_doctest(README.replace("```", ""), {}, "README", None, 0)
    failed, attempted = doctest.DocTestRunner().run(example)
    assert (failed, attempted > 3) == (0, True)


@pytest.mark.parametrize("module", [antecede, resolving])
def test_the_docstring_examples_run(module):
    failed, attempted = doctest.testmod(module)
    assert (failed, attempted > 0) == (0, True)


def test_every_public_name_exists_and_is_documented():
    reference = (ROOT / "docs/reference.md").read_text(encoding="utf-8")
    for name in antecede.__all__:
        assert getattr(antecede, name).__doc__
        assert f"`{name}" in reference


def test_the_wrong_kind_of_argument_says_what_to_use(resolver):
    with pytest.raises(TypeError, match="resolve_many"):
        resolver.resolve(["Ann left."])
    with pytest.raises(TypeError, match="use resolve"):
        resolver.resolve_many("Ann left.")
    with pytest.raises(KeyError, match="0 mentions have the text 'Bo'"):
        resolver.resolve("Ann left.").find("Bo")


@pytest.mark.parametrize("format", ["jsonl", "csv"])
def test_a_result_is_written_as_a_record_as_the_command_writes_it(resolve, run, format):
    text = 'The pilot lost her map, "again".'
    written = resolve(text).to(format)
    assert "the pilot's map" in written
    assert written == run("resolve", "--text", text, "--to", format).stdout


def test_a_stored_result_reads_back_the_same(resolve, tmp_path):
    result = resolve("Susan and Robert met a vet. It was hard to see her.")
    (tmp_path / "a.json").write_text(result.to("json"))
    (stored,) = antecede.read(tmp_path / "a.json")
    assert stored.to_dict()["mentions"] == result.to_dict()["mentions"]
    assert [entity.name for entity in stored.entities] == [
        entity.name for entity in result.entities
    ]
