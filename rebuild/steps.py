"""The steps before the resolver. Each fills one folder under the work folder, from earlier ones."""

import shutil
from collections.abc import Callable, Iterable
from functools import partial
from itertools import islice
from pathlib import Path

import nltk
import numpy as np
from tqdm import tqdm

from antecede.corpus.benchmarks import gap, tne
from antecede.corpus.document import Document
from antecede.corpus.formats import conllu, native
from antecede.corpus.formats.plain import from_text
from antecede.corpus.io.running_text import chunks_of, read_running_text
from antecede.corpus.reading import read_paths
from antecede.features.context import LEXICON_FILE, Knowledge
from antecede.features.resources.associations import FILE as ASSOCIATIONS
from antecede.features.resources.count_building import build_counts
from antecede.features.resources.lexicon_building import build_lexicon, word_classes
from antecede.features.resources.vectors import build_vectors
from antecede.parsing.builtin.parser import BuiltinParser
from antecede.rebuild.associations import build_associations
from antecede.rebuild.inputs import Inputs
from antecede.resolver.training.labels import Example
from antecede.resolver.training.marking import with_markings
from antecede.resolver.training.partial_links import Partial
from antecede.resolver.training.silver import sentences_with
from antecede.resolver.training.split.labelled_plurals import labelled_passages, read_labels
from antecede.shipped import RESOLVER

SEED = 0
SILVER_SENTENCES = {"it": 40_000, "the": 34_000}
"""How many sentences with each word a teacher labels."""
MEASURED_WHOLE = ("daisy_miller", "the_invisible_man", "the_man_who_was_thursday")
"""Novels that accuracy is measured on, so LitBank's openings of them are left out."""
_ARTICLES = 1_500
"""Of TNE. More would take the resolver step over its 15 minutes."""
_FEWEST_USES = 5
"""For a word to be in the lexicon."""

Step = Callable[[Inputs, Path, Path], None]
"""Takes the inputs, the work folder, and the folder to fill."""


def corpus(inputs: Inputs, name: str) -> list[Document]:
    """`treebank` is GUM train and EWT train, `dev` is GUM's, and `fiction` is LitBank.

    `bridging` and `bridging-dev` are GUMBridge's.
    """
    if name == "fiction":
        found = read_paths(inputs.paths("litbank"))
        return [own for own in found if not any(title in own.id for title in MEASURED_WHOLE)]
    paths = inputs.paths("gumbridge" if name.startswith("bridging") else "gum")
    paths = [path for path in paths if (path.parent.name == "dev") == name.endswith("dev")]
    return list(read_paths(paths + inputs.paths("ewt") * (name == "treebank")))


def examples(inputs: Inputs, work: Path, name: str) -> list[Example]:
    """A corpus with the trees of a parser that has not seen it."""
    if not (golds := corpus(inputs, name)):
        return []
    parsed = read_paths([work / "trees" / f"{name}.conllu"])
    return with_markings([Example.of(*pair) for pair in zip(golds, parsed, strict=True)])


def _labels(inputs: Inputs) -> list[gap.NameChoice | tne.Article]:
    choices = [choice for path in inputs.paths("gap") for choice in gap.read(path)]
    return [
        *choices,
        *(own for path in inputs.paths("tne") for own in islice(tne.read(path), _ARTICLES)),
    ]


def partly_labelled(inputs: Inputs, work: Path) -> list[Partial]:
    labels = _labels(inputs)
    return list(zip(labels, read_paths([work / "passages"]), strict=True)) if labels else []


def passages(inputs: Inputs, work: Path, folder: Path) -> None:
    """GAP's and TNE's, as JSON, since their labels are offsets into the text."""
    parser, texts = (
        BuiltinParser(work / "parsers/whole"),
        [from_text(own.text, own.id) for own in _labels(inputs)],
    )
    with (folder / "passages.json").open("w", encoding="utf-8") as file:
        file.writelines(map(native.write, parser.parse_all(texts)))


def parsers(inputs: Inputs, work: Path, folder: Path) -> None:
    from antecede.parsing.builtin.training import train_parsers

    train_parsers(
        corpus(inputs, "treebank"),
        folder=folder / "whole",
        half_folders=(folder / "half-0", folder / "half-1"),
        pretrained=str(inputs.folders["parser-encoder"]),
        seed=SEED,
    )


