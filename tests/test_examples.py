import pytest
from places import ROOT

EXAMPLES = ROOT / "examples"


@pytest.mark.parametrize("number", range(1, 6))
def test_a_lesson_runs_and_its_solution_holds(number, tmp_path):
    nbclient = pytest.importorskip("nbclient", reason="needs the extra `test-more`")
    nbformat = pytest.importorskip("nbformat", reason="needs the extra `test-more`")
    (path,) = EXAMPLES.glob(f"{number}-*.ipynb")
    notebook = nbclient.execute(nbformat.read(path, as_version=4), cwd=tmp_path)
    assert any("assert" in cell.source and cell.get("execution_count") for cell in notebook.cells)
