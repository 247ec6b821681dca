"""A fine-tuned encoder that reads one marked plural: is it split, and which words head its members.

It sees words and speakers only.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from math import log
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, softplus
from torch.nn.utils.rnn import pad_sequence

from antecede.resolver.neural.embeddings import quickly
from antecede.resolver.neural.settings import FineTuning

_AFTER = 20
"""Word pieces of the rest of the plural's sentence."""
_LONGEST = 8
"""Word pieces of one word or speaker."""
_WIDTH = 256


class Line(NamedTuple):
    """A sentence, and the paragraph break and speaker that come before it, if any."""

    opening: str
    words: list[str]


class Window(NamedTuple):
    """Word pieces, with the plural's head word in brackets at `head`."""

    pieces: NDArray[np.int64]
    head: int
    first: int
    """The document's first word that is in the window."""
    places: NDArray[np.int64]
    """Where that word starts among the pieces, and each later one before the head."""


@dataclass(frozen=True, slots=True)
class Plural:
    """An example to learn from. Its words are numbered as in the document."""

    window: Window
    is_split: bool
    members: Sequence[Sequence[int]]
    """For each, the heads of its mentions. A group's later mentions have members too."""
    antecedents: Sequence[int] | None
    """The heads of its own entity's mentions, unless those are not known."""
    auxiliary: bool


class Reading(NamedTuple):
    split: float
    """The probability that the plural is split."""
    first: int
    members: NDArray[np.float32]
    """If it is, the chance that the word `first` heads a member, and so for each later word."""


class Reader(nn.Module):  # type: ignore[misc]
    def __init__(self, tokenizer: Any, encoder: Any, settings: FineTuning) -> None:
        super().__init__()
        self.encoder, self.tokenizer, self.settings = encoder, tokenizer, settings
        self._pieces = cache(lambda text: tokenizer.encode(text, add_special_tokens=False))
        _choose_layers(encoder, settings)
        width = encoder.config.hidden_size
        self.heads = nn.ModuleDict(
            {
                # The second output is added in the main corpus, which may mark fewer splits.
                "split": nn.Linear(width, 2),
                "pointers": nn.Sequential(
                    nn.Linear(3 * width, _WIDTH), nn.GELU(), nn.Linear(_WIDTH, 2)
                ),
            }
        )
        nn.init.zeros_(self.heads["split"].weight)
        nn.init.zeros_(self.heads["split"].bias)
        nn.init.constant_(self.heads["pointers"][-1].bias, -4)

    def windows(self, lines: Sequence[Line], heads: Sequence[int]) -> Iterator[Window]:
        pieces: list[int] = []
        spans, line_ends = [], []
        for line in lines:
            pieces += self._pieces(line.opening)[:_LONGEST]
            for word in line.words:
                own = self._pieces(f" {word}")[:_LONGEST] or [self.tokenizer.unk_token_id]
                spans.append((len(pieces), len(pieces) + len(own)))
                pieces += own
            line_ends += [len(pieces)] * len(line.words)
        starts = np.array([start for start, _ in spans], np.int64)
        for head in heads:
            start, end = spans[head]
            low = max(start - self.settings.reach, 0)
            before = [self.tokenizer.cls_token_id, *pieces[low:start], *self._pieces(" [")]
            after = [*self._pieces(" ]"), *pieces[end : min(line_ends[head], end + _AFTER)]]
            whole = np.array([*before, *pieces[start:end], *after, self.tokenizer.sep_token_id])
            first = int(starts.searchsorted(low))
            yield Window(whole, len(before), first, starts[first:head] - low + 1)

    def forward(self, windows: Sequence[Window]) -> tuple[Tensor, Tensor]:
        """Each plural's two scores as split, and each piece's as its member and its antecedent."""
        device, padding = self.encoder.device, self.tokenizer.pad_token_id
        pieces = _padded([window.pieces for window in windows], padding).to(device)
        heads = torch.tensor([window.head for window in windows], device=device)
        with quickly(device):
            states = self.encoder(pieces, attention_mask=pieces != padding).last_hidden_state
            own = states[torch.arange(len(windows), device=device), heads]
            beside = own[:, None].expand_as(states)
            pointers = self.heads["pointers"](torch.cat([states, beside, states * beside], 2))
        return self.heads["split"](own.float()), pointers.float()

    def read(self, windows: Sequence[Window]) -> Iterator[Reading]:
        batch = self.settings.batch
        for start in range(0, len(windows), batch):
            with torch.inference_mode():
                split, pointers = self.eval()(some := windows[start : start + batch])
            chances = softplus(pointers[..., 0]).cpu().numpy()
            splits = (split.sum(1) - log(self.settings.repeats)).sigmoid().tolist()
            for window, own, row in zip(some, splits, chances, strict=True):
                yield Reading(own, window.first, row[window.places])

    def loss(self, plurals: Sequence[Plural]) -> Tensor:
        split, pointers = self([plural.window for plural in plurals])
        words, named, owners, members = (
            torch.from_numpy(part).to(split.device) for part in _targets(plurals, pointers.shape[1])
        )
        is_split, is_group, is_main, is_linked = split.new_tensor(
            [
                (p.is_split, bool(p.members), not p.auxiliary, p.antecedents is not None)
                for p in plurals
            ]
        ).T
        splitting = binary_cross_entropy_with_logits(
            split[:, 0] + is_main * split[:, 1], is_split, reduction="sum"
        )
        # Poisson's loss: a member's mentions share one count, and no other word has any.
        counts = softplus(pointers[..., 0]) * words
        shared = (counts[owners] * members).sum(1)
        gathering = is_group @ counts.sum(1) - (shared + 1e-9).log().sum()
        # The first piece stands for having no antecedent.
        links = pointers[..., 1].masked_fill(~words, -torch.inf)
        links = torch.cat([torch.zeros_like(links[:, :1]), links[:, 1:]], 1)
        linking = links.logsumexp(1) - links.masked_fill(~named, -torch.inf).logsumexp(1)
        return (splitting + gathering + is_linked @ linking) / len(plurals)


