"""Find the plurals that are split. A cheap gate picks those whose members are worth a search."""

from dataclasses import dataclass, replace

import numpy as np

from antecede.classifiers.boosting.learner import Learner, Recipe, Scores
from antecede.features.mentions.general import plural
from antecede.features.phrase import Phrase
from antecede.features.registry import names_in
from antecede.features.split.distances import supply_rivals
from antecede.features.split.plurals import ABOUT_BEST_SET, OF_BEST_SET, supply_surroundings
from antecede.features.tables import Indices, MentionTable
from antecede.resolver.split.questions import Groups, first_pass_question
from antecede.resolver.split.scorers import Choice, SetScorer, likely_sets

GATE = Recipe(
    [
        *names_in("gathering", "rivals"),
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
    settings={
        **GATE.settings,
        "extra_trees": True,
        "learning_rate": 0.05,
        "num_leaves": 16,
        "min_data_in_leaf": 20,
        "feature_fraction": 0.3,
        "lambda_l2": 5,
        "max_bin": 31,
    },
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
WORTH_A_READING = 0.04
"""The same where the fine-tuned reader follows, which finds some that the gate doubts."""
_MOST_OVER_GATE = 2
"""In a short text the best set has no rival, and the detector makes too much of it."""
LIMIT = "gate_limit"
ABOUT_LIMIT = "The most that its probability may be: twice that of the gate, which sees no members."
_REACH = 60
"""Mentions. Members that are further back are no sign that a plural is split."""
_DEFINITE = ("the", "these", "those", "both", "all", "such")


def may_be_split(mention: Phrase) -> bool:
    """A plural pronoun or a definite plural: *they*, *both*, *the two firms*, *either camp*."""
    if mention.pronoun:
        return mention.pronoun.number == "plural"
    if mention.is_clause or mention.is_coordination or mention.text == "each other":
        return False
    first = mention.words[0].lower
    return (first in _DEFINITE and plural(mention) == 1) or first in ("either", "neither", "each")


def plurals_of(table: MentionTable) -> tuple[Indices, MentionTable]:
    """The rows that the gate judges, and their table."""
    rows = np.flatnonzero([may_be_split(mention) for mention in table.mentions])
    plurals = table.select(rows)
    supply_surroundings(plurals, rows, table, table.column("first_pass_label").tolist())
    supply_rivals(plurals, rows, table)
    return rows, plurals


def supply_best_sets(
    plurals: MentionTable, rows: Indices, table: MentionTable, scorer: SetScorer
) -> Groups:
    """Find and describe the likeliest set of each plural, which are those rows of the table."""
    question = replace(first_pass_question(table, rows.tolist()), reach=_REACH)
    names = [*(f"best_{name}" for name in OF_BEST_SET), *ABOUT_BEST_SET]
    values, choices = np.full((len(rows), len(names)), np.nan), []
    if sets := likely_sets(question, scorer.ranker):
        choices = list(scorer.choices(sets))
        best = [choice.row for choice in choices]
        values[rows.searchsorted([choice.anaphor for choice in choices])] = np.column_stack(
            [
                *(sets.column(name)[best] for name in OF_BEST_SET),
                [_about(choice, table) for choice in choices],
                sets.members.each.mean(sets.members.pairs.entity.size)[best],
            ]
        )
    for name, column in zip(names, values.T, strict=True):
        plurals.supply(name, column)
    return {choice.anaphor: choice.members for choice in choices}


def _about(choice: Choice, table: MentionTable) -> list[float]:
    first, places = choice.members[0], table.column("position")
    plurals = int((table.column("plural")[first + 1 : choice.anaphor] == 1).sum())
    return [choice.score, choice.precision, places[choice.anaphor] - places[first], plurals]


@dataclass(frozen=True, slots=True)
class SplitDetector:
    gate: Learner
    detector: Learner
    least: float = _WORTH_A_SEARCH
    """What the gate must give."""

    def judged(self, table: MentionTable, scorer: SetScorer) -> tuple[Indices, MentionTable]:
        """The rows that pass the gate, and their table. The first pass has been made."""
        rows, plurals = plurals_of(table)
        gate = self.gate.probabilities(plurals)
        plurals.supply(LIMIT, _MOST_OVER_GATE * gate)
        passed = np.flatnonzero(gate >= self.least)
        rows, plurals = rows[passed], plurals.select(passed)
        supply_best_sets(plurals, rows, table, scorer)
        return rows, plurals

    def probabilities(self, table: MentionTable, scorer: SetScorer) -> Scores:
        """For each row, that it is split and that a given member of its best set is right."""
        rows, plurals = self.judged(table, scorer)
        scores = np.minimum(self.detector.probabilities(plurals), plurals.column(LIMIT))
        return np.bincount(rows, scores, len(table)).astype(float)
