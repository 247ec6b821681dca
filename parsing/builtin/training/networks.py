"""The built-in parser's networks, as torch trains them. Parsing runs their ONNX files instead."""

import warnings
from pathlib import Path

import torch
from onnxruntime.quantization import quantize_dynamic
from torch import Tensor, nn

from antecede.parsing.builtin.vocabulary import NUMBERS, SPELLINGS, Vocabulary

_SPELLING_WIDTH = 32
_FARTHEST = 20
"""Heads farther away than this count as equally far."""


class Analyser(nn.Module):  # type: ignore[misc]
    """Tags and a score for each word as each word's head, after Dozat and Manning 2017.

    A root is its own head. Tensors go by word, and then by sentence.
    """

    def __init__(self, vocabulary: Vocabulary, encoded: int, *, hidden: int, depth: int) -> None:
        super().__init__()
        self.dropout = 0.2
        width = 2 * hidden
        self.spellings = _table(len(vocabulary.spellings), _SPELLING_WIDTH)
        self.mixed = nn.Linear(encoded + SPELLINGS * _SPELLING_WIDTH, width)
        self.layers = nn.ModuleList(
            nn.LSTM(width, hidden, bidirectional=True) for _ in range(depth)
        )
        self.norms = nn.ModuleList(nn.LayerNorm(width) for _ in range(depth + 1))
        self.tags = nn.Linear(width, len(vocabulary.tags))
        self.roles = nn.Linear(width, 4 * (hidden * 2 // 3))
        self.product = nn.Linear(hidden * 2 // 3, hidden * 2 // 3 + 2 * _FARTHEST + 1)
        self.labeller = Labeller(hidden * 2 // 3, len(vocabulary.relations))

    def forward(self, vectors: Tensor, words: Tensor) -> tuple[Tensor, ...]:
        """The tags' scores, the heads', and what the labeller needs of a dependent and a head."""
        spelled = self.spellings(words[..., :SPELLINGS]).flatten(2)
        states = self.mixed(self._dropped(torch.cat([vectors, spelled], -1)))
        for layer, norm in zip(self.layers, self.norms, strict=False):
            states = states + layer(self._dropped(norm(states)))[0] * 2
        states = self._dropped(self.norms[-1](states))
        roles = self._dropped(nn.functional.leaky_relu(self.roles(states), 0.1))
        seeking, sought, dependents, heads = roles.transpose(0, 1).chunk(4, -1)
        wanted = self.product(seeking)
        places = torch.arange(vectors.shape[0])
        apart = (places[None] - places[:, None]).clamp(-_FARTHEST, _FARTHEST) + _FARTHEST
        arcs = wanted[..., 2 * _FARTHEST + 1 :] @ sought.transpose(1, 2) / 4
        arcs = arcs + wanted.gather(2, apart.expand_as(arcs))
        return self.tags(states).transpose(0, 1), arcs, dependents, heads

    def _dropped(self, states: Tensor) -> Tensor:
        """One mask for all the words of a sentence (Gal and Ghahramani 2016)."""
        if not (self.training and self.dropout):
            return states
        return states * nn.functional.dropout(torch.ones_like(states[:1]), self.dropout)


class Student(nn.Module):  # type: ignore[misc]
    """An analyser that knows a word by its first and last piece, with no encoder before it."""

    def __init__(self, vocabulary: Vocabulary, pieces: Tensor) -> None:
        super().__init__()
        self.pieces = nn.Embedding.from_pretrained(pieces, freeze=False)
        self.analyser = Analyser(vocabulary, 2 * pieces.shape[1], hidden=128, depth=3)

    def forward(self, words: Tensor) -> tuple[Tensor, ...]:
        return self.analyser(self.pieces(words[..., SPELLINGS:]).flatten(2), words)


class Labeller(nn.Module):  # type: ignore[misc]
    """Scores the relations between words and their chosen heads."""

    def __init__(self, width: int, relations: int) -> None:
        super().__init__()
        self.layers = nn.Sequential(
            nn.Linear(3 * width, width), nn.ReLU(), nn.Linear(width, relations)
        )

    def forward(self, dependents: Tensor, heads: Tensor) -> Tensor:
        return self.layers(torch.cat([dependents, heads, dependents * heads], -1))


class Segmenter(nn.Module):  # type: ignore[misc]
    """The log odds that each word begins a sentence."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        super().__init__()
        self.spellings = _table(len(vocabulary.spellings), _SPELLING_WIDTH)
        self.layer = nn.LSTM(SPELLINGS * _SPELLING_WIDTH, 64, bidirectional=True)
        self.begins, self.dropout = nn.Linear(128, 1), nn.Dropout(0.25)

    def forward(self, words: Tensor) -> Tensor:
        spelled = self.spellings(words[..., :SPELLINGS]).flatten(2)
        states = self.layer(self.dropout(spelled))[0]
        return self.begins(self.dropout(states))[..., 0]


def _table(rows: int, width: int) -> nn.Embedding:
    table = nn.Embedding(rows, width)
    nn.init.normal_(table.weight, std=0.2)
    return table


def export(student: Student, segmenter: Segmenter, folder: Path) -> None:
    words = torch.zeros(3, 1, NUMBERS, dtype=torch.int64)
    dependents, heads = (part[0].detach() for part in student(words)[2:])
    _export(segmenter, folder / "segmenter.onnx", words=words)
    _export(student, folder / "analyser.onnx", words=words)
    _export(student.analyser.labeller, folder / "labeller.onnx", dependents=dependents, heads=heads)


def _export(network: nn.Module, path: Path, **inputs: Tensor) -> None:
    """With 8-bit weights, which take a quarter of the space and run about twice as fast.

    Each run finds its own scales, so such a network is given one sentence at a time.
    """
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        torch.onnx.export(
            network.eval(),
            tuple(inputs.values()),
            path,
            input_names=list(inputs),
            dynamic_axes={name: {0: "words"} for name in inputs},
            opset_version=17,
            dynamo=False,
        )
    # Without VNNI instructions, x86 processors overflow on weights that use all 8 bits.
    quantize_dynamic(path, path, per_channel=True, reduce_range=True)
