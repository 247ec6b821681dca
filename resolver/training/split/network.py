"""Train the torch scorer of the paper."""

import random

import numpy as np
import torch
from tqdm import tqdm

from antecede.features.tables import Indices, PairTable
from antecede.resolver.neural.embeddings import device_named
from antecede.resolver.neural.network import Network, marginal_loss
from antecede.resolver.neural.scorer import NeuralScorer, Words, pairs_of
from antecede.resolver.neural.settings import Settings
from antecede.resolver.training.split.datasets import Datasets
from antecede.resolver.training.split.strategies import Plan, phases, shares


def train_neural(
    datasets: Datasets, plan: Plan, settings: Settings, place: str, seed: int
) -> NeuralScorer:
    """Each step learns from one document, of a kind that is drawn by its share at that point."""
    device = device_named(place)
    torch.manual_seed(seed)
    chance = random.Random(seed)
    tables = dict.fromkeys(q.table for questions in datasets.values() for q in questions)
    words = {
        table: Words(table.mentions[0].context, settings, device, keep=True)
        for table in tqdm(tables, "embedding", unit="document", leave=False, disable=None)
    }
    sample = next(iter(words.values()))
    widths = sample.encoded.shape[2], sample.glove.shape[1]
    network = Network(settings, *widths).to(device).train()
    optimizer = torch.optim.Adam(network.parameters(), settings.learning_rate)
    for phase in phases({kind: plan[kind] for kind in plan if kind in datasets}):
        for step in tqdm(range(settings.steps), "training", unit="step", leave=False, disable=None):
            share = shares(phase, step / settings.steps)
            question = chance.choice(datasets[chance.choices([*share], [*share.values()])[0]])
            start = chance.randint(0, max(len(question.anaphors) - settings.anaphors, 0))
            if not len(
                pairs := pairs_of(question, [*question.anaphors[start : start + settings.anaphors]])
            ):
                continue
            scores = words[question.table].scores(network, pairs)
            optimizer.zero_grad()
            _loss(scores, pairs, question.labels(pairs)).backward()
            torch.nn.utils.clip_grad_norm_(network.parameters(), settings.gradient_limit)
            optimizer.step()
    return NeuralScorer(network, settings, widths, device)


def _loss(scores: torch.Tensor, pairs: PairTable, labels: Indices) -> torch.Tensor:
    """For all of the anaphors at once, since a GPU would wait on each."""
    rows = np.unique(pairs.anaphors, return_inverse=True)[1]
    columns = np.arange(len(pairs)) - pairs.starts[rows]
    right = np.zeros((len(pairs.starts), columns.max() + 1), bool)
    right[rows, columns] = labels
    places = tuple(torch.from_numpy(axis).to(scores.device) for axis in (rows, columns))
    padded = scores.new_full(right.shape, -torch.inf).index_put(places, scores)
    return marginal_loss(padded, torch.from_numpy(right).to(scores.device)).sum()
