"""Build the count table from raw text."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from tqdm import tqdm

from antecede.corpus.running_text import RunningText
from antecede.features import counts
from antecede.features.words import DEMONSTRATIVES, PRONOUNS

_OTHER = 4
_RARE_BELOW = 20
_FEWEST_PRONOUNS = 3
_FEWEST_ARTICLES = {1: 2, 2: 4, 3: 8}
_CHUNK = 1 << 20
_SIEVE_BITS = 6
"""Low bits of a hash that the sieve ignores. It spares a search for most patterns."""

Hashes = NDArray[np.uint32]


def build_counts(text: RunningText, folder: Path) -> None:
    """Keep the patterns that *it* or *they*, or that an article, fills often enough."""
    lower = [word.lower() for word in text.vocabulary]
    frequencies = np.bincount(text.tokens)
    pronouns = [_pronoun_filler(*entry) for entry in zip(lower, frequencies, strict=True)]
    articles = [{"the": 0, "a": 1, "an": 1}.get(word, _OTHER) for word in lower]
    stems, words = _hashes(text, [counts.stem(word) for word in lower]), _hashes(text, lower)
    stems[_names(text)] = counts.word_hash(counts.NAME)
    by_pronoun, by_article = (np.array(k, np.int8)[text.tokens] for k in (pronouns, articles))
    jobs = [
        (counts.PRONOUN_PATTERN, stems, by_pronoun, length, gap, _FEWEST_PRONOUNS)
        for length in (2, 3, 4, 5)
        for gap in range(length)
    ] + [
        (counts.ARTICLE_PATTERN, words, by_article, length + 1, 0, fewest)
        for length, fewest in _FEWEST_ARTICLES.items()
    ]
    tables = [_count(*job) for job in tqdm(jobs, desc="counting", unit="template", disable=None)]
    keys, first = np.unique(np.concatenate([keys for keys, _ in tables]), return_index=True)
    values = np.concatenate([values for _, values in tables])[first]
    np.save(folder / counts.FILES[0], keys)
    np.save(folder / counts.FILES[1], np.rint(counts.STEPS * np.log2(1 + values)).astype(np.uint8))


def _pronoun_filler(word: str, frequency: int) -> int:
    if word in PRONOUNS and word not in DEMONSTRATIVES and word != "'s":
        return {"it": 0, "they": 1}.get(PRONOUNS[word].lemma, 2)
    return 3 if frequency < _RARE_BELOW else _OTHER


def _hashes(text: RunningText, forms: list[str]) -> Hashes:
    return np.array([counts.word_hash(form) for form in forms], dtype=np.uint32)[text.tokens]


def _names(text: RunningText) -> NDArray[np.bool_]:
    """Words that are capitalised in mid-sentence."""
    capitalised = np.array([word[0].isupper() and word != "I" for word in text.vocabulary])
    continues = np.array([word[0].isalnum() or word == "," for word in text.vocabulary])
    return capitalised[text.tokens] & np.roll(continues[text.tokens], 1)


def _count(
    kind: int, words: Hashes, fillers: NDArray[np.int8], length: int, gap: int, fewest: int
) -> tuple[Hashes, NDArray[np.int64]]:
    """One template's patterns, and for each the count of each filler, with the total last."""
    patterns = _pattern_hashes(kind, words, length, gap)
    fillers = fillers[gap : gap + len(patterns)]
    keys, seen = np.unique(patterns[fillers < 2], return_counts=True)
    keys = keys[seen >= fewest]
    sieve = np.zeros(1 << (32 - _SIEVE_BITS), dtype=bool)
    sieve[keys >> _SIEVE_BITS] = True
    likely = sieve[patterns >> _SIEVE_BITS]
    cells, seen = np.unique(
        patterns[likely].astype(np.int64) * 5 + fillers[likely], return_counts=True
    )
    known = np.isin(cells // 5, keys)
    table = np.zeros((len(keys), 5), dtype=np.int64)
    table[np.searchsorted(keys, cells[known] // 5), cells[known] % 5] = seen[known]
    table[:, _OTHER] = table.sum(axis=1)
    return keys, table


def _pattern_hashes(kind: int, words: Hashes, length: int, gap: int) -> Hashes:
    """`CountTable`'s hash, for the pattern that starts at each word."""
    hashes = np.empty(max(len(words) - length + 1, 0), dtype=np.uint32)
    for start in range(0, len(hashes), _CHUNK):
        end = min(start + _CHUNK, len(hashes))
        keys = np.full(end - start, kind, dtype=np.uint64)
        for place in range(length):
            keys += (
                counts.word_hash(counts.GAP) if place == gap else words[start + place : end + place]
            )
            keys *= np.uint64(counts.MULTIPLIER)
        hashes[start:end] = keys >> np.uint64(32)
    return hashes
