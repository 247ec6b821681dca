"""Explanations in the compact form that the page's script reads."""

from typing import Any

from antecede.classifiers.boosting.reasons import Judgement
from antecede.corpus.records.json_objects import JsonObject
from antecede.resolver.explain.explainer import explain
from antecede.resolver.explain.explanation import (
    OVERRULINGS,
    QUESTIONS,
    REASONS,
    Candidate,
    decision,
)
from antecede.resolver.pipeline import Resolution

_MOST_WITH_REASONS = 5_000
"""Mentions. A feature's share takes far longer to find than the score, and far more room."""
_CANDIDATES = 4


def explanations_of(resolution: Resolution, mentions: list[JsonObject]) -> dict[str, Any]:
    """Put each mention's under its key `why`, and return what they have in common."""
    features: dict[tuple[str, str], int] = {}
    decisions = {OVERRULINGS[None]: 0}

    def judgement(found: Judgement) -> list[Any]:
        reasons = [
            [
                features.setdefault((r.feature, r.description), len(features)),
                r.value,
                round(r.contribution, 2),
            ]
            for r in found.reasons
        ]
        return [round(found.probability, 3), *([round(found.score, 2), reasons] if reasons else [])]

    def candidates(found: list[Candidate]) -> list[Any]:
        kept = (c for place, c in enumerate(found) if c.chosen or place < _CANDIDATES)
        return [[c.start, c.end, int(c.chosen), judgement(c.judgement), c.text[:60]] for c in kept]

    for part, most in (
        (mentions[:_MOST_WITH_REASONS], REASONS),
        (mentions[_MOST_WITH_REASONS:], 0),
    ):
        places = [(mention["start"], mention["end"], mention["head"]) for mention in part]
        for mention, found in zip(
            part, explain(resolution, places, most) if part else [], strict=True
        ):
            if found:
                why = {
                    "decision": decisions.setdefault(decision(found), len(decisions)),
                    "detectors": {name: judgement(own) for name, own in found.detectors.items()},
                    "candidates": candidates(found.candidates),
                    "members": candidates(found.members),
                    "counts": found.counts,
                    "brief": not most,
                }
                mention["why"] = {key: value for key, value in why.items() if value}
    return {"features": list(features), "questions": QUESTIONS, "decisions": list(decisions)}
