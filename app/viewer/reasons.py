"""Explanations in the compact form that the page's script reads."""

from collections.abc import Mapping
from typing import Any

from antecede.classifiers.boosting.reasons import Judgement
from antecede.corpus.records.json_objects import JsonObject
from antecede.resolver.explain.explainer import explain
from antecede.resolver.explain.explanation import (
    QUESTIONS,
    REASONS,
    Candidate,
    Explanation,
    telling,
)
from antecede.resolver.pipeline import Resolution

_MOST_WITH_REASONS = 2_000
"""Mentions. A feature's share takes far longer to find than the score, and far more room."""
_CANDIDATES, _SENTENCES, _CONTRASTS = 4, 4, 3


class _Packer:
    """A string that recurs is stored once, and given by its number."""

    def __init__(self) -> None:
        self.strings: dict[str, int] = {}

    def number(self, text: str) -> int:
        return self.strings.setdefault(text, len(self.strings))

    def judgement(self, found: Judgement) -> list[Any]:
        sentences = [
            [self.number(r.sentence), int(r.contribution > 0)]
            for r in telling(found.reasons, _SENTENCES)
        ]
        numbers = [
            [self.number(r.feature), self.number(r.description), r.value, round(r.contribution, 2)]
            for r in found.direct_reasons[:REASONS]
        ]
        return [
            round(found.probability, 3),
            *([round(found.score, 2), sentences, numbers] if numbers else []),
        ]

    def candidates(self, found: list[Candidate]) -> list[Any]:
        kept = (c for place, c in enumerate(found) if c.chosen or place < _CANDIDATES)
        return [
            [c.start, c.end, int(c.chosen), self.judgement(c.judgement), c.text[:60], c.barred_by]
            for c in kept
        ]

    def explanation(self, found: Explanation) -> JsonObject:
        second = found.runner_up
        why = {
            "detectors": {name: self.judgement(own) for name, own in found.detectors.items()},
            "standIns": found.stand_ins,
            "candidates": self.candidates(found.candidates),
            "members": self.candidates(found.members),
            "anchors": self.candidates(found.anchors),
            "runnerUp": second
            and [
                second.text[:60],
                second.sentence,
                [[*map(self.number, own[2:])] for own in second.contrasts[:_CONTRASTS]],
            ],
            "counts": found.counts,
            "steps": found.steps,
        }
        return {"decision": self.number(found.decision)} | {
            key: own for key, own in why.items() if own
        }


def explanations_of(
    resolution: Resolution | None,
    traces: Mapping[tuple[int, int], Explanation],
    mentions: list[JsonObject],
) -> dict[str, Any]:
    """Put each mention's under its key `why`, and return what they have in common."""
    packer = _Packer()
    for part, most in (
        (mentions[:_MOST_WITH_REASONS], 2 * REASONS),
        (mentions[_MOST_WITH_REASONS:], 0),
    ):
        places = [(mention["start"], mention["end"], mention["head"]) for mention in part]
        explained = (
            explain(resolution, places, most)
            if resolution and part
            else [traces.get(place[:2]) for place in places]
        )
        for mention, found in zip(part, explained, strict=True):
            if found:
                mention["why"] = packer.explanation(found) | (
                    {"brief": True} if resolution and not most else {}
                )
    return {"strings": list(packer.strings), "questions": QUESTIONS}
