"""Choose the mentions among the phrases, and judge what each is by itself."""

from collections.abc import Sequence

import numpy as np

from antecede.classifiers.boosting.learner import Learner
from antecede.corpus.document import Document, Markable
from antecede.features.context import Context, Knowledge
from antecede.features.mentions.scores import ClauseScores, LinkSource, MentionScores, WordingScores
from antecede.features.tables import Indices, MentionTable, in_blocks
from antecede.resolver.model import Model
from antecede.resolver.options import Options
from antecede.resolver.stages.phrases import find_candidates, from_given


def mention_table(
    document: Document, knowledge: Knowledge, given: Sequence[Markable] | None = None
) -> MentionTable:
    """The phrases that may be mentions, or the `given` ones, which are in text order.

    The document has trees and no empty nodes.
    """
    context = Context(document, knowledge)
    if given is None:
        return MentionTable(find_candidates(context))
    # Only the spans are given. The heads come from the trees at hand.
    return MentionTable(from_given(context, [(m, document.head_of(m)) for m in given]))


def find_mentions(model: Model, options: Options, phrases: MentionTable) -> MentionTable:
    scores = in_blocks(model.mention.probabilities, phrases)
    table = phrases.after(MentionScores(scores))
    if not options.gold_mentions:
        table = likely_mentions(table, model.thresholds.candidate)
    pointing = rows_pointing(table)
    clausal = in_blocks(model.clausal.probabilities, table.select(pointing))
    return table.after(
        model.types.guess(table),
        ClauseScores(table.spread(pointing, clausal)),
        wording_scores(model.wording, table),
        LinkSource(np.zeros(len(table))),
    )


def likely_mentions(table: MentionTable, threshold: float) -> MentionTable:
    """A clause is a mention only once something points at it, so the filter cannot judge it."""
    exempt = np.array([m.is_clause or m.text == "it" for m in table.mentions], dtype=bool)
    return table.select(np.flatnonzero(exempt | (table.column("mention_score") >= threshold)))


def rows_pointing(table: MentionTable) -> Indices:
    """The pronouns that may point at a clause."""
    return np.flatnonzero(
        [m.is_pronoun and m.head.lower in ("it", "this", "that") for m in table.mentions]
    )


def rows_of_nouns(table: MentionTable) -> Indices:
    return np.flatnonzero(~(table.column("is_pronoun") + table.column("is_clause")).astype(bool))


def wording_scores(learner: Learner, table: MentionTable) -> WordingScores:
    rows = rows_of_nouns(table)
    scores = in_blocks(learner.scores, table.select(rows))
    return WordingScores(table.spread(rows, scores, np.nan))
