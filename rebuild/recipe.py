"""Rebuild every shipped model from the corpora."""

import shutil
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Annotated

import numpy as np
import typer
from tqdm import tqdm

from antecede.api.train import fit_model
from antecede.corpus.document import Document
from antecede.corpus.errors import InputError
from antecede.corpus.formats import conllu
from antecede.corpus.io.running_text import chunks_of, read_running_text
from antecede.corpus.reading import read_paths
from antecede.features.context import LEXICON_FILE, Knowledge
from antecede.features.resources.count_building import build_counts
from antecede.features.resources.lexicon_building import build_lexicon, word_classes
from antecede.features.resources.vectors import build_vectors
from antecede.features.tables import MentionTable
from antecede.parsing.builtin.parser import BuiltinParser
from antecede.parsing.builtin.training import train_parsers
from antecede.rebuild.teachers import ExpletiveTeacher, NewnessTeacher
from antecede.resolver.storage import write_model
from antecede.resolver.training.labels import Example
from antecede.resolver.training.learners import first_parses
from antecede.resolver.training.silver import Silver, SoftLabels, its_of, nouns_of, sentences_with
from antecede.resolver.training.split.labelled_plurals import labelled_passages, read_labels
from antecede.shipped import MODELS, PLURALS

SEED = 0
TRAINING_DATA = [
    {
        "name": "GUM train and dev, without Reddit",
        "licence": "annotation CC BY 4.0; some texts non-commercial",
    },
    {"name": "UD English EWT train", "licence": "CC BY-SA 4.0"},
    {"name": "LitBank, without three novels", "licence": "CC BY 4.0"},
    {
        "name": "passages from Project Gutenberg and Wikipedia, labelled by models",
        "licence": "Project Gutenberg's terms; CC BY-SA",
    },
]
_NEEDED = (
    *("gum/train", "gum/dev", "ewt/train.conllu", "litbank"),
    *("text", "gender-number/gender.data.gz"),
)
_MEASURED_WHOLE = ("daisy_miller", "the_invisible_man", "the_man_who_was_thursday")
"""Novels that accuracy is measured on, so LitBank's openings of them are left out."""
_FEWEST_USES = 5
"""For a word to be in the lexicon."""
_TEACHERS: dict[str, tuple[type[ExpletiveTeacher | NewnessTeacher], int]] = {
    "it": (ExpletiveTeacher, 40_000),
    "the": (NewnessTeacher, 34_000),
}
"""Who labels the silver sentences that have each word, and how many of them."""


def rebuild(
    corpora: Annotated[Path, typer.Argument(help=f"A folder with {', '.join(_NEEDED)}.")],
    work: Annotated[Path, typer.Option(help="Finished steps are kept here and not redone.")] = Path(
        "work"
    ),
    output: Annotated[Path, typer.Option("-o", "--output", help="Where the models go.")] = MODELS,
) -> None:
    """Make the parser, the counts, the lexicon, the silver data and the resolver."""
    if absent := [name for name in _NEEDED if not (corpora / name).exists()]:
        raise InputError(
            f"{corpora} lacks {', '.join(absent)}. docs/training.md lists the sources."
        )
    treebank = list(read_paths([corpora / "gum/train", corpora / "ewt/train.conllu"]))
    texts = sorted((corpora / "text").glob("*.txt*"))
    parsers = _step(work / "parsers", lambda folder: _parsers(treebank, folder))
    knowledge = _step(work / "knowledge", lambda folder: _knowledge(corpora, texts, folder))
    trees = _step(work / "trees", lambda folder: _held_out_trees(treebank, parsers, folder))
    examples = [Example.of(*pair) for pair in zip(treebank, read_paths([trees]), strict=True)]
    # The resolver also meets trees that are better than the built-in parser's.
    examples += [Example.of(gold, gold.without_annotation()) for gold in treebank if gold.mentions]
    parser = BuiltinParser(parsers / "whole")
    known = Knowledge.load(knowledge)
    labelled = _step(work / "labels", lambda folder: _label(texts, examples, parser, known, folder))
    plurals = _step(work / "plurals", lambda folder: _plurals(texts, parser, known, folder))
    examples += [Example.of(gold, gold, auxiliary=True) for gold in read_paths([plurals])]
    dev = [Example.of(gold, parser.parse(gold)) for gold in read_paths([corpora / "gum/dev"])]
    silver = Silver(
        _silver_labels(labelled / "it", its_of, known),
        _silver_labels(labelled / "the", nouns_of, known),
    )
    fiction = litbank_examples(corpora / "litbank", parser)
    model = fit_model(
        examples, dev, known, seed=SEED, data=TRAINING_DATA, silver=silver, for_rewriting=fiction
    )
    write_model(model, output / "resolver")
    shutil.copytree(parsers / "whole", output / "parser", dirs_exist_ok=True)


