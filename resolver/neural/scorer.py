"""Use and train the torch scorer of the paper."""

import random
from dataclasses import asdict, dataclass, replace

import numpy as np
import torch
from tqdm import tqdm

from antecede.corpus.errors import ModelError
from antecede.features.context import Context
from antecede.features.tables import Indices, PairTable
from antecede.resolver.neural.embeddings import device_named, encoded, looked_up
from antecede.resolver.neural.network import Network, Text, marginal_loss
from antecede.resolver.neural.settings import Settings
from antecede.resolver.split.questions import Groups, Question, decode
from antecede.resolver.training.split.datasets import Lessons
from antecede.resolver.training.split.strategies import Plan, phases, shares

_CHARACTERS = 16
"""Bytes of a word that the character network reads."""
_ANAPHORS_AT_ONCE = 50


class _Words:
    """A document's frozen inputs."""

    def __init__(
        self, context: Context, settings: Settings, device: torch.device, *, keep: bool
    ) -> None:
        self.sentences, self.device = context.sentences, device
        forms = [node.form for node in context.nodes]
        split = [forms[sentence.start : sentence.end] for sentence in self.sentences]
        self.encoded = encoded(split, settings.encoder, settings.layers, device, keep=keep)
        self.glove = looked_up(forms, settings.glove)
        spelled = np.array([form.encode(errors="replace") for form in forms], f"S{_CHARACTERS}")
        self.characters = spelled.view(np.uint8).reshape(-1, _CHARACTERS)

    def scores(self, network: Network, pairs: PairTable) -> torch.Tensor:
        """Only the sentences that the pairs touch go through the network."""
        low, high = int(pairs.candidates.min()), int(pairs.anaphors.max()) + 1
        starts, ends = (pairs.table.column(name)[low:high] for name in ("start", "end"))
        sentences = [s for s in self.sentences if s.end > starts.min() and s.start < ends.max()]
        first, last = sentences[0].start, sentences[-1].end
        inputs = (self.encoded, np.float32), (self.glove, np.float32), (self.characters, np.int64)
        text = Text(
            [sentence.end - sentence.start for sentence in sentences],
            *(
                torch.from_numpy(rows[first:last].astype(kind)).to(self.device)
                for rows, kind in inputs
            ),
        )
        places = starts - first, ends - first - 1, pairs.anaphors - low, pairs.candidates - low
        return network(text, *(torch.from_numpy(rows).to(self.device) for rows in places))


def _pairs(question: Question, anaphors: list[int]) -> PairTable:
    return replace(question, anaphors=anaphors).pairs(
        [question.candidates(row) for row in anaphors]
    )


@dataclass(frozen=True, slots=True)
class NeuralScorer:
    network: Network
    settings: Settings
    widths: tuple[int, int]
    """Of the encoder's vectors and of GloVe's."""
    device: torch.device

    def members(self, question: Question) -> Groups:
        groups: Groups = {}
        if not question.anaphors:
            return groups
        words = _Words(question.table.mentions[0].context, self.settings, self.device, keep=False)
        if (words.encoded.shape[2], words.glove.shape[1]) != self.widths:
            raise ModelError(
                "the encoder or the GloVe file is not the one that was trained with. Restore it."
            )
        for start in range(0, len(question.anaphors), _ANAPHORS_AT_ONCE):
            if len(
                pairs := _pairs(question, [*question.anaphors[start : start + _ANAPHORS_AT_ONCE]])
            ):
                with torch.no_grad():
                    scores = words.scores(self.network.eval(), pairs)
                groups |= decode(question, pairs, scores.cpu().double().sigmoid().numpy())
        return groups

    def facts(self) -> dict[str, object]:
        return {"settings": asdict(self.settings), "widths": self.widths}


def train_neural(
    lessons: Lessons, plan: Plan, settings: Settings, place: str, seed: int
) -> NeuralScorer:
    """Each step learns from one document, of a kind that is drawn by its share at that point."""
    device = device_named(place)
    torch.manual_seed(seed)
    chance = random.Random(seed)
    tables = {q.table: q.table for questions in lessons.values() for q in questions}
    words = {
        key: _Words(table.mentions[0].context, settings, device, keep=True)
        for key, table in tqdm(
            tables.items(), "embedding", unit="document", leave=False, disable=None
        )
    }
    sample = next(iter(words.values()))
    widths = sample.encoded.shape[2], sample.glove.shape[1]
    network = Network(settings, *widths).to(device).train()
    optimizer = torch.optim.Adam(network.parameters(), settings.learning_rate)
    for phase in phases({kind: plan[kind] for kind in plan if kind in lessons}):
        for step in tqdm(range(settings.steps), "training", unit="step", leave=False, disable=None):
            share = shares(phase, step / settings.steps)
            question = chance.choice(lessons[chance.choices([*share], [*share.values()])[0]])
            start = chance.randint(0, max(len(question.anaphors) - settings.anaphors, 0))
            if not len(
                pairs := _pairs(question, [*question.anaphors[start : start + settings.anaphors]])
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
