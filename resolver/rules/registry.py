"""Every rule, declared once, so that a link can record it and an explanation can name it."""

from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, TypeVar

import numpy as np

from antecede.corpus.vocabulary import Flags, Strings
from antecede.features.links.quotations import Speech
from antecede.features.phrases import Phrases
from antecede.features.syntax.views import NOWHERE
from antecede.features.tables import Column, Indices, MentionTable
from antecede.resolver.rules.nicknames import stated_nicknames
from antecede.resolver.rules.people import Named, people_named
from antecede.resolver.rules.sole_antecedents import singular_theys

Kind = Literal["constraint", "trait", "binding", "fallback"]
Function = TypeVar("Function", bound=Callable[..., Any])

RowPairs = Iterable[tuple[int, int]]
Traits = Iterable[tuple[int, Hashable, frozenset[Any]]]
"""A row, a question about its entity, and the answers that the mention allows."""


@dataclass(frozen=True)
class RuleContext:
    """The mentions that rules are applied to, with the ways in which they look them up."""

    table: MentionTable
    speakers: Sequence[tuple[Speech, int]] = ()
    """The quotations whose speakers are beyond doubt, with a row for each."""
    without: Collection[str] = ()
    """Rules that a study leaves out."""

    def rules_of(self, kind: Kind) -> list["Rule"]:
        return [own for own in RULES.values() if own.kind == kind and own.name not in self.without]

    @property
    def mentions(self) -> Phrases:
        return self.table.phrases

    @cached_property
    def pronoun(self) -> Strings:
        """Each pronoun's lemma, and "" for the other mentions."""
        return self.mentions.lemma.where(self.mentions.is_pronoun, "")

    @cached_property
    def is_noun(self) -> Flags:
        """Neither a pronoun, a clause nor a coordination."""
        return self.mentions.is_simple & ~self.mentions.is_pronoun

    @cached_property
    def people(self) -> dict[int, Named]:
        return people_named(self.table, self.nicknames)

    @cached_property
    def nicknames(self) -> dict[int, int]:
        """The row of each that the text states, with the row of whoever bears it."""
        return stated_nicknames(self.table, self.by_head)

    @cached_property
    def singular_theys(self) -> dict[int, int]:
        return singular_theys(self.table)

    @cached_property
    def is_person(self) -> Flags:
        """One of the `people`."""
        flags = np.zeros(len(self.table), bool)
        flags[list(self.people)] = True
        return flags

    @cached_property
    def voices(self) -> Column:
        """The `Voice` that each is in."""
        voices = map(self.mentions.batch.voices.__getitem__, self.mentions.head.rows.tolist())
        return np.fromiter(voices, object, len(self.table))

    @cached_property
    def is_speaker(self) -> Flags:
        """The *I* of a turn that has a label."""
        return (self.pronoun == "i") & (self.mentions.speaker != "") & ~self.mentions.in_quotation

    @cached_property
    def by_head(self) -> Indices:
        """For each word of the batch, the row of the innermost noun phrase that it heads."""
        rows, heads = np.flatnonzero(~self.mentions.is_clause), self.mentions.head
        found = np.full(heads.trees.size + 1, NOWHERE)
        found[heads.rows[rows]] = rows
        return found

    def rows_at(self, places: Indices) -> Indices:
        """The same for a place in each mention's document."""
        return self.by_head[self.mentions.head.at(places).only(places >= 0).rows]


def each(holds: Flags, *columns: Column | Strings) -> Iterator[tuple[Any, ...]]:
    """The rows where something holds, each with its values in those columns."""
    if not len(rows := holds.nonzero()[0]):
        return iter(())
    return zip(rows.tolist(), *(column[rows].tolist() for column in columns), strict=True)


def paired(holds: Flags, others: Indices) -> RowPairs:
    """The rows where something holds, each with another row if it has one."""
    return each(holds & (others != NOWHERE), others)


@dataclass(frozen=True, slots=True)
class Rule:
    name: str
    kind: Kind
    description: str
    precision: float
    """By the benchmark `rules`, or lower where it has few uses. Its links have this strength."""
    function: Callable[[RuleContext], Any] = field(repr=False)


RULES: dict[str, Rule] = {}


def _declaring(kind: Kind) -> Callable[..., Callable[[Function], Function]]:
    def with_precision(*, precision: float) -> Callable[[Function], Function]:
        def declare(function: Function) -> Function:
            """Its name is the function's, and its description the docstring's first paragraph."""
            summary = " ".join((function.__doc__ or "").split("\n\n")[0].split())
            RULES[function.__name__] = Rule(function.__name__, kind, summary, precision, function)
            return function

        return declare

    return with_precision


constraint = _declaring("constraint")
"""Gives `RowPairs` that are never in one entity."""
trait = _declaring("trait")
"""Gives `Traits`. Mentions that leave a question no answer are never one entity."""
binding = _declaring("binding")
"""Gives `RowPairs` that are joined before any other."""
fallback = _declaring("fallback")
"""Gives `RowPairs` that are joined at the end, if the first still has no antecedent."""
