"""Build the lexicon from WordNet, Bergsma and Lin's (2006) gender counts, and word vectors."""

import gzip
import io
import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import count
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from sklearn.cluster import KMeans

from antecede.corpus.errors import InputError

_SENSES = 2
_HYPERNYMS = 10
_TOO_GENERAL = 3
"""The top levels of WordNet (*entity*, *object*) are true of everything."""
_FEWEST_PRONOUNS = 20
_CLASSES = {"b": 80, "n": 800}
"""The numbers of broad and of narrow word classes."""
_KEY = re.compile(r"[a-z][a-z.'-]+( !)?|! [a-z][a-z.]+")


def build_lexicon(
    gender_counts: Sequence[Path], vocabulary: Collection[str], classes: dict[str, str], path: Path
) -> None:
    """Write entries for the words of `vocabulary`, and for first names."""
    nouns, genders = _nouns(vocabulary), _genders(gender_counts, vocabulary)
    lines = [
        "\t".join(
            [word, *nouns.get(word, ("", "", "")), genders.get(word, ""), classes.get(word, "")]
        )
        for word in sorted({*nouns, *genders, *classes})
    ]
    path.write_bytes(gzip.compress("\n".join(lines).encode(), mtime=0))


def word_classes(words: list[str], vectors: NDArray[np.float32], seed: int) -> dict[str, str]:
    """Each word's broad and narrow cluster: *Norway* falls with *Italy*."""
    clusterings = [
        [
            f"{level}{label}"
            for label in KMeans(count, max_iter=30, random_state=seed).fit_predict(vectors)
        ]
        for level, count in _CLASSES.items()
    ]
    return {word: " ".join(labels) for word, *labels in zip(words, *clusterings, strict=True)}


def _nouns(vocabulary: Collection[str]) -> dict[str, tuple[str, str, str]]:
    from nltk.corpus import wordnet

    try:
        lemmas = sorted(name for name in wordnet.all_lemma_names("n") if name in vocabulary)
    except LookupError:
        raise InputError(
            "WordNet is not installed for nltk. Run: python -m nltk.downloader wordnet"
        ) from None
    numbers: dict[str, int] = defaultdict(count().__next__)
    nouns = {}
    for lemma in lemmas:
        senses = [found.synset() for found in wordnet.lemmas(lemma, "n")][:_SENSES]
        above = [
            (distance, hypernym.name())
            for sense in senses
            for hypernym, distance in sense.hypernym_distances()
            if distance and hypernym.min_depth() >= _TOO_GENERAL
        ]
        hypernyms = list(dict.fromkeys(name for _, name in sorted(above)))[:_HYPERNYMS]
        noun_class = senses[0].lexname().removeprefix("noun.")
        nouns[lemma] = (
            lemma if noun_class == "Tops" else noun_class,
            " ".join(f"{numbers[sense.name()]:x}" for sense in senses),
            " ".join(f"{numbers[name]:x}" for name in hypernyms),
        )
    return nouns


def read_gender_counts(parts: Sequence[Path]) -> Iterator[tuple[str, list[int]]]:
    """The rows for single words and the ends of names, from the file or from its parts in order."""
    joined = io.BytesIO(b"".join(part.read_bytes() for part in parts))
    with gzip.open(joined, "rt", encoding="utf-8", errors="replace") as lines:
        for line in lines:
            key, _, values = line.partition("\t")
            if _KEY.fullmatch(key):
                yield key, [int(value) for value in values.split()]


def _genders(parts: Sequence[Path], vocabulary: Collection[str]) -> dict[str, str]:
    genders = {}
    for key, counts in read_gender_counts(parts):
        # Old books and an encyclopedia lack many of the first names that people have now.
        is_first_name = key.endswith(" !") and sum(counts[:2]) > max(0.6 * sum(counts), 5)
        is_known = key.strip("! ") in vocabulary and sum(counts) >= _FEWEST_PRONOUNS
        if is_known or is_first_name:
            genders[key] = " ".join(str(round(100 * n / sum(counts))) for n in counts)
    return genders
