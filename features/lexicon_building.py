"""Build the lexicon from WordNet and from Bergsma and Lin's (2006) gender and number counts."""

import gzip
import re
from collections import defaultdict
from collections.abc import Collection
from itertools import count
from pathlib import Path

from antecede.corpus.errors import InputError

_SENSES = 2
_HYPERNYMS = 10
_TOO_GENERAL = 3
"""The top levels of WordNet (*entity*, *object*) are true of everything."""
_FEWEST_PRONOUNS = 20
_KEY = re.compile(r"[a-z][a-z.'-]+( !)?|! [a-z][a-z.]+")


def build_lexicon(gender_counts: Path, vocabulary: Collection[str], path: Path) -> None:
    """Write entries for the words of `vocabulary`."""
    nouns, genders = _nouns(vocabulary), _genders(gender_counts, vocabulary)
    lines = [
        "\t".join([word, *nouns.get(word, ("", "", "")), genders.get(word, "")])
        for word in sorted({*nouns, *genders})
    ]
    path.write_bytes(gzip.compress("\n".join(lines).encode(), mtime=0))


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


def _genders(path: Path, vocabulary: Collection[str]) -> dict[str, str]:
    genders = {}
    with gzip.open(path, "rt", encoding="utf-8", errors="replace") as lines:
        for line in lines:
            key, _, values = line.partition("\t")
            if _KEY.fullmatch(key) and key.strip("! ") in vocabulary:
                counts = [int(value) for value in values.split()]
                if sum(counts) >= _FEWEST_PRONOUNS:
                    genders[key] = " ".join(str(round(100 * n / sum(counts))) for n in counts)
    return genders
