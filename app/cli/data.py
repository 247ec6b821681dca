"""The commands `corpus get`, `corpus silver`, `corpus plurals` and `counts build`."""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import Annotated

from tqdm import tqdm
from typer import Argument, Option

from antecede import shipped
from antecede.batch.destinations import new_folder, opened, path_of, refuse_overwriting
from antecede.cli.arguments import Jobs, Output
from antecede.console import say
from antecede.corpus.document import Document
from antecede.corpus.errors import check_choice
from antecede.corpus.reading import files_under
from antecede.corpus.writing import WRITERS


def get(
    name: Annotated[str, Argument(metavar="gum|ewt|litbank")],
    cache: Annotated[
        Path | None,
        Option(
            envvar="ANTECEDE_CACHE",
            metavar="DIR",
            help="Where corpora are kept. By default, your cache folder.",
        ),
    ] = None,
    host: Annotated[str | None, Option(metavar="URL", help="A mirror of github.com.")] = None,
) -> None:
    """Fetch a pinned version of a corpus, show its licence, and print its folder."""
    from platformdirs import user_cache_path

    from antecede.corpus.io.download import CORPORA, HOST, fetch

    check_choice(name, tuple(CORPORA), "known corpus")
    corpus = CORPORA[name]
    say(f"{corpus.repository} at {corpus.commit}. Licence: {corpus.licence}")
    print(fetch(name, cache or user_cache_path("antecede"), host or HOST))


def silver(
    paths: Annotated[list[Path], Argument(metavar="PATH...", help="Text files or folders.")],
    output: Output = None,
    most: Annotated[int, Option(min=1, metavar="N", help="Stop at so many passages.")] = 1_000,
) -> None:
    """Mine raw text for split antecedents, and write them as CoNLL-U for --auxiliary."""
    from antecede.resolver.training.split.mining import mine_splits

    count = _write_passages(partial(mine_splits, most=most), paths, output)
    say(f"Found {count} passages. Their labels are silver: they come from patterns, not people.")


def plurals(
    paths: Annotated[list[Path], Argument(metavar="PATH...", help="Text files or folders.")],
    output: Output = None,
) -> None:
    """Find the model-labelled passages in Wikipedia and Gutenberg text, for --auxiliary."""
    from antecede.resolver.training.split.labelled_plurals import labelled_passages, read_labels

    labels = read_labels(shipped.PLURALS)
    count = _write_passages(partial(labelled_passages, passages=labels), paths, output)
    say(f"Found {count} of the {len(labels)} passages. Their labels are a model's, not people's.")


def _write_passages(
    find: Callable[..., Iterable[Document]], paths: list[Path], output: str | None
) -> int:
    from antecede.corpus.io.running_text import chunks_of
    from antecede.features.context import Knowledge

    files = [file for path in paths for file in files_under(path, warn=True)]
    target = path_of(output)
    refuse_overwriting(filter(None, [target]), files)
    texts, knowledge = (chunk.text for chunk in chunks_of(files)), Knowledge.load(shipped.RESOLVER)
    found = find(texts, parser=shipped.load_parser("builtin"), knowledge=knowledge)
    count = 0
    with opened(target) as file:
        for count, document in enumerate(tqdm(found, unit=" passages", disable=None), 1):
            file.write(WRITERS["conllu"](document, count - 1).encode())
    return count


def build(
    paths: Annotated[
        list[Path], Argument(metavar="PATH...", help="Text files or folders, of any size.")
    ],
    output: Annotated[Path, Option("-o", "--output", metavar="DIR", help="A new folder.")],
    ngrams: Annotated[
        bool, Option("--ngrams", help="The files are Web 1T or Google Books n-grams.")
    ] = False,
    compact: Annotated[
        bool, Option("--compact", help="Only it and they in 4-grams, as in NADA.")
    ] = False,
    jobs: Jobs = 1,
) -> None:
    """Count what fills the place of "it", and what follows "the" and "a"."""
    from antecede.features.resources.count_building import build_counts

    files = [file for path in paths for file in files_under(path, warn=True)]
    with new_folder(output) as folder:
        build_counts(files, folder, ngrams=ngrams, compact=compact, workers=jobs)
    say(f"Wrote the count table to {output}. Use it with: antecede train --counts {output}")
