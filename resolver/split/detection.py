"""Find the plurals that are split. A cheap gate picks those whose members are worth a search."""

from dataclasses import dataclass, replace

import numpy as np

from antecede.classifiers.learner import Learner, Recipe, Scores
from antecede.features.gathering import OF_BEST_SET, supply_surroundings
from antecede.features.mention import Mention
from antecede.features.registry import names_in
from antecede.features.tables import Indices, MentionTable
from antecede.features.words import NUMBERS
from antecede.resolver.labels import NO_ENTITY
from antecede.resolver.split.questions import Question
from antecede.resolver.split.ranker import SetScorer, likely_sets

GATE = Recipe(
    [
        *names_in("gathering"),
        *("anaphor_role", "phrase_type", "stated_number", "length", "people_score"),
        *("first_pass_best", "first_pass_anaphoricity", "first_pass_plural", "same_head_earlier"),
        *("has_speaker", "words_after_head", "has_premodifiers", "in_quotation", "conversational"),
    ],
    rounds=150,
    settings={
        "learning_rate": 0.04,
        "num_leaves": 6,
        "min_data_in_leaf": 15,
        "feature_fraction": 0.6,
        "lambda_l2": 2,
        "min_data_per_group": 20,
    },
    increasing=[
        *("alike_co_arguments", "mentions_since_plural", "mentions_since_plural_people"),
        *("distributes", "only_counts", "acts_together"),
    ],
    decreasing=["first_pass_plural", "words_after_head"],
)
DETECTOR = replace(
    GATE,
    features=[
        *GATE.features,
        *names_in("best-set"),
        *("opening", "abstract_score", "best_head_match", "lemma_anaphoricity"),
    ],
    rounds=300,
    settings={**GATE.settings, "extra_trees": True, "num_leaves": 16, "min_data_in_leaf": 8},
    increasing=[
        *GATE.increasing,
        *("best_set", "best_members_score", "best_weakest_member_score", "best_alike_in_type"),
        *("best_alike_in_head", "best_fit_to_head", "best_co_arguments", "singles_with_its_head"),
    ],
    decreasing=[*GATE.decreasing, "best_sentences_spanned", "best_we_without_speaker"],
)
TEACHES_DETECTOR = 0.015
_WORTH_A_SEARCH = 0.08
"""The gate's probability. The detector learns from a wider class, since it has few examples."""
_REACH = 60
"""Mentions. Members that are further back are no sign that a plural is split."""
_LIKELY_MENTION = 0.5
_DEFINITE = ("the", "these", "those", "both", "all", "such")


def may_be_split(mention: Mention) -> bool:
    """A plural pronoun or a definite plural: *they*, *both*, *the two firms*, *either camp*."""
    if mention.pronoun:
        return mention.pronoun.number == "plural"
    if mention.is_clause or mention.is_coordination or mention.text == "each other":
        return False
    first = mention.words[0].lower
    is_plural = mention.head.xpos in ("NNS", "NNPS") or mention.head.lower in NUMBERS
    return (is_plural and first in _DEFINITE) or first in ("either", "neither", "each")


def plurals_of(table: MentionTable) -> tuple[Indices, MentionTable]:
    """The rows that the gate judges, and their table."""
    rows = np.flatnonzero([may_be_split(mention) for mention in table.mentions])
    plurals = table.select(rows)
    supply_surroundings(plurals, rows, table, table.column("first_pass_label").tolist())
    return rows, plurals


def supply_best_sets(
    plurals: MentionTable, rows: Indices, table: MentionTable, scorer: SetScorer
) -> None:
    """Describe the likeliest set of each plural, which are those rows of the table."""
    entities = table.column("first_pass_label")
    is_likely = (table.column("mention_score") >= _LIKELY_MENTION) & (
        table.column("is_clause") == 0
    )
    reported = is_likely | (np.bincount(entities)[entities] > 1)
    question = Question(
        table, np.where(reported, entities, NO_ENTITY), rows.tolist(), unlinked=True, reach=_REACH
    )
    columns = {name: np.full(len(plurals), np.nan) for name in ("set", *OF_BEST_SET)}
    if sets := likely_sets(question, scorer.ranker):
        probabilities = scorer.probabilities(sets)
        best = np.lexsort((-probabilities, sets.members.anaphors))[sets.starts]
        places = np.searchsorted(rows, sets.members.anaphors[best])
        for name, column in columns.items():
            column[places] = (probabilities if name == "set" else sets.column(name))[best]
    for name, column in columns.items():
        plurals.supply(f"best_{name}", column)


@dataclass(frozen=True, slots=True)
class SplitDetector:
    gate: Learner
    detector: Learner

    def judged(self, table: MentionTable, scorer: SetScorer) -> tuple[Indices, MentionTable]:
        """The rows that pass the gate, and their table. The first pass has been made."""
        rows, plurals = plurals_of(table)
        passed = np.flatnonzero(self.gate.probabilities(plurals) >= _WORTH_A_SEARCH)
        rows, plurals = rows[passed], plurals.select(passed)
        supply_best_sets(plurals, rows, table, scorer)
        return rows, plurals

    def probabilities(self, table: MentionTable, scorer: SetScorer) -> Scores:
        rows, plurals = self.judged(table, scorer)
        return np.bincount(rows, self.detector.probabilities(plurals), len(table)).astype(float)
