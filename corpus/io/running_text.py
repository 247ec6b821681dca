"""Large unannotated text, or n-gram files, as arrays of word numbers for counting."""

import re
from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from tqdm import tqdm

from antecede.corpus.errors import InputError
from antecede.corpus.io.decoding import read_pieces

CHUNK_CHARACTERS = 8_000_000
PARAGRAPH_END = "¶"

# Close to the treebanks' tokens, and a hundred times faster than the parser's tokenizer.
_TOKEN = re.compile(
    r"[^\W_]+(?=n't\b)|n't\b|(?<=\w)'(?:s|re|ve|ll|d|m)\b|\d+(?:[.,:]\d+)+|[^\W_]+|--+|[^\s_]"
)
_STRAIGHT_QUOTES = str.maketrans("‘’“”", "''\"\"")
_BOUNDARIES = ("<S>", "</S>", "_START_", "_END_")
_TAGGED = re.compile(r"_(?:NOUN|VERB|ADJ|ADV|PRON|DET|ADP|NUM|CONJ|PRT|X|\.)(?:_|\s|$)")


@dataclass(frozen=True, slots=True)
class RunningText:
    """`vocabulary[tokens[i]]` is the text's i-th word."""

    vocabulary: list[str]
    tokens: NDArray[np.int32]
    lengths: NDArray[np.int8] | None = None
    """For n-grams: the length of the one that starts at each word, or 0."""
    weights: NDArray[np.float64] | None = None
    """For n-grams: the count of the one that each word is in."""

    def renumbered(self, forms: Sequence[str]) -> "RunningText":
        """The same text with each vocabulary entry replaced by its new form."""
        numbers: dict[str, int] = defaultdict(count().__next__)
        mapping = np.array([numbers[form] for form in forms], dtype=np.int32)
        return RunningText(list(numbers), mapping[self.tokens])


class Chunk(NamedTuple):
    text: str
    source: str
    line: int
    ngrams: bool


def chunks_of(
    paths: Sequence[Path], *, ngrams: bool = False, encoding: str | None = None
) -> Iterator[Chunk]:
    for path in paths:
        line = 1
        for text in read_pieces(path, CHUNK_CHARACTERS, encoding):
            yield Chunk(text, str(path), line, ngrams)
            line += text.count("\n")


def read_chunk(chunk: Chunk) -> RunningText:
    return _read_ngrams(chunk) if chunk.ngrams else _read_prose([chunk])


def read_running_text(paths: Sequence[Path]) -> RunningText:
    """All of the files at once. A blank line ends a paragraph."""
    return _read_prose(tqdm(chunks_of(paths), desc="reading", unit=" chunks", disable=None))


def _read_prose(chunks: Iterable[Chunk]) -> RunningText:
    numbers: dict[str, int] = defaultdict(count().__next__)
    tokens = array("i")
    for chunk in chunks:
        for paragraph in chunk.text.translate(_STRAIGHT_QUOTES).split("\n\n"):
            tokens.extend(map(numbers.__getitem__, _TOKEN.findall(paragraph)))
            tokens.append(numbers[PARAGRAPH_END])
    return RunningText(list(numbers), np.frombuffer(tokens, dtype=np.int32))


def _read_ngrams(chunk: Chunk) -> RunningText:
    """Google Books repeats each n-gram with part-of-speech tags. Those copies are left out."""
    numbers: dict[str, int] = defaultdict(count().__next__)
    tokens, lengths, weights = array("i"), array("b"), array("d")
    for line, row in enumerate(chunk.text.split("\n"), chunk.line):
        ngram, *fields = row.rstrip().split("\t")
        if not ngram.strip() or _TAGGED.search(ngram):
            continue
        try:
            weight = _total(fields)
        except (ValueError, IndexError):
            raise InputError.at(
                chunk.source,
                line,
                "this is no n-gram line of Web 1T or Google Books, which has words, a tab and "
                "counts. For ordinary text, leave --ngrams out.",
            ) from None
        words = [PARAGRAPH_END if word in _BOUNDARIES else word for word in ngram.split()]
        tokens.extend(map(numbers.__getitem__, words))
        lengths.extend([min(len(words), 99), *[0] * (len(words) - 1)])
        weights.extend([weight] * len(words))
    return RunningText(list(numbers), np.array(tokens), np.array(lengths), np.array(weights))


def _total(fields: list[str]) -> int:
    """Web 1T's count; Google Books 2012's year, count, books; or 2020's list of those three."""
    if "," in fields[0]:
        return sum(abs(int(field.split(",")[1])) for field in fields)
    return abs(int(fields[len(fields) > 1]))