def knowledge(inputs: Inputs, work: Path, folder: Path) -> None:
    for path in Knowledge.load(RESOLVER).files():
        shutil.copyfile(path, folder / path.name)
    if not (texts := inputs.paths("text")):
        return
    build_counts(texts, folder)
    if not ((genders := inputs.paths("gender-number")) and inputs.paths("wordnet")):
        return
    text = read_running_text(texts)
    lower = text.renumbered([word.lower() for word in text.vocabulary])
    common = {
        lower.vocabulary[n] for n in np.flatnonzero(np.bincount(lower.tokens) >= _FEWEST_USES)
    }
    classes = word_classes(*build_vectors(text, seed=SEED), SEED)
    nltk.data.path[:] = [str(inputs.folders["wordnet"])]
    build_lexicon(genders[0], common, classes, folder / LEXICON_FILE)


def trees(inputs: Inputs, work: Path, folder: Path) -> None:
    *halves, whole = (
        BuiltinParser(work / "parsers" / name) for name in ("half-0", "half-1", "whole")
    )
    unseen = {gold.id: halves[n % 2] for n, gold in enumerate(corpus(inputs, "treebank"))}
    for name in ("treebank", "dev", "fiction", "bridging", "bridging-dev"):
        documents = enumerate(corpus(inputs, name))
        parsers = (
            (halves[n % 2] if name == "treebank" else unseen.get(gold.id, whole), gold)
            for n, gold in documents
        )
        _write(
            (own.parse(gold.without_annotation()) for own, gold in parsers),
            folder / f"{name}.conllu",
        )


def associations(inputs: Inputs, work: Path, folder: Path) -> None:
    if inputs.paths("wordnet"):
        nltk.data.path[:] = [str(inputs.folders["wordnet"])]
    articles = (article for path in inputs.paths("tne") for article in tne.read(path))
    lexicon = Knowledge.load(work / "knowledge").lexicon
    build_associations(
        _texts(inputs),
        articles,
        lexicon,
        folder / ASSOCIATIONS,
        with_wordnet=bool(inputs.paths("wordnet")),
    )


def silver(word: str, inputs: Inputs, work: Path, folder: Path) -> None:
    """Sentences of the texts that have the word, and a teacher's labels for them."""
    if not (inputs.paths("text") and inputs.paths("teacher-encoder")):
        return
    from antecede.rebuild.teachers import ExpletiveTeacher, NewnessTeacher

    teacher = (ExpletiveTeacher if word == "it" else NewnessTeacher)(
        examples(inputs, work, "treebank"),
        Knowledge.load(work / "knowledge"),
        str(inputs.folders["teacher-encoder"]),
    )
    parser, most = BuiltinParser(work / "parsers/whole"), SILVER_SENTENCES[word]
    documents = list(sentences_with(word, _texts(inputs), parser, most=most, seed=SEED))
    _write(documents, folder / "sentences.conllu")
    shown = tqdm(documents, desc="labelling", unit="document", disable=None)
    np.savez(folder / "scores.npz", *map(teacher.scores, shown))


def plurals(inputs: Inputs, work: Path, folder: Path) -> None:
    parser, known = BuiltinParser(work / "parsers/whole"), Knowledge.load(work / "knowledge")
    for labels in inputs.paths("plurals"):
        found = labelled_passages(_texts(inputs), read_labels(labels), parser, known)
        _write(found, folder / "plurals.conllu")


def _texts(inputs: Inputs) -> Iterable[str]:
    return (chunk.text for chunk in chunks_of(inputs.paths("text")))


def _write(parsed: Iterable[Document], path: Path) -> None:
    shown = tqdm(parsed, desc=path.stem, unit="document", disable=None)
    with path.open("w", encoding="utf-8") as file:
        file.writelines(conllu.write(document, number) for number, document in enumerate(shown))


ROUNDS: list[dict[str, Step]] = [
    {"parsers": parsers, "knowledge": knowledge},
    {"trees": trees, "plurals": plurals, "passages": passages, "associations": associations},
    {f"silver-{word}": partial(silver, word) for word in SILVER_SENTENCES},
]
"""The steps of one round need only those of earlier rounds, and so can run at once."""
