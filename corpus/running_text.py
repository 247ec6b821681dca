"""Large unannotated text as arrays of word numbers, for counting."""

import lzma
import re
from array import array
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from tqdm import tqdm

PARAGRAPH_END = "¶"

# Close to the treebanks' tokens, and a hundred times faster than the parser's tokenizer.
_TOKEN = re.compile(
    r"[^\W_]+(?=n't\b)|n't\b|(?<=\w)'(?:s|re|ve|ll|d|m)\b|\d+(?:[.,:]\d+)+|[^\W_]+|--+|[^\s_]"
)
_STRAIGHT_QUOTES = str.maketrans("‘’“”", "''\"\"")


@dataclass(frozen=True, slots=True)
class RunningText:
    """`vocabulary[tokens[i]]` is the text's i-th word."""

    vocabulary: list[str]
    tokens: NDArray[np.int32]

    def renumbered(self, forms: Sequence[str]) -> "RunningText":
        """The same text with each vocabulary entry replaced by its new form."""
        numbers: dict[str, int] = defaultdict(count().__next__)
        mapping = np.array([numbers[form] for form in forms], dtype=np.int32)
        return RunningText(list(numbers), mapping[self.tokens])


def read_running_text(paths: Sequence[Path]) -> RunningText:
    """Read UTF-8 files, plain or xz-compressed, in which a blank line ends a paragraph."""
    numbers: dict[str, int] = defaultdict(count().__next__)
    tokens = array("i")
    for path in tqdm(paths, desc="reading text", unit="file", disable=None):
        data = path.read_bytes()
        text = (lzma.decompress(data) if path.suffix == ".xz" else data).decode()
        for paragraph in text.translate(_STRAIGHT_QUOTES).split("\n\n"):
            tokens.extend(map(numbers.__getitem__, _TOKEN.findall(paragraph)))
            tokens.append(numbers[PARAGRAPH_END])
    return RunningText(list(numbers), np.frombuffer(tokens, dtype=np.int32))
