"""Fine-tune the reader: first on the auxiliary corpora, and then on the main one."""

import random
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

import torch
from safetensors.torch import load_file, save_file
from tqdm import tqdm

from antecede.corpus.io.atomic import replacing
from antecede.resolver.neural.caching import cached_at
from antecede.resolver.neural.reader import Plural, Reader

_METHOD = 1
"""Raise it when the first phase gives other weights, so that the cached ones are not used."""
_UNUSED_AT_FIRST = ("repeats", "threshold")
_REHEARSED = 0.25
"""Auxiliary plurals in the second phase, for each one of the main corpus."""
_SLOWER = 0.5
"""The encoder's learning rate in the second phase, against the first."""
_WARMING = 0.1
_SORTED_AT_ONCE = 20
"""Batches, so that each has windows of about one length."""


def fine_tune(reader: Reader, plurals: Sequence[Plural], seed: int) -> None:
    """The first phase is the longer, and is the same in every fold, so its weights are cached."""
    settings, auxiliary = reader.settings, [plural for plural in plurals if plural.auxiliary]
    if (path := _cached_at(reader, auxiliary, seed)).exists():
        reader.load_state_dict(load_file(path))
    elif auxiliary:
        _run_phase(reader, auxiliary, settings.learning_rate, seed)
        with replacing(path) as unfinished:
            save_file(reader.state_dict(), unfinished)
    main = [p for p in plurals if not p.auxiliary for _ in range(settings.repeats**p.is_split)]
    main += random.Random(seed).sample(auxiliary, min(len(auxiliary), int(_REHEARSED * len(main))))
    _run_phase(reader, main, _SLOWER * settings.learning_rate, seed)


def _cached_at(reader: Reader, plurals: list[Plural], seed: int) -> Path:
    lessons = [
        [p.window.pieces.tolist(), p.window.first, p.is_split, p.members, p.antecedents]
        for p in plurals
    ]
    used = {k: v for k, v in asdict(reader.settings).items() if k not in _UNUSED_AT_FIRST}
    made_from = [_METHOD, used, seed, lessons]
    return cached_at("readers", reader.settings.encoder, made_from, ".safetensors")


def _run_phase(reader: Reader, plurals: list[Plural], rate: float, seed: int) -> None:
    settings, chance = reader.settings, random.Random(seed)
    batches = _batches(plurals, settings.batch, chance)
    while 0 < len(batches) < settings.steps:
        batches += _batches(plurals, settings.batch, chance)
    batches = batches[: settings.steps or None]
    optimizer = torch.optim.AdamW(
        [
            {"params": reader.encoder.parameters(), "lr": rate},
            {"params": reader.heads.parameters(), "lr": settings.heads_learning_rate},
        ],
        fused=True,
    )
    count = max(len(batches), 1)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min((step + 1) / (_WARMING * count), 1 - step / count)
    )
    reader.eval()  # Dropout is slow on a CPU, and one pass has little need of it.
    for batch in tqdm(batches, "fine-tuning", unit="step", leave=False, disable=None):
        reader.loss(batch).backward()
        torch.nn.utils.clip_grad_norm_(reader.parameters(), 1)
        optimizer.step()
        schedule.step()
        optimizer.zero_grad()


def _batches(plurals: list[Plural], size: int, chance: random.Random) -> list[list[Plural]]:
    shuffled = list(plurals)
    chance.shuffle(shuffled)
    batches, step = [], size * _SORTED_AT_ONCE
    for start in range(0, len(shuffled), step):
        alike = sorted(shuffled[start : start + step], key=lambda p: len(p.window.pieces))
        batches += [alike[first : first + size] for first in range(0, len(alike), size)]
    chance.shuffle(batches)
    return batches
