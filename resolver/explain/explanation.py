"""Why a mention was resolved as it was, and how that reads in a terminal."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from textwrap import shorten
from typing import NamedTuple

from antecede.classifiers.boosting.reasons import REST, Judgement, Reason
from antecede.corpus.formats.view import printable
from antecede.resolver.rules import registry
from antecede.resolver.stages.attribution import ADDRESSEE, SPEAKER
from antecede.resolver.stages.linking import EXPLETIVE_ANTECEDENT, MERGE
from antecede.resolver.stages.splits import SAME_MEMBERS

QUESTIONS = {
    "expletive": "Is it expletive?",
    "discourse-new": "Is it new to the discourse?",
    "split": "Does it gather up several earlier things?",
    "bridging": "Does it depend on an earlier entity?",
    "mention": "Is it a mention?",
}
OVERRULINGS = {
    None: "No link was likely enough.",
    "expletive": "The ranker would link it, but the expletive detector overruled it.",
    "discourse-new": "The ranker would link it, but the discourse-new detector overruled it.",
    "split": "The ranker would link it to one antecedent, but a split antecedent was likelier.",
    "constraint": "The ranker would link it, but a rule bars that.",
}
RULES = {name: rule.description for name, rule in registry.RULES.items()} | {
    EXPLETIVE_ANTECEDENT: "An expletive is no antecedent.",
    SAME_MEMBERS: "It gathers up the same members as an earlier plural.",
}
LEARNERS = {
    MERGE: "The ranker was not sure, so the judge of merges compared the entities and joined them.",
    SPEAKER: "The ranker of speakers chose who says the quotation, and its I is that speaker.",
    ADDRESSEE: "The ranker of addressees chose who hears the quotation, and so its you.",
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


class Contrast(NamedTuple):
    """One way in which two candidates differ, and the log odds by which it favours the first."""

    feature: str
    contribution: float
    winner: str
    loser: str
    """A sentence for each."""


@dataclass(frozen=True, slots=True)
class WhyNot:
    """Why an earlier mention is not the antecedent, or that it is in the entity after all."""

    text: str
    start: int
    end: int
    cause: str
    """`same entity`, `never a candidate`, `barred`, `overruled` or `outscored`."""
    sentence: str
    rule: str | None = None
    contrasts: list[Contrast] = field(default_factory=list)

    def __str__(self) -> str:
        lines = [f'Why not "{_short(self.text)}" at {self.start}? {self.sentence}']
        return printable("\n".join([*lines, *_contrasts(self.contrasts, 3)]))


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
    decision: str = ""
    """Which learner, detector or rule had the last word, as a sentence."""
    runner_up: WhyNot | None = None
    """The likeliest candidate from another entity."""
    anchors: list[Candidate] = field(default_factory=list)
    """For a bridging anaphor, the entities that it may depend on."""
    stand_ins: dict[str, str] = field(default_factory=dict)
    """By a detector's name, what the rule that took its place did."""
    steps: list[str] = field(default_factory=list)
    """What a classic algorithm did, in its own terms."""

    def __str__(self) -> str:
        return as_text(self)

    def __repr__(self) -> str:
        return f"Explanation({self.text!r}, {self.start}:{self.end}, {self.outcome!r})"


def as_text(explanation: Explanation, reasons: int = REASONS, *, numbers: bool = False) -> str:
    """With `numbers`, each learner's own features and their log odds, in place of sentences."""
    return printable("\n".join(_lines(explanation, reasons, _numbers if numbers else _sentences)))


def rule_sentence(name: str) -> str:
    return f"{name}: {RULES[name].replace('*', '')}"


Wording = Callable[[Judgement, int], Iterator[str]]


def _lines(found: Explanation, reasons: int, wording: Wording) -> Iterator[str]:
    yield f'"{_short(found.text)}" at {found.start}:{found.end} is {_short(found.outcome, 200)}'
    if found.steps:
        yield from (f"  {line}" for line in (found.decision, *found.steps))
        return
    yield f"\nAntecedents. {found.decision}"
    yield from _candidates(found.candidates, reasons, wording)
    yield f"  {max(1 - sum(c.judgement.probability for c in found.candidates), 0):4.0%}  none"
    if found.runner_up and reasons:
        yield f"\n{found.runner_up}"
    for title, own in (
        ("Members, each judged by itself", found.members),
        ("Anchors", found.anchors),
    ):
        if own:
            yield f"\n{title}"
            yield from _candidates(own, reasons, wording)
    for name, question in QUESTIONS.items():
        if name in found.stand_ins:
            yield f"\n{question} {found.stand_ins[name]}"
        elif judgement := found.detectors.get(name):
            yield f"\n{question} {judgement.probability:.0%}"
            yield from wording(
                judgement, reasons * (name != "mention" or judgement.probability < 0.9)
            )
    if found.counts:
        yield f"\n{'What fills the gap in raw text':36}" + "".join(
            f"{n:>9}" for n in found.counts[0]._fields[1:]
        )
        for words, *counts in found.counts:
            yield f"  {words:34}" + "".join(f"{count:9}" for count in counts)


def _candidates(candidates: list[Candidate], reasons: int, wording: Wording) -> Iterator[str]:
    for place, candidate in enumerate(candidates):
        judgement, mark = candidate.judgement, "  <- chosen" * candidate.chosen
        mark += f"  (barred by {candidate.barred_by})" if candidate.barred_by else ""
        yield (
            f'  {judgement.probability:4.0%}  "{_short(candidate.text)}" at {candidate.start}{mark}'
        )
        yield from wording(
            judgement, reasons if candidate.chosen or place < _CANDIDATES_IN_FULL else 0
        )


def telling(reasons: list[Reason], count: int) -> list[Reason]:
    """The strongest that speak of the text. Those with one sentence count as one."""
    merged: dict[str, Reason] = {}
    for reason in (
        own for own in reasons if own.feature != REST and "link_source" not in own.feature
    ):
        first = merged.get(reason.sentence)
        merged[reason.sentence] = (
            replace(first, contribution=first.contribution + reason.contribution)
            if first
            else reason
        )
    return sorted(merged.values(), key=lambda reason: -abs(reason.contribution))[:count]


def _sentences(judgement: Judgement, count: int) -> Iterator[str]:
    for reason in telling(judgement.reasons, count):
        side = "for" if reason.contribution > 0 else "against"
        yield f"        {side:8}{_short(reason.sentence, 140)}"


def _contrasts(contrasts: list[Contrast], count: int) -> Iterator[str]:
    return (
        f"        {_short(own.winner, 90)}, but: {_short(own.loser, 90)}"
        for own in contrasts[:count]
    )


def _numbers(judgement: Judgement, count: int) -> Iterator[str]:
    shown = judgement.direct_reasons[:count]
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
