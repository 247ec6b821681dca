"""An explanation as a person reads it in a terminal."""

from collections.abc import Iterator
from textwrap import shorten
from typing import TYPE_CHECKING

from antecede.classifiers.boosting.reasons import Judgement
from antecede.corpus.formats.view import printable

if TYPE_CHECKING:
    from antecede.resolver.explain.explanation import Candidate, Explanation

QUESTIONS = {
    "expletive": "Is it expletive?",
    "discourse-new": "Is it new to the discourse?",
    "split": "Does it gather up several earlier things?",
    "mention": "Is it a mention?",
}
OVERRULINGS = {
    None: "Nothing overruled the ranker.",
    "expletive": "The ranker would link it, but the expletive detector overruled it.",
    "discourse-new": "The ranker would link it, but the discourse-new detector overruled it.",
    "split": "The ranker would link it to one antecedent, but a split antecedent was likelier.",
    "constraint": "The ranker would link it, but that antecedent is expletive or a rule bars it.",
}
REASONS = 5
_CANDIDATES_IN_FULL = 2


def as_text(explanation: "Explanation", reasons: int = REASONS) -> str:
    return printable("\n".join(_lines(explanation, reasons)))


def _lines(found: "Explanation", reasons: int) -> Iterator[str]:
    yield f'"{_short(found.text)}" at {found.start}:{found.end} is {_short(found.outcome, 200)}'
    yield f"\nAntecedents. {OVERRULINGS[found.overruled_by]}"
    yield from _candidates(found.candidates, reasons)
    yield f"  {max(1 - sum(c.judgement.probability for c in found.candidates), 0):4.0%}  none"
    if found.members:
        yield "\nMembers, each judged by itself"
        yield from _candidates(found.members, reasons)
    for name, question in QUESTIONS.items():
        if judgement := found.detectors.get(name):
            yield f"\n{question} {judgement.probability:.0%}"
            yield from _reasons(
                judgement, reasons if name != "mention" or judgement.probability < 0.9 else 0
            )
    if found.counts:
        yield f"\n{'What fills the gap in raw text':36}" + "".join(
            f"{n:>9}" for n in found.counts[0]._fields[1:]
        )
        for words, *counts in found.counts:
            yield f"  {words:34}" + "".join(f"{count:9}" for count in counts)


def _candidates(candidates: list["Candidate"], reasons: int) -> Iterator[str]:
    for place, candidate in enumerate(candidates):
        judgement, mark = candidate.judgement, "  <- chosen" * candidate.chosen
        yield (
            f'  {judgement.probability:4.0%}  "{_short(candidate.text)}" at {candidate.start}{mark}'
        )
        yield from _reasons(
            judgement, reasons if candidate.chosen or place < _CANDIDATES_IN_FULL else 0
        )


def _reasons(judgement: Judgement, count: int) -> Iterator[str]:
    shown = judgement.reasons[:count]
    for reason in shown:
        meaning = _short(reason.description.replace("*", ""), 110)
        yield (
            f"        {reason.contribution:+6.2f}  {reason.feature} = {_short(reason.value)}  "
            f"({meaning})"
        )
    if shown:
        rest = judgement.score - judgement.base - sum(reason.contribution for reason in shown)
        yield (
            f"        {rest:+6.2f}  other features, and {judgement.base:+.2f} to start: log odds "
            f"{judgement.score:+.2f}"
        )


def _short(text: str, width: int = 60) -> str:
    return shorten(text, width, placeholder="...")
