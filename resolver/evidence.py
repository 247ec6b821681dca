"""Run every learner over a document. Nothing is decided here."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from antecede.classifiers.learner import Learner, Scores
from antecede.classifiers.ranking import softmax
from antecede.corpus.document import Document, Mention
from antecede.features.context import Context, Knowledge
from antecede.features.tables import Indices, MentionTable, PairTable
from antecede.resolver.candidates import candidate_pairs
from antecede.resolver.mentions import find_candidates, from_given
from antecede.resolver.model import Model
from antecede.resolver.ranking import first_pass


@dataclass(frozen=True, slots=True)
class Evidence:
    """The mentions, and the probabilities that decisions are made from."""

    table: MentionTable
    pairs: PairTable
    antecedent: Scores
    """For each pair."""
    discourse_new: Scores
    mentions_given: bool


def gather(model: Model, document: Document, given: Sequence[Mention] | None = None) -> Evidence:
    """The document has trees and no empty nodes. `given` mentions are in text order."""
    table = mention_table(document, model.knowledge, given)
    table.supply("mention_score", model.mention.probabilities(table))
    if given is None:
        table = likely_mentions(table, model.thresholds.candidate)
    supply_expletive_scores(table, model.expletive)
    pairs = first_pass(table, candidate_pairs(table), model.first_pass)
    antecedent = softmax(model.second_pass.scores(pairs), pairs.starts)
    new = model.discourse_new.probabilities(table)
    return Evidence(table, pairs, antecedent, new, given is not None)


def mention_table(
    document: Document, knowledge: Knowledge, given: Sequence[Mention] | None = None
) -> MentionTable:
    context = Context(document, knowledge)
    if given is None:
        return MentionTable(find_candidates(context))
    # Only the spans are given. The heads come from the trees at hand.
    return MentionTable(from_given(context, [(m, document.head_of(m)) for m in given]))


def likely_mentions(table: MentionTable, threshold: float) -> MentionTable:
    """A clause is a mention only once something points at it, so the filter cannot judge it."""
    exempt = np.array([m.is_clause or m.text == "it" for m in table.mentions], dtype=bool)
    return table.select(np.flatnonzero(exempt | (table.column("mention_score") >= threshold)))


def rows_of_it(table: MentionTable) -> Indices:
    return np.flatnonzero([mention.text == "it" for mention in table.mentions])


def supply_expletive_scores(table: MentionTable, detector: Learner) -> None:
    rows, scores = rows_of_it(table), np.zeros(len(table))
    scores[rows] = detector.probabilities(table.select(rows))
    table.supply("expletive_score", scores)
