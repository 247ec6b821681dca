"""Run every learner over a document. Nothing is decided here."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from antecede.classifiers.boosting.learner import Learner, Scores
from antecede.classifiers.boosting.ranking import softmax
from antecede.corpus.document import Document, Markable
from antecede.features.context import Context, Knowledge
from antecede.features.tables import Indices, MentionTable, PairTable
from antecede.resolver.model import Model
from antecede.resolver.stages.candidates import candidate_pairs, may_point_at_clause
from antecede.resolver.stages.mentions import find_candidates, from_given
from antecede.resolver.stages.ranking import first_pass
from antecede.resolver.training.labels import Example, gold_expletives, gold_newness


@dataclass(frozen=True, slots=True)
class Evidence:
    """The mentions, and the probabilities that decisions are made from."""

    table: MentionTable
    pairs: PairTable
    antecedent: Scores
    """For each pair."""
    discourse_new: Scores
    split: Scores
    mentions_given: bool


def gather(
    model: Model,
    document: Document,
    given: Sequence[Markable] | None = None,
    oracle: Document | None = None,
) -> Evidence:
    """The document has trees and no empty nodes. `given` mentions are in text order.

    With an `oracle`, the detectors' answers are replaced by that gold document's.
    """
    pairs = first_evidence(model, mention_table(document, model.knowledge, given), given is None)
    table = pairs.table
    scores = table.column("expletive_score")
    new = model.discourse_new.probabilities(table)
    if rule := model.stand_ins.get("expletive"):
        rows = rows_of_it(table)
        scores[rows] = [rule(table.mentions[row]) for row in rows]
    if rule := model.stand_ins.get("discourse-new"):
        new = np.array([rule(mention) for mention in table.mentions], dtype=float)
    if oracle:
        gold, rows = gold_expletives(oracle), rows_of_it(table)
        scores[rows] = [gold.get(table.mentions[row].position, False) for row in rows]
        new = gold_newness(table.mentions, oracle).astype(float)
    table.supply("discourse_new_score", new)
    split = model.split_scores(table)
    ranked = np.concatenate([model.ranker.scores(block) for block in pairs.in_blocks()])
    antecedent = softmax(ranked, pairs.starts)
    return Evidence(table, pairs, antecedent, new, split, given is not None)


def first_evidence(model: Model, table: MentionTable, sifted: bool) -> PairTable:
    """The learners up to the first pass. If `sifted`, unlikely mentions are left out."""
    likelihoods = [model.mention.probabilities(block) for block in table.in_blocks()]
    table.supply("mention_score", np.concatenate(likelihoods))
    if sifted:
        table = likely_mentions(table, model.thresholds.candidate)
    model.types.supply(table)
    rows, scores = rows_of_it(table), np.zeros(len(table))
    scores[rows] = expletive_probabilities(model.expletive, table.select(rows))
    table.supply("expletive_score", scores)
    pointing = rows_pointing(table)
    supply_clause_scores(table, pointing, model.clausal.probabilities(table.select(pointing)))
    supply_wording_scores(table, model.wording)
    return first_pass(table, candidate_pairs(table), model.first_pass)


def mention_table(
    document: Document, knowledge: Knowledge, given: Sequence[Markable] | None = None
) -> MentionTable:
    context = Context(document, knowledge)
    if given is None:
        return MentionTable(find_candidates(context))
    # Only the spans are given. The heads come from the trees at hand.
    return MentionTable(from_given(context, [(m, document.head_of(m)) for m in given]))


def gold_table(example: Example, knowledge: Knowledge) -> MentionTable:
    """The example's gold mentions, seen through its parsed trees."""
    if "gold" not in example.tables:
        example.tables["gold"] = mention_table(example.parsed, knowledge, example.gold.mentions)
    return example.tables["gold"]


def likely_mentions(table: MentionTable, threshold: float) -> MentionTable:
    """A clause is a mention only once something points at it, so the filter cannot judge it."""
    exempt = np.array([m.is_clause or m.text == "it" for m in table.mentions], dtype=bool)
    return table.select(np.flatnonzero(exempt | (table.column("mention_score") >= threshold)))


def rows_of_it(table: MentionTable) -> Indices:
    return np.flatnonzero([mention.text == "it" for mention in table.mentions])


def rows_pointing(table: MentionTable) -> Indices:
    return np.flatnonzero([may_point_at_clause(mention) for mention in table.mentions])


def rows_of_nouns(table: MentionTable) -> Indices:
    return np.flatnonzero(~(table.column("is_pronoun") + table.column("is_clause")).astype(bool))


def supply_wording_scores(table: MentionTable, learner: Learner) -> None:
    rows, scores = rows_of_nouns(table), np.full(len(table), np.nan)
    scores[rows] = np.concatenate([learner.scores(b) for b in table.select(rows).in_blocks()])
    table.supply("wording_score", scores)


def supply_clause_scores(table: MentionTable, rows: Indices, scores: Scores) -> None:
    table.supply("clause_score", np.bincount(rows, scores, len(table)).astype(float))


def expletive_probabilities(detector: Learner, its: MentionTable) -> Scores:
    its.supply("from_treebank", np.zeros(len(its)))
    return detector.probabilities(its)