def litbank_examples(folder: Path, parser: BuiltinParser) -> list[Example]:
    return [
        Example.of(gold, parser.parse(gold), auxiliary=True)
        for gold in read_paths([folder])
        if not any(title in gold.id for title in _MEASURED_WHOLE)
    ]


def _step(folder: Path, build: Callable[[Path], None]) -> Path:
    if not folder.exists():
        unfinished = folder.with_suffix(".unfinished")
        unfinished.mkdir(parents=True, exist_ok=True)
        build(unfinished)
        unfinished.rename(folder)
    return folder


def _parsers(treebank: list[Document], folder: Path) -> None:
    halves = folder / "half-0", folder / "half-1"
    train_parsers(treebank, folder=folder / "whole", half_folders=halves, seed=SEED)


def _knowledge(corpora: Path, texts: list[Path], folder: Path) -> None:
    text = read_running_text(texts)
    lower = text.renumbered([word.lower() for word in text.vocabulary])
    common = {
        lower.vocabulary[n] for n in np.flatnonzero(np.bincount(lower.tokens) >= _FEWEST_USES)
    }
    classes = word_classes(*build_vectors(text, seed=SEED), SEED)
    build_lexicon(corpora / "gender-number/gender.data.gz", common, classes, folder / LEXICON_FILE)
    build_counts(texts, folder)


def _label(
    texts: list[Path],
    examples: list[Example],
    parser: BuiltinParser,
    knowledge: Knowledge,
    folder: Path,
) -> None:
    for word, (kind, most) in _TEACHERS.items():
        teacher, scores = kind(first_parses(examples), knowledge), []
        chunks = (chunk.text for chunk in chunks_of(texts))
        documents = sentences_with(word, chunks, parser, most=most, seed=SEED)
        with (folder / f"{word}.conllu").open("w", encoding="utf-8") as file:
            for document in tqdm(documents, desc="labelling", unit="document", disable=None):
                file.write(conllu.write(document))
                scores.append(teacher.scores(document))
        np.savez(folder / f"{word}.npz", *scores)


def _plurals(texts: list[Path], parser: BuiltinParser, knowledge: Knowledge, folder: Path) -> None:
    chunks = (chunk.text for chunk in chunks_of(texts))
    found = labelled_passages(chunks, read_labels(PLURALS), parser, knowledge)
    _write(found, folder / "plurals.conllu")


def _write(parsed: Iterable[Document], path: Path) -> None:
    shown = tqdm(parsed, desc="parsing", unit="document", disable=None)
    with path.open("w", encoding="utf-8") as file:
        file.writelines(conllu.write(document, number) for number, document in enumerate(shown))


def _silver_labels(
    stem: Path, table_of: Callable[[Document, Knowledge], MentionTable], knowledge: Knowledge
) -> list[SoftLabels]:
    documents, scores = read_paths([stem.with_suffix(".conllu")]), np.load(stem.with_suffix(".npz"))
    return [
        SoftLabels(table_of(document, knowledge), own)
        for document, own in zip(documents, scores.values(), strict=True)
    ]


def _held_out_trees(treebank: list[Document], parsers: Path, folder: Path) -> None:
    """Each document as parsed by the parser that has not seen it."""
    halves = [BuiltinParser(parsers / f"half-{half}") for half in range(2)]
    parsed = (halves[n % 2].parse(gold.without_annotation()) for n, gold in enumerate(treebank))
    _write(parsed, folder / "treebank.conllu")
