"""What a frozen encoder makes of a document's mentions: their vectors, and its attention."""

import hashlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from antecede.corpus.document import Document
from antecede.features.tables import Indices
from antecede.resolver.neural.embeddings import is_quick_in_bfloat16, pretrained
from antecede.resolver.neural.settings import Encoding

NEAREST = 32
"""For each mention, attention is kept to and from so many before it."""
_WINDOW, _OVERLAP = 384, 96
"""Word pieces that are read at once, and those among them that the last window had too."""
_LONGEST_WORD = 8
_GENDERED = frozenset("he him his himself she her hers herself".split())
"""These are masked, so that the encoder's stereotypes of a nurse or a driver have nothing to match.
The named features check gender."""
_PLAIN = str.maketrans("‘’“”", "''\"\"")


class Encoded(NamedTuple):
    """Each tensor has a row for each mention."""

    vectors: Tensor
    """Its head's, and the mean of its words'."""
    attention: Tensor
    """For each of the `NEAREST`, a byte for each attention head and direction. Zero is none."""


@dataclass(frozen=True, slots=True)
class Spans:
    """Mentions in text order, as the numbers of a document's words."""

    heads: Indices
    starts: Indices
    ends: Indices


class FrozenEncoder:
    def __init__(self, encoding: Encoding, device: torch.device) -> None:
        self._tokenizer, model = pretrained(
            encoding.name, device, encoding.revision, encoding.layers, attn_implementation="eager"
        )
        first_words = model.get_input_embeddings().weight[:100].detach().cpu().numpy()
        checksum = hashlib.sha256(first_words.tobytes()).hexdigest()[:16]
        self.encoding, self.device = replace(encoding, checksum=checksum), device
        self._model = _quickened(model, device)
        self._pieces = lru_cache(50_000)(self._split)
        self._attended = min(encoding.attended, model.config.num_hidden_layers)
        self.widths = (
            2 * model.config.hidden_size,
            2 * self._attended * model.config.num_attention_heads,
        )

    @torch.no_grad()  # type: ignore[untyped-decorator]
    def read(self, document: Document, mentions: Spans) -> Encoded:
        """One window at a time, so that no result depends on another document."""
        pieces, firsts = self._pieces_of(document)
        heads, count = firsts[mentions.heads], len(mentions.heads)
        vectors = torch.zeros(count, self.widths[0], dtype=torch.bfloat16)
        attention = torch.zeros(count, NEAREST, self.widths[1], dtype=torch.uint8)
        for start, new, end in _windows(len(pieces)):
            if not len(rows := np.flatnonzero((heads >= new) & (heads < end))):
                continue
            states, weights = self._run(pieces[start:end])
            own, places = heads[rows] - start, np.arange(start, end)
            inside = (places >= firsts[mentions.starts[rows], None]) & (
                places < firsts[mentions.ends[rows], None]
            )
            means = torch.from_numpy(inside / inside.sum(1, keepdims=True)).to(states) @ states
            vectors[rows] = torch.cat([states[own], means], 1).to(vectors)
            earlier = rows[:, None] - np.arange(1, NEAREST + 1)
            others = heads[earlier.clip(0)] - start
            is_seen = (earlier >= 0) & (others >= 0) & (others < end - start)
            own, others = own[:, None], others * is_seen
            both = _as_bytes(torch.cat([weights[:, own, others], weights[:, others, own]]))
            attention[rows] = (both * torch.from_numpy(is_seen)).permute(1, 2, 0)
        return Encoded(vectors, attention)

    def _run(self, pieces: list[int]) -> tuple[Tensor, Tensor]:
        """Each piece's vector, and the attention of the last layers' heads."""
        whole = [self._tokenizer.cls_token_id, *pieces, self._tokenizer.sep_token_id]
        # torch prepares its kernels anew for each length, so there are few lengths.
        padded = whole + [self._tokenizer.pad_token_id] * (-len(whole) % 16)
        inputs = torch.tensor([padded], device=self.device)
        mask = torch.arange(len(padded), device=self.device)[None] < len(whole)
        found = self._model(inputs, attention_mask=mask, output_attentions=True)
        own = slice(1, len(pieces) + 1)
        weights = torch.cat(found.attentions[-self._attended :], 1)[0, :, own, own]
        return found.last_hidden_state[0, own], weights

    def _pieces_of(self, document: Document) -> tuple[list[int], Indices]:
        """With each word's first piece, and then their number."""
        words, pieces, firsts, last = document.words, list[int](), [], (0, "")
        forms, is_spaced = words.form.tolist(), (words.start != np.roll(words.end, 1)).tolist()
        for sentence in document.sentences:
            if pieces and (sentence.paragraph, sentence.speaker) != last:
                pieces += self._pieces("\n")
            if sentence.speaker not in ("", last[1]):
                pieces += self._pieces(f"{sentence.speaker}:")
            last = sentence.paragraph, sentence.speaker
            for n in range(sentence.start, sentence.end):
                firsts.append(len(pieces))
                own = self._pieces(" " * is_spaced[n] + forms[n])
                pieces += own or [self._tokenizer.unk_token_id]
        return pieces, np.array([*firsts, len(pieces)], np.intp)

    def _split(self, word: str) -> list[int]:
        if word.strip().lower() in _GENDERED:
            return [self._tokenizer.mask_token_id or self._tokenizer.unk_token_id]
        found = self._tokenizer(
            word.translate(_PLAIN), add_special_tokens=False, split_special_tokens=True
        )
        return list(found["input_ids"][:_LONGEST_WORD])


def _quickened(model: nn.Module, device: torch.device) -> nn.Module:
    in_16_bits = is_quick_in_bfloat16(device)
    model = model.to(torch.bfloat16) if in_16_bits else model
    if device.type == "cpu":
        for layer in (own for own in model.modules() if isinstance(own, nn.Linear)):
            layer.forward = _prepared(layer) if in_16_bits else _by_numpy(layer)
    return model


def _by_numpy(layer: nn.Linear) -> Callable[[Tensor], Tensor]:
    """On AMD's processors it is a quarter faster, but its threads would fight with torch's."""
    weight, layer.weight = layer.weight.detach().T.contiguous(), None

    def run(values: Tensor) -> Tensor:
        is_alone = torch.get_num_threads() == 1
        found = torch.from_numpy(values.numpy() @ weight.numpy()) if is_alone else values @ weight
        return found if layer.bias is None else found.add_(layer.bias)

    return run


def _prepared(layer: nn.Linear) -> Callable[[Tensor], Tensor]:
    """torch would rearrange the weights for the processor at each call: a fifth of the time."""
    kernels = torch.ops.mkldnn
    weight = kernels._reorder_linear_weight(layer.weight.detach(), _WINDOW // 2)  # noqa: SLF001
    run, layer.weight = kernels._linear_pointwise, None  # noqa: SLF001
    return lambda values: run(values, weight, layer.bias, "none", [], "")


def _windows(length: int) -> Iterator[tuple[int, int, int]]:
    """Where each starts, where its new pieces start, and where it ends."""
    size = _WINDOW - 2
    for start in range(0, max(length - _OVERLAP, 1), size - _OVERLAP):
        yield start, start and start + _OVERLAP, min(start + size, length)


def _as_bytes(weights: Tensor) -> Tensor:
    return (weights.float().sqrt() * 255).round().to("cpu", torch.uint8)
