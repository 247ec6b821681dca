"""Turn scored candidates into the names that each pronoun is offered."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from antecede.corpus.document import Document
from antecede.corpus.replacement import Name, OnDemand, Part, Proposal, Proposals
from antecede.rewriting.candidates import Candidate, Candidates, parts_of
from antecede.rewriting.reading import IsPerson, Reading

WEAKEST_LINK = 0.72
"""The default confidence where scores are weakest links. It gives 90% precision on GUM dev."""


def by_weakest_link(document: Document, is_person: IsPerson = lambda _: False) -> Proposals:
    """For annotation, rules, and results or models that have no learned scores. It needs trees."""

    def make() -> Sequence[Proposal]:
        finder = Candidates(document.without_empty_nodes().with_heads(), is_person)
        found = list(finder)
        return propose(finder.words, found, [each.weakest_link for each in found])

    return Proposals(OnDemand(make), WEAKEST_LINK)


def propose(
    words: Reading, candidates: Sequence[Candidate], scores: Sequence[float]
) -> tuple[Proposal, ...]:
    by_place: dict[int, list[tuple[Candidate, float]]] = defaultdict(list)
    for candidate, score in zip(candidates, scores, strict=True):
        by_place[candidate.place.start].append((candidate, score))
    made: dict[int, Proposal] = {}
    for start, scored in sorted(by_place.items()):
        names: list[Name] = []
        for candidate, score in sorted(scored, key=lambda pair: _preference(*pair)):
            for name in _names(words, candidate, score, made):
                if not names or name.score > names[-1].score:
                    names.append(name)
        made[start] = scored[0][0].place._replace(names=tuple(names))
    return tuple(made.values())


def renewed(stored: Proposals, fresh: Proposals) -> Proposals:
    """Fresh proposals in place of the outdated ones. A link that the user made is certain."""
    items = [own for own in stored.items if own.start not in stored.outdated]
    for own in fresh.items:
        if own.start in stored.relinked:
            items.append(own._replace(names=(own.names[0]._replace(score=1.0),)))
        elif own.start in stored.outdated:
            items.append(own)
    return Proposals(tuple(sorted(items, key=lambda own: own.start)), stored.confidence)


def _preference(candidate: Candidate, score: float) -> tuple[bool, float]:
    """A proper name tells more than a description."""
    return not all(phrase.is_proper for _, phrase in candidate.phrases), -score


def _names(
    words: Reading, candidate: Candidate, score: float, made: dict[int, Proposal]
) -> Iterator[Name]:
    """For "her son": "the pilot's son" if the owner is known too, and else "the son"."""
    parts = parts_of(words, candidate)
    phrase = candidate.phrases[0][1] if len(parts) == 1 else None
    owner = made.get(words.start[phrase.owner]) if phrase and phrase.owner is not None else None
    if phrase and owner and owner.entity != candidate.place.entity:
        for name in (name for name in owner.names if len(name.parts) == 1):
            is_plural = words.document.text[owner.start : owner.end].lower() == "their"
            mark = possessive_mark(name.parts[0].full, is_plural)
            owned = Part(f"{mark} {phrase.full}", f"{mark} {phrase.short}")
            yield Name((*name.parts, owned), round(score * name.score, 3))
    yield Name(parts, round(score, 3))


def possessive_mark(name: str, is_plural: bool) -> str:
    """As in "the vets'" and "the Netherlands'", but "the class's" and "Ann and James's"."""
    last = name.rpartition(" ")[2]
    if last.istitle():
        is_plural = " and " not in name and (is_plural or name.startswith("the "))
    return "'" if is_plural and last[-1] == "s" and last[-2:] != "ss" else "'s"
