"""Constructions that settle a link by themselves, and are too rare for the trees to learn."""

from collections.abc import Iterator

from antecede.features.attributes import anticipates, is_quoted_i
from antecede.features.gathering import only_counts
from antecede.features.mention import Mention
from antecede.features.tables import Column, PairTable
from antecede.resolver.ranking import Links
from antecede.resolver.split.detection import may_be_split

_CONFIDENCE = 0.75
"""About how often a bound pronoun and its binder corefer in GUM train."""


def ruled_out(pairs: PairTable) -> Column:
    """As in "the red car ... the blue car" and "Ann saw her": 97% right in GUM train."""
    contrasted = (pairs.column("adjectives_clash") == 2) & (pairs.column("head_match") >= 2)
    return contrasted | (pairs.column("disjoint") & pairs.column("anaphor.is_pronoun"))


def counted_plurals(mentions: list[Mention], links: Links) -> dict[int, float]:
    """With no antecedent, "the two firms" is split about half of the time in GUM train."""
    firsts = (row for row, antecedent in enumerate(links.antecedents) if antecedent < 0)
    return {
        row: 0.5 for row in firsts if may_be_split(mentions[row]) and only_counts(mentions[row])
    }


def bind(mentions: list[Mention], links: Links) -> None:
    """Join a pronoun that has no antecedent to the mention that the syntax says it stands for."""
    merged: dict[int, int] = {}

    def entity(row: int) -> int:
        found = links.entities[row]
        while found in merged:
            found = merged[found]
        return found

    for pronoun, binder in _bound(mentions):
        earlier, later = sorted((entity(pronoun), entity(binder)))
        if entity(pronoun) == pronoun and earlier != later:
            merged[later] = earlier
            links.antecedents[later] = binder if later == pronoun else pronoun
            links.strengths[later] = _CONFIDENCE
    links.entities = [entity(row) for row in range(len(mentions))]


def _bound(mentions: list[Mention]) -> Iterator[tuple[int, int]]:
    rows = {m.position: row for row, m in enumerate(mentions) if not m.is_clause}
    for row, pronoun in enumerate(mentions):
        source = pronoun.voice.source
        # "'I am tired,' said Helen"
        if is_quoted_i(pronoun) and source and abs(source.sentence - pronoun.sentence) <= 1:
            place = source.index
        # "When he got home, Daniel made tea"
        elif pronoun.is_pronoun and pronoun.lemma in ("he", "she"):
            place = anticipates(pronoun)
        else:
            continue
        if place in rows and _could_be(mentions[rows[place]], pronoun):
            yield row, rows[place]


def _could_be(binder: Mention, pronoun: Mention) -> bool:
    """The genders do not clash. An unknown name fits any pronoun."""
    fit = sum(a for a, b in zip(binder.genders, pronoun.genders, strict=True) if b)
    return binder.lemma != "you" and not fit < 0.4
