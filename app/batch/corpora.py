"""Fetch a corpus, or make training data from raw text."""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from tqdm import tqdm

from antecede import shipped
from antecede.batch.destinations import file_for, opened
from antecede.console import say
from antecede.corpus.document import Document
from antecede.corpus.errors import UsageError, check_choice
from antecede.corpus.formats import conllu
from antecede.corpus.io.atomic import new_folder
from antecede.corpus.io.cache import cache_folder
from antecede.corpus.io.download import CORPORA, HOST, fetch
from antecede.corpus.io.folders import files_under
from antecede.corpus.io.running_text import chunks_of


def get_corpus(name: str, cache: Path | None, host: str | None) -> Path:
    check_choice(name, [*CORPORA, "everyday"], "known corpus")
    if name == "everyday":
        say("Model-written and model-labelled, and a part of Antecede. Licence: CC BY-SA 4.0")
        return shipped.EVERYDAY
    corpus = CORPORA[name]
    say(f"{corpus.repository} at {corpus.commit}. Licence: {corpus.licence}")
    return fetch(name, cache or cache_folder(), host or HOST)


def write_silver(paths: list[Path], output: str | None, most: int, encoding: str | None) -> int:
    from antecede.resolver.training.split.mining import mine_splits

    return _write_passages(partial(mine_splits, most=most), paths, output, encoding)


def write_plurals(paths: list[Path], output: str | None, encoding: str | None) -> tuple[int, int]:
    """How many of the labelled passages were found, and how many there are."""
    from antecede.resolver.training.split.labelled_plurals import labelled_passages, read_labels

    labels = read_labels(shipped.PLURALS)
    find = partial(labelled_passages, passages=labels)
    return _write_passages(find, paths, output, encoding), len(labels)


def _write_passages(
    find: Callable[..., Iterable[Document]],
    paths: list[Path],
    output: str | None,
    encoding: str | None,
) -> int:
    from antecede.features.context import Knowledge

    files = [file for path in paths for file in files_under(path, warn=True)]
    target = file_for(output, files)
    texts = (chunk.text for chunk in chunks_of(files, encoding=encoding))
    knowledge = Knowledge.load(shipped.RESOLVER)
    found = find(texts, parser=shipped.load_parser("builtin"), knowledge=knowledge)
    count = 0
    with opened(target) as file:
        for count, document in enumerate(tqdm(found, unit=" passages", disable=None), 1):
            file.write(conllu.write(document, count - 1).encode())
    return count


def write_counts(
    paths: list[Path],
    output: Path,
    *,
    ngrams: bool,
    compact: bool,
    workers: int,
    encoding: str | None,
) -> None:
    from antecede.features.resources.count_building import build_counts

    files = [file for path in paths for file in files_under(path, warn=True)]
    if output.is_file() or (output.is_dir() and any(output.iterdir())):
        raise UsageError(f"{output} already holds something. Give a new or empty folder.")
    with new_folder(output) as folder:
        build_counts(
            files, folder, ngrams=ngrams, compact=compact, workers=workers, encoding=encoding
        )
