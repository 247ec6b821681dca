"""Train the torch scorer of the paper."""

import random
from dataclasses import replace

import numpy as np
import torch
from tqdm import tqdm

from antecede.features.tables import PairTable
from antecede.resolver.neural.embeddings import device_named
from antecede.resolver.neural.network import Network, marginal_loss
from antecede.resolver.neural.scorer import NeuralScorer, Words, pairs_of
from antecede.resolver.neural.settings import Settings
from antecede.resolver.split.questions import Question
from antecede.resolver.training.split.datasets import Datasets
from antecede.resolver.training.split.strategies import Plan, phases, shares

_STEPS_TO_A_DECAY = 100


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
    for phase in phases({kind: plan[kind] for kind in plan if kind in datasets}):
        optimizer = torch.optim.Adam(network.parameters(), settings.learning_rate, fused=True)
        decay = torch.optim.lr_scheduler.StepLR(optimizer, _STEPS_TO_A_DECAY, settings.decay)
        for step in tqdm(range(settings.steps), "training", unit="step", leave=False, disable=None):
            share = shares(phase, step / settings.steps)
            kind = chance.choices([*share], [*share.values()])[0]
            question = with_negatives(chance.choice(datasets[kind]), kind, settings, chance)
            if not len(pairs := pairs_of(question, [*question.anaphors])):
                continue
            scores = words[question.table].scores(network, pairs)
            optimizer.zero_grad()
            loss_of(scores, pairs, question, each_member=settings.each_member).backward()
            torch.nn.utils.clip_grad_norm_(network.parameters(), settings.gradient_limit)
            optimizer.step()
            decay.step()
    return NeuralScorer(network, settings, widths, device)


def with_negatives(
    question: Question, kind: str, settings: Settings, chance: random.Random
) -> Question:
    """One step's anaphors, and some mentions around them whose answer is the dummy.

    Without those, nothing keeps a wrong candidate's score under the threshold of decoding.
    """
    start = chance.randint(0, max(len(question.anaphors) - settings.anaphors, 0))
    asked, entities = question.anaphors[start : start + settings.anaphors], question.entities
    rows = np.arange(max(asked[0] - settings.reach // 4, 0), asked[-1])
    if kind == "single-coref":
        others = rows[entities[rows] == rows].tolist()
    else:
        others = rows[~np.isin(entities[rows], entities[[*question.anaphors]])].tolist()
    count = max(settings.negatives * len(asked), round(settings.negative_share * len(others)))
    answers = {row: set[int]() for row in chance.sample(others, min(count, len(others)))}
    answers |= {row: question.answers[row] for row in asked}
    return replace(question, anaphors=sorted(answers), answers=answers, reach=settings.reach)


def loss_of(
    scores: torch.Tensor, pairs: PairTable, question: Question, *, each_member: bool
) -> torch.Tensor:
    """For all of the anaphors at once, since a GPU would wait on each.

    With `each_member`, a member's mentions compete with the wrong candidates, and with no other's.
    """
    right, entities = question.labels(pairs) > 0, question.entities[pairs.candidates]
    contests = []
    for rows in pairs.by_anaphor():
        members = np.unique(entities[rows[right[rows]]]) if each_member else ()
        contests += [rows[~right[rows] | (entities[rows] == own)] for own in members] or [rows]
    places = np.full((len(contests), max(map(len, contests))), len(pairs))
    for number, rows in enumerate(contests):
        places[number, : len(rows)] = rows
    padded = torch.nn.functional.pad(scores, (0, 1), value=-torch.inf)
    chosen, is_right = (
        torch.from_numpy(own).to(scores.device) for own in (places, np.append(right, False)[places])
    )
    return marginal_loss(padded[chosen], is_right).sum()
