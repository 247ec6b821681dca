"""Rules that make a link, for a pronoun that the ranker has left without one."""

from collections.abc import Sequence

from antecede.features.mentions.attributes import anticipates, is_quoted_i, local_subject
from antecede.features.phrase import Phrase
from antecede.resolver.rules.registry import binding

REFLEXIVES = ("himself", "herself")


@binding
def quoted_speaker(mentions: Sequence[Phrase], row: int) -> int | None:
    """The *I* of a quotation is who is said to say it: "'*I* am tired,' said Helen"."""
    pronoun, source = mentions[row], mentions[row].voice.source
    is_near = source and abs(source.sentence - pronoun.sentence) <= 1
    return (
        _binder(mentions, row, source.index)
        if source and is_near and is_quoted_i(pronoun)
        else None
    )


@binding
def reflexive(mentions: Sequence[Phrase], row: int) -> int | None:
    """A reflexive is its clause's subject: "Ann cut *herself*"."""
    pronoun = mentions[row]
    return (
        _binder(mentions, row, local_subject(pronoun)) if pronoun.head.lower in REFLEXIVES else None
    )


@binding
def cataphora(mentions: Sequence[Phrase], row: int) -> int | None:
    """A pronoun in an opening clause is the main subject: "When *he* got home, Daniel made tea"."""
    pronoun = mentions[row]
    is_plain = pronoun.lemma in ("he", "she") and pronoun.head.lower not in REFLEXIVES
    return _binder(mentions, row, anticipates(pronoun)) if is_plain else None


@binding
def speaking_for_others(mentions: Sequence[Phrase], row: int) -> int | None:
    """*We* takes up "my wife and I" in its sentence or the one before, if the voice is the same."""
    we = mentions[row]
    for earlier in range(row - 1, -1, -1) if we.lemma == "we" else ():
        group = mentions[earlier]
        if group.context is not we.context or we.sentence - group.sentence > 1:
            break
        if group.is_coordination and any(w.lower in ("i", "me", "myself") for w in group.conjuncts):
            return (
                earlier if group.end <= we.start and group.voice.party == we.voice.party else None
            )
    return None


def _binder(mentions: Sequence[Phrase], row: int, place: int) -> int | None:
    """The innermost noun phrase with its head at that place, if the pronoun could be it."""
    pronoun, found = mentions[row], None
    if (head := pronoun.context.word_at(place)) is None:
        return None
    while (
        row
        and mentions[row - 1].context is pronoun.context
        and mentions[row - 1].sentence >= head.sentence
    ):
        row -= 1
    for other in range(row, len(mentions)):
        if mentions[other].context is not pronoun.context or mentions[other].start > place:
            break
        if mentions[other].head is head and not mentions[other].is_clause:
            found = other
    return found if found is not None and could_be(mentions[found], pronoun) else None


def could_be(binder: Phrase, pronoun: Phrase) -> bool:
    """The genders do not clash. An unknown name fits any pronoun."""
    fit = sum(a for a, b in zip(binder.genders, pronoun.genders, strict=True) if b)
    return binder.lemma != "you" and not fit < 0.4
