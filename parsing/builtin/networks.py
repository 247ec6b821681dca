"""The built-in parser's networks, as torch trains them. Parsing runs their ONNX files instead."""

import warnings
from pathlib import Path

import torch
from onnxruntime.quantization import quantize_dynamic
from torch import Tensor, nn

from antecede.parsing.builtin.vocabulary import SPELLINGS, Vocabulary

_SPELLING_WIDTH = 32
_FARTHEST = 20
"""Heads farther away than this count as equally far."""


class Analyser(nn.Module):  # type: ignore[misc]
    """Tags and a score for each word as each word's head, after Dozat and Manning 2017.

    A root is its own head. Tensors go by word, and then by sentence.
    """

    def __init__(
        self, vocabulary: Vocabulary, encoded: int, hidden: int = 160, depth: int = 2
    ) -> None:
        super().__init__()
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

    def forward(self, vectors: Tensor, spellings: Tensor) -> tuple[Tensor, ...]:
        """The tags' scores, the heads', and what the labeller needs of a dependent and a head."""
        spelled = self.spellings(spellings).flatten(2)
        states = self.mixed(self._dropped(torch.cat([vectors, spelled], -1), 0.15))
        for layer, norm in zip(self.layers, self.norms, strict=False):
            states = states + layer(self._dropped(norm(states), 0.2))[0] * 2
        states = self._dropped(self.norms[-1](states), 0.2)
        roles = self._dropped(nn.functional.leaky_relu(self.roles(states), 0.1), 0.15)
        seeking, sought, dependents, heads = roles.transpose(0, 1).chunk(4, -1)
        wanted = self.product(seeking)
        places = torch.arange(vectors.shape[0])
        apart = (places[None] - places[:, None]).clamp(-_FARTHEST, _FARTHEST) + _FARTHEST
        arcs = wanted[..., 2 * _FARTHEST + 1 :] @ sought.transpose(1, 2) / 4
        arcs = arcs + wanted.gather(2, apart.expand_as(arcs))
        return self.tags(states).transpose(0, 1), arcs, dependents, heads

    def _dropped(self, states: Tensor, rate: float) -> Tensor:
        """One mask for all the words of a sentence (Gal and Ghahramani 2016)."""
        if not self.training:
            return states
        return states * nn.functional.dropout(torch.ones_like(states[:1]), rate)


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

    def forward(self, spellings: Tensor) -> Tensor:
        states = self.layer(self.dropout(self.spellings(spellings).flatten(2)))[0]
        return self.begins(self.dropout(states))[..., 0]


def _table(rows: int, width: int) -> nn.Embedding:
    table = nn.Embedding(rows, width)
    nn.init.normal_(table.weight, std=0.2)
    return table


def export(network: nn.Module, inputs: dict[str, Tensor], path: Path, *, free: int = 1) -> None:
    """So many of each input's first axes are `free` to have any length."""
    axes = {name: {axis: f"{name}_{axis}" for axis in range(free)} for name in inputs}
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        torch.onnx.export(
            network.eval(),
            tuple(inputs.values()),
            path,
            input_names=list(inputs),
            dynamic_axes=axes,
            opset_version=17,
            dynamo=False,
        )


def export_quantised(network: nn.Module, inputs: dict[str, Tensor], path: Path) -> None:
    """With 8-bit weights, which take a quarter of the space and run about twice as fast.

    Each run finds its own scales, so such a network is given one sentence at a time.
    """
    export(network, inputs, path)
    # Without VNNI instructions, x86 processors overflow on weights that use all 8 bits.
    quantize_dynamic(path, path, per_channel=True, reduce_range=True)
