"""`python -m antecede.rebuild`."""

import typer

from antecede.console import guarded
from antecede.rebuild.recipe import rebuild

if __name__ == "__main__":
    guarded(lambda: typer.run(rebuild))
