"""Build a count table from text or n-gram files, a chunk at a time and in parallel.

A first pass finds the patterns that *it* or *they*, or an article, fills often enough. A second
counts every filler of those. Between the passes the chunks wait on disk as arrays of hashes.
"""

import tempfile
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from joblib import Parallel, delayed
from numpy.typing import NDArray
from tqdm import tqdm

from antecede.corpus.errors import InputError
from antecede.corpus.io.running_text import Chunk, RunningText, chunks_of, read_chunk
from antecede.features.resources import counts
from antecede.features.resources.words import DEMONSTRATIVES, PRONOUNS

MOST_PATTERNS = 20_000_000
"""Beyond this many, the rarest are forgotten, so that memory does not grow with the text."""

_RARE, _OTHER = 3, 4
_RARE_SHARE = 2.5e-7
_WORD_BUCKETS = 1 << 22
_WHOLE = 24
"""A multiple of every `fewest`, so that the sum which keeps a pattern is one whole number."""

Hashes = NDArray[np.uint32]
Totals = NDArray[np.float64]
Array = NDArray[Any]


class Template(NamedTuple):
    kind: int
    length: int
    gap: int
    fewest: int
    """Times that one of its two main fillers must be seen, for a pattern to be kept."""


TEMPLATES = [
    *(Template(counts.PRONOUN_PATTERN, n, gap, 3) for n in (2, 3, 4, 5) for gap in range(n)),
    *(Template(counts.ARTICLE_PATTERN, n, 0, fewest) for n, fewest in ((2, 2), (3, 4), (4, 8))),
]
COMPACT_TEMPLATES = [t for t in TEMPLATES if (t.kind, t.length) == (counts.PRONOUN_PATTERN, 4)]


@dataclass(frozen=True)
class _Hashed:
    """A chunk: each word's hash and its class as a filler, in a row for each kind of pattern."""

    words: Hashes
    fillers: NDArray[np.int8]
    lengths: NDArray[np.int8]
    """Empty for running text, where a pattern may start anywhere."""
    weights: Totals

    def patterns(self, template: Template) -> tuple[Hashes, NDArray[np.intp], Totals]:
        """`CountTable`'s hash for each occurrence, the place of its filler, and its weight."""
        words = self.words[template.kind - 1]
        starts = np.arange(len(words) - template.length + 1)
        if len(self.lengths):
            starts = np.flatnonzero(self.lengths == template.length)
        keys = np.full(len(starts), template.kind, dtype=np.uint64)
        for place in range(template.length):
            keys += counts.word_hash(counts.GAP) if place == template.gap else words[starts + place]
            keys *= np.uint64(counts.MULTIPLIER)
        return (
            (keys >> np.uint64(32)).astype(np.uint32),
            starts + template.gap,
            self.weights[starts],
        )


def build_counts(
    paths: Sequence[Path],
    folder: Path,
    *,
    ngrams: bool = False,
    compact: bool = False,
    workers: int = 1,
    encoding: str | None = None,
) -> None:
    """A compact table is NADA's: only *it* and *they*, and only in 4-grams."""
    templates = COMPACT_TEMPLATES if compact else TEMPLATES
    parallel = Parallel(workers, return_as="generator")
    with tempfile.TemporaryDirectory(dir=folder) as scratch:
        jobs = (
            delayed(_survey)(chunk, templates, Path(scratch, str(number)))
            for number, chunk in enumerate(chunks_of(paths, ngrams=ngrams, encoding=encoding))
        )
        keys, frequencies = _frequent(_shown(parallel(jobs), "reading"))
        if not len(keys):
            raise InputError(
                f"{paths[0]}: no pattern occurs often enough to count. Give more text."
            )
        rare = frequencies < frequencies.sum() * _RARE_SHARE
        table = np.zeros((len(keys), 5))
        tallies = (delayed(_tally)(path, templates, keys, rare) for path in Path(scratch).iterdir())
        for cells, totals in _shown(parallel(tallies), "counting"):
            table.reshape(-1)[cells] += totals
    table[:, _OTHER] = table.sum(axis=1)
    counts.save_table(folder, keys, table[:, :2] if compact else table, [p.name for p in paths])


def _shown(results: Iterable[tuple[Array, ...]], name: str) -> Iterator[tuple[Array, ...]]:
    yield from tqdm(results, desc=name, unit=" chunks", disable=None)


