"""The commands `corpus get`, `corpus silver`, `corpus plurals` and `counts build`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from antecede.cli.arguments import Encoding, Jobs, Output
from antecede.console import say

Texts = Annotated[list[Path], Argument(metavar="PATH", help="Text files or folders.")]


def get(
    name: Annotated[
        str,
        Argument(
            metavar="NAME", help="everyday, gum, ewt, litbank, ontogum, gumbridge, gap or winobias."
        ),
    ],
    cache: Annotated[
        Path | None,
        Option(metavar="DIR", help="By default ANTECEDE_CACHE, or else your cache folder."),
    ] = None,
    host: Annotated[str | None, Option(metavar="URL", help="A mirror of github.com.")] = None,
) -> None:
    """Download a corpus once, and print its licence and folder."""
    from antecede.batch.corpora import get_corpus

    print(get_corpus(name, cache, host))


def silver(
    paths: Texts,
    output: Output = None,
    most: Annotated[int, Option(min=1, metavar="N", help="Stop at so many passages.")] = 1_000,
    encoding: Encoding = None,
) -> None:
    """Mine raw text for split antecedents. They are written as CoNLL-U for --auxiliary."""
    from antecede.batch.corpora import write_silver

    count = write_silver(paths, output, most, encoding)
    say(f"Found {count} passages. Their labels are silver: they come from patterns, not people.")


def plurals(paths: Texts, output: Output = None, encoding: Encoding = None) -> None:
    """Find the model-labelled passages, for --auxiliary. Give Wikipedia and Gutenberg text."""
    from antecede.batch.corpora import write_plurals

    count, total = write_plurals(paths, output, encoding)
    say(f"Found {count} of the {total} passages. Their labels are a model's, not people's.")


def build(
    paths: Annotated[
        list[Path], Argument(metavar="PATH", help="Text files or folders, of any size.")
    ],
    output: Annotated[Path, Option("-o", "--output", metavar="DIR", help="A new folder.")],
    ngrams: Annotated[
        bool, Option("--ngrams", help="The files are Web 1T or Google Books n-grams.")
    ] = False,
    compact: Annotated[
        bool, Option("--compact", help="Only it and they in 4-grams, as in NADA.")
    ] = False,
    encoding: Encoding = None,
    jobs: Jobs = 1,
) -> None:
    """Count what fills the place of "it", and what follows "the" and "a"."""
    from antecede.batch.corpora import write_counts

    write_counts(paths, output, ngrams=ngrams, compact=compact, workers=jobs, encoding=encoding)
    say(f"Wrote the count table to {output}. Use it with: antecede train --counts {output}")
