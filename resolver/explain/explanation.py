"""Why a mention was resolved as it was, and how that reads in a terminal."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from textwrap import shorten
from typing import NamedTuple

from antecede.classifiers.boosting.reasons import Judgement
from antecede.corpus.formats.view import printable
from antecede.resolver.rules import registry
from antecede.resolver.stages.integration import EXPLETIVE_ANTECEDENT
from antecede.resolver.stages.splits import SAME_MEMBERS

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
    "constraint": "The ranker would link it, but a rule bars that.",
}
RULES = {name: rule.description for name, rule in registry.RULES.items()} | {
    EXPLETIVE_ANTECEDENT: "An expletive is no antecedent.",
    SAME_MEMBERS: "It gathers up the same members as an earlier plural.",
}
REASONS = 5
_CANDIDATES_IN_FULL = 2


@dataclass(frozen=True, slots=True)
class Candidate:
    """An earlier phrase, at `start` to `end` of the text, and what a ranker made of it."""

    text: str
    start: int
    end: int
    chosen: bool
    judgement: Judgement
    barred_by: str | None = None
    """The rule that kept the two apart."""


class Pattern(NamedTuple):
    """How often each kind of word fills the gap `_` in raw text."""

    words: str
    it: int
    they: int
    pronoun: int
    rare: int
    any: int


@dataclass(slots=True)
class Explanation:
    """Why a mention got its status. `print` shows it as `antecede explain` does."""

    text: str
    start: int
    end: int
    outcome: str
    overruled_by: str | None = None
    """What undid the ranker's link: `expletive`, `discourse-new`, `split` or `constraint`."""
    rule: str | None = None
    """The rule that made its link, or that constraint."""
    detectors: dict[str, Judgement] = field(default_factory=dict)
    candidates: list[Candidate] = field(default_factory=list)
    """Antecedents, the likeliest first. What their probabilities leave is for having none."""
    members: list[Candidate] = field(default_factory=list)
    """For a split anaphor, the entities that its sets were made from."""
    counts: list[Pattern] = field(default_factory=list)

    def __str__(self) -> str:
        return as_text(self)

    def __repr__(self) -> str:
        return f"Explanation({self.text!r}, {self.start}:{self.end}, {self.outcome!r})"


def as_text(explanation: Explanation, reasons: int = REASONS) -> str:
    return printable("\n".join(_lines(explanation, reasons)))


def decision(found: Explanation) -> str:
    """Who had the last word."""
    if not found.rule:
        return OVERRULINGS[found.overruled_by]
    verdict = OVERRULINGS[found.overruled_by] if found.overruled_by else "A rule made the link."
    return f"{verdict} {found.rule}: {RULES[found.rule].replace('*', '')}"


def _lines(found: Explanation, reasons: int) -> Iterator[str]:
    yield f'"{_short(found.text)}" at {found.start}:{found.end} is {_short(found.outcome, 200)}'
    yield f"\nAntecedents. {decision(found)}"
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


def _candidates(candidates: list[Candidate], reasons: int) -> Iterator[str]:
    for place, candidate in enumerate(candidates):
        judgement, mark = candidate.judgement, "  <- chosen" * candidate.chosen
        mark += f"  (barred by {candidate.barred_by})" if candidate.barred_by else ""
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
