"""Gradient descent, for every network of the parser."""

import random
from collections.abc import Callable, Iterable, Sequence, Sized
from typing import Any, NamedTuple, TypeVar

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy
from torch.nn.utils.rnn import pad_sequence
from tqdm import tqdm

from antecede.parsing.builtin.training.networks import Analyser
from antecede.parsing.builtin.training.trees import Tree
from antecede.parsing.builtin.vocabulary import Vocabulary

PADDING = -100

Item = TypeVar("Item", bound=Sequence[Sized])


class Labels(NamedTuple):
    tags: Tensor
    heads: Tensor
    relations: Tensor

    @classmethod
    def of(cls, trees: Sequence[Tree], vocabulary: Vocabulary) -> "Labels":
        tags, relations = vocabulary.tag_numbers, vocabulary.relation_numbers
        columns = (
            [[tags.get(own, PADDING) for own in tree.tags] for tree in trees],
            [tree.heads for tree in trees],
            [[relations.get(own, PADDING) for own in tree.relations] for tree in trees],
        )
        return cls(*(pad_sequence(list(map(torch.tensor, own)), True, PADDING) for own in columns))


def parsing_loss(analyser: Analyser, scores: tuple[Tensor, ...], wanted: Labels) -> Tensor:
    tags, arcs, dependents, governors = scores
    governors = governors.gather(1, wanted.heads.clamp(0)[..., None].expand_as(governors))
    arcs = arcs.masked_fill((wanted.heads == PADDING)[:, None], -1e4)
    found = tags, arcs, analyser.labeller(dependents, governors)
    return sum(
        cross_entropy(own.flatten(0, 1), right.flatten(), ignore_index=PADDING)
        for own, right in zip(found, wanted, strict=True)
    )


def quickly() -> Any:
    """In 16 bits where the processor has them, which is about four times as fast."""
    return torch.autocast("cpu", enabled=torch.cpu.get_capabilities().get("avx512_bf16", False))


def descend(
    network: nn.Module,
    batches: Sequence[list[Item]],
    loss: Callable[[list[Item]], Tensor],
    peak_rate: float = 0.003,
) -> None:
    """Train in place. The learning rate rises briefly, then falls in a line to zero."""
    optimizer = torch.optim.AdamW(network.parameters(), betas=(0.9, 0.95), fused=True)
    network.train()
    for step, batch in enumerate(tqdm(batches, desc="training", unit="batch", disable=None), 1):
        done = step / len(batches)
        optimizer.param_groups[0]["lr"] = peak_rate * min(30 * done, 1.005 - done)
        with quickly():
            value = loss(batch)
        value.backward()
        nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimizer.step()
        optimizer.zero_grad()
    network.eval()


def batches_of(items: Iterable[Item], chance: random.Random, words: int = 800) -> list[list[Item]]:
    """Of nearly one length, so that there is little padding."""
    batches: list[list[Item]] = []
    for item in sorted(items, key=lambda item: len(item[0]) + chance.random()):
        if not batches or (len(batches[-1]) + 1) * len(item[0]) > words:
            batches.append([])
        batches[-1].append(item)
    chance.shuffle(batches)
    return batches
