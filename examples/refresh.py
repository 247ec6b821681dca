"""Run the lessons and store their output, so that readers see it without running them.

GUM=$(antecede corpus get gum) python examples/refresh.py
"""

import sys
from pathlib import Path

import nbformat
from nbclient import execute

for path in [*map(Path, sys.argv[1:])] or sorted(Path(__file__).parent.glob("*.ipynb")):
    notebook = execute(nbformat.read(path, as_version=4), record_timing=False)
    del notebook.metadata["language_info"]
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs = [own for own in cell.outputs if own.get("name") != "stderr"]
    nbformat.write(notebook, path)
