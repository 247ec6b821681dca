import pytest
from places import ROOT

LESSONS = sorted((ROOT / "examples").glob("*.ipynb"))


def printed(notebook):
    outputs = [cell.outputs for cell in notebook.cells if cell.cell_type == "code"]
    return [any(own.get("name") != "stderr" for own in cell) for cell in outputs]


@pytest.mark.usefixtures("plain_install")
@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
def test_a_lesson_shows_its_output_and_its_solution_holds(path, tmp_path, request, monkeypatch):
    nbclient = pytest.importorskip("nbclient", reason="needs the extra `test-more`")
    nbformat = pytest.importorskip("nbformat", reason="needs the extra `test-more`")
    if '"GUM"' in path.read_text().replace("\\", ""):
        monkeypatch.setenv("GUM", str(request.getfixturevalue("shared") / "corpora" / "gum"))
    notebook = nbclient.execute(nbformat.read(path, as_version=4), cwd=tmp_path)
    assert any("assert" in cell.source and cell.get("execution_count") for cell in notebook.cells)
    assert printed(nbformat.read(path, as_version=4)) == printed(notebook)
