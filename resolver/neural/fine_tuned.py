"""The fine-tuned reader as a second opinion: its scores are averaged with LightGBM's."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, replace

import numpy as np
import torch
from scipy.special import logit

from antecede.classifiers.learner import Scores
from antecede.features.context import Context, Knowledge
from antecede.features.tables import Indices, MentionTable, PairTable
from antecede.resolver.evidence import mention_table
from antecede.resolver.labels import Example, gold_twins, is_judged
from antecede.resolver.neural.embeddings import device_named, pretrained
from antecede.resolver.neural.reader import Line, Plural, Reader, Reading, fine_tune
from antecede.resolver.neural.settings import FineTuning
from antecede.resolver.split.detection import may_be_split, rows_of_plurals
from antecede.resolver.split.questions import first_pass_question
from antecede.resolver.split.ranker import Ranker, SetScorer, likely_sets

_WORTH_A_SEARCH = 0.02
_SUREST = 0.005, 0.95
"""Bounds on a member's chance. An entity that is out of the reader's sight gets the lower."""


def lines_of(context: Context) -> list[Line]:
    lines, last = [], (0, "")
    for sentence in context.sentences:
        opening = "\n" if (sentence.paragraph, sentence.speaker) != last else ""
        if sentence.speaker not in ("", last[1]):
            opening += f"{sentence.speaker}:"
        last = sentence.paragraph, sentence.speaker
        lines.append(Line(opening, [n.form for n in context.nodes[sentence.start : sentence.end]]))
    return lines


def plurals_of(example: Example, knowledge: Knowledge, reader: Reader) -> Iterator[Plural]:
    """Each phrase that the detector would be asked about, and each split anaphor besides."""
    found, gold = mention_table(example.parsed, knowledge).mentions, example.gold
    if not found:
        return
    is_whole = not example.is_partly_labelled
    twins = {
        mention.position: twin
        for mention, twin in zip(found, gold_twins(found, gold), strict=True)
        if is_whole and may_be_split(mention)
    }
    heads = defaultdict(list)
    for mention in gold.mentions:
        if mention.head is not None:
            heads[mention.entity].append(mention.head)
            if mention.status == "split" or is_judged(mention):
                twins[mention.head] = mention
    heads.pop(None, None)
    windows = reader.windows(lines_of(found[0].context), list(twins))
    for twin, window in zip(twins.values(), windows, strict=True):
        is_split = twin is not None and twin.status == "split"
        entity = twin.entity if twin else None
        members = [heads[own] for own in gold.members.get(entity or "", [])] if is_split else []
        antecedents = heads[entity] if is_whole else None
        yield Plural(window, is_split, members, antecedents, example.auxiliary)


@dataclass(frozen=True, slots=True)
class FineTuned:
    network: Reader
    settings: FineTuning

    def read(self, table: MentionTable, rows: Indices) -> list[Reading]:
        if not len(rows):
            return []
        heads = [table.mentions[row].position for row in rows]
        windows = list(self.network.windows(lines_of(table.mentions[0].context), heads))
        return list(self.network.read(windows, self.settings.batch))

    def scorer(self, trees: SetScorer) -> SetScorer:
        return replace(trees, ranker=_Averaged(self, trees.ranker))

    def splits(self, table: MentionTable, trees: SetScorer, scores: Scores) -> Scores:
        """The mean of those scores of LightGBM's detector, and its own estimate of the same."""
        rows, own = rows_of_plurals(table), np.zeros(len(table))
        chances = np.zeros(len(table))
        chances[rows] = [reading.split for reading in self.read(table, rows)]
        question = first_pass_question(table, np.flatnonzero(chances >= _WORTH_A_SEARCH).tolist())
        scorer = self.scorer(trees)
        sets = likely_sets(question, scorer.ranker)
        for choice in scorer.choices(sets) if sets else ():
            own[choice.anaphor] = chances[choice.anaphor] * choice.precision
        return (scores + own) / 2

    def facts(self) -> dict[str, object]:
        return {"fine_tuning": asdict(self.settings)}


@dataclass(frozen=True, slots=True)
class _Averaged:
    """Ranks entities as members, by the mean of two log odds."""

    reader: FineTuned
    trees: Ranker

    def scores(self, pairs: PairTable) -> Scores:
        if not len(pairs):
            return np.zeros(0)
        entities, heads = pairs.entity.labels, pairs.table.column("position").astype(np.intp)
        readings = self.reader.read(pairs.table, pairs.anaphors[pairs.starts])
        chances = np.zeros(len(pairs))
        for rows, (_, first, members) in zip(pairs.by_anaphor(), readings, strict=True):
            seen = np.arange(pairs.anaphors[rows[0]])
            seen = seen[(heads[seen] >= first) & (heads[seen] < first + len(members))]
            belongs = entities[pairs.candidates[rows], None] == entities[seen]
            chances[rows] = belongs @ members[heads[seen] - first]
        return (self.trees.scores(pairs) + logit(chances.clip(*_SUREST))) / 2


def untrained(settings: FineTuning, device: str) -> FineTuned:
    place = device_named(device)
    reader = Reader(*pretrained(settings.encoder, place), settings.reach)
    return FineTuned(reader.to(place), settings)


def train_fine_tuned(
    examples: Sequence[Example], knowledge: Knowledge, settings: FineTuning, device: str, seed: int
) -> FineTuned:
    torch.manual_seed(seed)
    made = untrained(settings, device)
    plurals = [p for example in examples for p in plurals_of(example, knowledge, made.network)]
    fine_tune(made.network, plurals, settings, seed)
    return made
