"""The ways in which the expletive and discourse-new detectors can steer the ranker.

Each returns the probability that a mention's best entity must reach (infinity if it may have no
antecedent), and which mentions are expletive. An expletive is no one's antecedent.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from antecede.classifiers.boosting.learner import Scores
from antecede.features.tables import Column
from antecede.resolver.model import Thresholds
from antecede.resolver.stages.detection import Evidence
from antecede.resolver.stages.ranking import link

Flags = NDArray[np.bool_]
Integration = Callable[[Evidence, Thresholds], tuple[Scores, Flags]]

_SUREST = 1e-4
_COMMON_NOUNS = ("the-np", "a-np", "bare-np", "possessed-np")


def _expletives(evidence: Evidence, thresholds: Thresholds) -> Flags:
    return evidence.table.column("expletive_score") >= thresholds.expletive


def called_new(evidence: Evidence, thresholds: Thresholds, integration: str) -> Flags:
    """Where the discourse-new detector is sure enough for that integration."""
    if integration != "post-filter":
        return evidence.discourse_new >= thresholds.pre_filter
    is_definite = evidence.table.among("opening", "the")
    least = np.where(is_definite, thresholds.definite_new, thresholds.discourse_new)
    return evidence.discourse_new >= least


def _least(evidence: Evidence, thresholds: Thresholds, *, filtered: bool = False) -> Scores:
    table = evidence.table
    is_pronoun = table.column("is_pronoun").astype(bool)
    is_untied = (table.column("best_head_match") + table.column("best_describes_candidate")) == 0
    pairs = evidence.pairs
    to_names = evidence.antecedent * pairs.column("candidate.is_name")
    is_untied &= np.bincount(pairs.anaphors, to_names, len(table)) < thresholds.link / 2
    least = np.full(len(table), thresholds.link)
    least[filtered & table.among("opening", "the")] = thresholds.definite_link
    least[is_pronoun & table.among("lemma", "he", "she", "it", "they")] = thresholds.pronoun_link
    least[is_pronoun & table.among("lemma", "i", "we", "you")] = thresholds.speaker_link
    least[is_untied & table.among("phrase_type", *_COMMON_NOUNS)] = thresholds.noun_link
    return least


def no_detector(evidence: Evidence, thresholds: Thresholds) -> tuple[Scores, Flags]:
    return _least(evidence, thresholds), np.zeros(len(evidence.table), dtype=bool)


def as_features(evidence: Evidence, thresholds: Thresholds) -> tuple[Scores, Flags]:
    """A ranker that sees the detectors' scores decides. What it leaves out may be expletive."""
    least = _least(evidence, thresholds)
    links = link(evidence.pairs, evidence.antecedent, least)
    return least, _expletives(evidence, thresholds) & (np.array(links.antecedents) < 0)


def pre_filter(evidence: Evidence, thresholds: Thresholds) -> tuple[Scores, Flags]:
    """The detectors alone decide which mentions have an antecedent, and the ranker picks it."""
    expletive = _expletives(evidence, thresholds)
    new = called_new(evidence, thresholds, "pre-filter")
    return np.where(expletive | new, np.inf, 1e-9), expletive


def post_filter(evidence: Evidence, thresholds: Thresholds) -> tuple[Scores, Flags]:
    """The ranker decides, and the detectors may undo a link (Kabadjov 2007)."""
    expletive = _expletives(evidence, thresholds)
    new = called_new(evidence, thresholds, "post-filter")
    return np.where(expletive | new, np.inf, _least(evidence, thresholds, filtered=True)), expletive


def joint_inference(evidence: Evidence, thresholds: Thresholds) -> tuple[Scores, Flags]:
    """The decisions that all three like best together, after Denis and Baldridge 2007.

    The variables say: this pair is linked, this mention is anaphoric, this mention is expletive.
    """
    from scipy import sparse
    from scipy.optimize import Bounds, LinearConstraint, milp

    pairs, size = evidence.pairs, len(evidence.table)
    if not len(pairs):
        return post_filter(evidence, thresholds)
    # A link stands for the candidate's whole entity, as the ranker alone would form it.
    entities = np.array(link(pairs, evidence.antecedent, _least(evidence, thresholds)).entities)
    _, groups = np.unique(pairs.anaphors * size + entities[pairs.candidates], return_inverse=True)
    gains = [
        _log_odds(np.bincount(groups, evidence.antecedent)[groups], thresholds.link),
        _log_odds(1 - evidence.discourse_new, 1 - thresholds.pre_filter),
        2 * _log_odds(evidence.table.column("expletive_score"), thresholds.expletive),
    ]
    mention = sparse.identity(size, format="csr")
    by_anaphor, by_candidate = mention[pairs.anaphors].T, mention[pairs.candidates]
    rows = [
        [by_anaphor, -mention, None],  # An anaphoric mention has one link, and any other none.
        [None, mention, mention],  # An expletive is not anaphoric,
        [sparse.identity(len(pairs)), None, by_candidate],  # and is no antecedent.
    ]
    upper = np.concatenate([np.zeros(size), np.ones(size + len(pairs))])
    constraint = LinearConstraint(sparse.bmat(rows), 0, upper)
    solution = milp(
        -np.concatenate(gains), constraints=constraint, integrality=1, bounds=Bounds(0, 1)
    )
    anaphoric, expletive = solution.x[len(pairs) :].reshape(2, size) > 0.5
    return np.where(anaphoric, 1e-9, np.inf), expletive


def _log_odds(probabilities: Column, threshold: float) -> Scores:
    """Zero at the threshold."""
    sure = np.clip(probabilities.astype(float), _SUREST, 1 - _SUREST)
    return np.log(sure / (1 - sure)) - np.log(threshold / (1 - threshold))


INTEGRATIONS: dict[str, Integration] = {
    "post-filter": post_filter,
    "pre-filter": pre_filter,
    "features": as_features,
    "ilp": joint_inference,
    "none": no_detector,
}
