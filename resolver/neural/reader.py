"""A fine-tuned encoder that reads one marked plural: is it split, and which words head its members.

It sees words and speakers only, and so what it learns does not depend on any other learner.
"""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, softplus
from torch.nn.utils.rnn import pad_sequence
from tqdm import tqdm

from antecede.resolver.neural.settings import FineTuning

_AFTER = 40
"""Word pieces of the rest of the plural's sentence."""
_LONGEST = 8
"""Word pieces of one word or speaker."""
_WIDTH = 256
_WARMING = 0.1
_SORTED_AT_ONCE = 20
"""Batches, so that each has windows of about one length."""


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
    """For each, the heads of its mentions."""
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
    def __init__(self, tokenizer: Any, encoder: Any, reach: int) -> None:
        super().__init__()
        self.encoder, self.tokenizer, self.reach = encoder, tokenizer, reach
        self._pieces = cache(lambda text: tokenizer.encode(text, add_special_tokens=False))
        encoder.get_input_embeddings().requires_grad_(False)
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
            low = max(start - self.reach, 0)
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
        with torch.autocast(device.type, torch.bfloat16, enabled=device.type == "cuda"):
            states = self.encoder(pieces, attention_mask=pieces != padding).last_hidden_state
            own = states[torch.arange(len(windows), device=device), heads]
            beside = own[:, None].expand_as(states)
            pointers = self.heads["pointers"](torch.cat([states, beside, states * beside], 2))
        return self.heads["split"](own.float()), pointers.float()

    def read(self, windows: Sequence[Window], batch: int) -> Iterator[Reading]:
        for start in range(0, len(windows), batch):
            with torch.inference_mode():
                split, pointers = self.eval()(some := windows[start : start + batch])
            chances = softplus(pointers[..., 0]).cpu().numpy()
            splits = split.sum(1).sigmoid().tolist()
            for window, own, row in zip(some, splits, chances, strict=True):
                yield Reading(own, window.first, row[window.places])

    def loss(self, plurals: Sequence[Plural]) -> Tensor:
        split, pointers = self([plural.window for plural in plurals])
        words, named, owners, members = (
            torch.from_numpy(part).to(split.device) for part in _targets(plurals, pointers.shape[1])
        )
        is_split, is_main, is_linked = split.new_tensor(
            [(p.is_split, not p.auxiliary, p.antecedents is not None) for p in plurals]
        ).T
        splitting = binary_cross_entropy_with_logits(
            split[:, 0] + is_main * split[:, 1], is_split, reduction="sum"
        )
        # Poisson's loss: a member's mentions share one count, and no other word has any.
        counts = softplus(pointers[..., 0]) * words
        shared = (counts[owners] * members).sum(1)
        gathering = is_split @ counts.sum(1) - (shared + 1e-9).log().sum()
        # The first piece stands for having no antecedent.
        links = pointers[..., 1].masked_fill(~words, -torch.inf)
        links = torch.cat([torch.zeros_like(links[:, :1]), links[:, 1:]], 1)
        linking = links.logsumexp(1) - links.masked_fill(~named, -torch.inf).logsumexp(1)
        return (splitting + gathering + is_linked @ linking) / len(plurals)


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


def fine_tune(reader: Reader, plurals: Sequence[Plural], settings: FineTuning, seed: int) -> None:
    """First on the auxiliary corpora, then on the main one with as many of their plurals."""
    auxiliary = [plural for plural in plurals if plural.auxiliary]
    if auxiliary:
        run_phase(reader, auxiliary, [], settings.auxiliary_passes, settings, seed)
    main = [plural for plural in plurals if not plural.auxiliary]
    run_phase(reader, main, auxiliary, settings.main_passes, settings, seed)


def run_phase(
    reader: Reader,
    plurals: list[Plural],
    others: list[Plural],
    passes: int,
    settings: FineTuning,
    seed: int,
) -> None:
    """Each pass takes all of the plurals, and as many of the others."""
    torch.manual_seed(seed)
    chance = random.Random(seed)
    batches: list[list[Plural]] = []
    for _ in range(settings.steps or passes):
        mixed = plurals + chance.sample(others, min(len(others), len(plurals)))
        batches += _batches(mixed, settings.batch, chance)
        if 0 < settings.steps <= len(batches):
            del batches[settings.steps :]
            break
    optimizer = torch.optim.AdamW(
        [
            {"params": reader.encoder.parameters(), "lr": settings.learning_rate},
            {"params": reader.heads.parameters(), "lr": settings.heads_learning_rate},
        ],
        fused=reader.encoder.device.type == "cuda",
    )
    count = max(len(batches), 1)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min((step + 1) / (_WARMING * count), 1 - step / count)
    )
    reader.train()
    for batch in tqdm(batches, "fine-tuning", unit="step", leave=False, disable=None):
        reader.loss(batch).backward()
        nn.utils.clip_grad_norm_(reader.parameters(), 1)
        optimizer.step()
        schedule.step()
        optimizer.zero_grad()


def _batches(plurals: list[Plural], size: int, chance: random.Random) -> list[list[Plural]]:
    chance.shuffle(plurals)
    batches, step = [], size * _SORTED_AT_ONCE
    for start in range(0, len(plurals), step):
        alike = sorted(plurals[start : start + step], key=lambda plural: len(plural.window.pieces))
        batches += [alike[first : first + size] for first in range(0, len(alike), size)]
    chance.shuffle(batches)
    return batches