def _survey(chunk: Chunk, templates: list[Template], path: Path) -> tuple[Array, ...]:
    """Store the chunk. Return its patterns that have a main filler, and its words' frequencies."""
    hashed = _hashed(read_chunk(chunk))
    np.savez(path, **vars(hashed))
    keys, shares = [], []
    for template in templates:
        patterns, places, weights = hashed.patterns(template)
        main = hashed.fillers[template.kind - 1][places] < 2
        keys.append(patterns[main])
        shares.append(weights[main] * (_WHOLE // template.fewest))
    buckets = hashed.words[1] % _WORD_BUCKETS
    return *_summed(keys, shares), *_summed([buckets], [hashed.weights])


def _frequent(surveys: Iterable[tuple[Array, ...]]) -> tuple[Hashes, Totals]:
    keys, shares = np.zeros(0, np.uint32), np.zeros(0)
    frequencies = np.zeros(_WORD_BUCKETS)
    for new_keys, new_shares, buckets, seen in surveys:
        frequencies[buckets] += seen
        keys, shares = _summed([keys, new_keys], [shares, new_shares])
        if len(keys) > MOST_PATTERNS:
            kept = np.sort(np.argsort(-shares, kind="stable")[:MOST_PATTERNS])
            keys, shares = keys[kept], shares[kept]
    return keys[shares >= _WHOLE], frequencies


def _tally(
    path: Path, templates: list[Template], keys: Hashes, rare: NDArray[np.bool_]
) -> tuple[Array, ...]:
    """The chunk's count for each cell of the table that it adds to."""
    with np.load(path) as stored:
        hashed = _Hashed(**stored)
    fillers = hashed.fillers[0]
    fillers[(fillers == _OTHER) & rare[hashed.words[1] % _WORD_BUCKETS]] = _RARE
    sieve = np.zeros(1 << 26, dtype=bool)  # Spares a search for most patterns.
    sieve[keys >> 6] = True
    table = np.zeros(len(keys) * 5)
    for template in templates:
        patterns, places, weights = hashed.patterns(template)
        likely = np.flatnonzero(sieve[patterns >> 6])
        likely = likely[np.argsort(patterns[likely])]
        rows = np.minimum(np.searchsorted(keys, patterns[likely]), len(keys) - 1)
        known = keys[rows] == patterns[likely]
        filler = hashed.fillers[template.kind - 1][places[likely[known]]]
        np.add.at(table, rows[known] * 5 + filler, weights[likely[known]])
    cells = np.flatnonzero(table)
    return cells, table[cells]


def _summed(keys: list[Array], values: list[Totals]) -> tuple[Array, Totals]:
    unique, places = np.unique(np.concatenate(keys), return_inverse=True)
    return unique, np.bincount(places, np.concatenate(values), len(unique)).astype(float)


def _hashed(text: RunningText) -> _Hashed:
    def by_word(values: list[int], dtype: type) -> Array:
        return np.array(values, dtype=dtype)[text.tokens]

    forms, lower = text.vocabulary, [word.lower() for word in text.vocabulary]
    stems = by_word([counts.word_hash(counts.stem(word)) for word in lower], np.uint32)
    # A word that is capitalised in mid-sentence is a name.
    capitalised = by_word([word[0].isupper() and word != "I" for word in forms], bool)
    inside = np.roll(by_word([word[0].isalnum() or word == "," for word in forms], bool), 1)
    if text.lengths is not None:
        inside &= text.lengths == 0
    stems[capitalised & inside] = counts.word_hash(counts.NAME)
    articles = [{"the": 0, "a": 1, "an": 1}.get(word, _OTHER) for word in lower]
    return _Hashed(
        np.stack([stems, by_word([*map(counts.word_hash, lower)], np.uint32)]),
        np.stack([by_word([*map(_pronoun_filler, lower)], np.int8), by_word(articles, np.int8)]),
        np.zeros(0, np.int8) if text.lengths is None else text.lengths,
        np.ones(len(text.tokens)) if text.weights is None else text.weights,
    )


def _pronoun_filler(word: str) -> int:
    if word in PRONOUNS and word not in DEMONSTRATIVES and word != "'s":
        return {"it": 0, "they": 1}.get(PRONOUNS[word].lemma, 2)
    return _RARE if word == "<unk>" else _OTHER