def _choose_layers(encoder: Any, settings: FineTuning) -> None:
    """Drop the highest, and freeze the embeddings and the lowest."""
    count = encoder.config.num_hidden_layers
    stacks = [m for m in encoder.modules() if isinstance(m, nn.ModuleList) and len(m) == count]
    encoder.requires_grad_(not stacks)  # ALBERT's layers are one, and so all are trained.
    for layers in stacks:
        del layers[count - int(settings.dropped * count) :]
        layers[int(settings.frozen * len(layers)) :].requires_grad_(True)


def _padded(rows: Sequence[NDArray[np.int64]], padding: int) -> Tensor:
    return pad_sequence([*map(torch.from_numpy, rows)], batch_first=True, padding_value=padding)


def _targets(plurals: Sequence[Plural], length: int) -> tuple[NDArray[Any], ...]:
    """Flags on each plural's earlier words and antecedents; each member's plural, and its flags."""

    def flags(window: Window, heads: Sequence[int]) -> NDArray[np.bool_]:
        found, offsets = np.zeros(length, bool), np.array(heads, np.int64) - window.first
        found[window.places[offsets[(offsets >= 0) & (offsets < len(window.places))]]] = True
        return found

    words = np.zeros((len(plurals), length), bool)
    named = np.array([flags(plural.window, plural.antecedents or ()) for plural in plurals])
    named[:, 0] = ~named.any(axis=1)
    owners, members = [], []
    for row, plural in enumerate(plurals):
        words[row, plural.window.places] = True
        for heads in plural.members:
            if (found := flags(plural.window, heads)).any():
                owners.append(row)
                members.append(found)
    return words, named, np.array(owners, np.int64), np.array(members, bool).reshape(-1, length)
