"""The `antecede` command."""

from typing import Annotated

import typer
from typer import Option

import antecede
from antecede.cli import data, evaluate, explain, resolve, study
from antecede.console import guarded

cli = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
corpus_cli = typer.Typer(no_args_is_help=True, rich_markup_mode=None)
cli.add_typer(corpus_cli, name="corpus", help="Fetch public corpora, or mine silver data.")
counts_cli = typer.Typer(no_args_is_help=True, rich_markup_mode=None)
cli.add_typer(counts_cli, name="counts", help="Make n-gram count tables.")


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"antecede {antecede.__version__}")
        raise typer.Exit


@cli.callback()
def _options(
    version: Annotated[
        bool, Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    """Say what each noun phrase of an English text refers to."""


for _command in (
    *(resolve.resolve, explain.explain, explain.serve, resolve.convert),
    *(evaluate.train, evaluate.evaluate, evaluate.score),
    *(study.study, study.features, study.reproduce),
):
    cli.command()(_command)
corpus_cli.command()(data.get)
corpus_cli.command()(data.silver)
corpus_cli.command()(data.plurals)
counts_cli.command()(data.build)


def main() -> None:
    guarded(lambda: cli(prog_name="antecede"))
