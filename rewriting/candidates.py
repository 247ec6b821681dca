"""For each pronoun, the mentions of its entity that could give it a name."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from itertools import filterfalse
from typing import NamedTuple

from antecede.corpus.document import Document, Markable, text_order
from antecede.corpus.naming import PERSONAL, PLURAL, THIRD_PERSON
from antecede.corpus.prose.english import is_person, is_thing
from antecede.corpus.replacement import Part, Proposal
from antecede.corpus.words import ROOT
from antecede.rewriting.names import Names, Phrases, are_distinct
from antecede.rewriting.pronouns import (
    binder_of,
    has_plural_verb,
    in_the_singular,
    is_quantified,
    place_of,
    predicate_of,
)
from antecede.rewriting.reading import IsPerson, Reading
from antecede.rewriting.wording import Wording

_MOST_NAMES = 4
_MOST_LINKS = 60
"""Mentions of its entity between a pronoun and a name. It keeps a novel's work linear."""
_NEUTER = frozenset(("it", "its"))
_SINGULAR = PERSONAL | _NEUTER
_COLLECTIVES = frozenset("staff police personnel couple pair duo trio crew clergy cattle".split())
_ONE_THING = re.compile(r"(?i)(?:ics|\b(?:news|series|species|means|headquarters|diabetes))$")
"""Nouns that only look plural."""
_LOOKS_PLURAL = re.compile(r"[a-rtv-z]s$")


class Candidate(NamedTuple):
    """Mentions are indices into the document's."""

    pronoun: int
    place: Proposal
    source: int
    """The mention that gives the name, or the split anaphor whose members do."""
    phrases: Phrases
    """With the entity of each. A plural may have several, and a nameless entity has none."""
    weakest_link: float
    """The lowest score from the name to the pronoun."""
    is_rare: bool = False
    """A split anaphor, or a pronoun before its name. There are too few to learn their scores."""

    @property
    def is_linked(self) -> bool:
        """A chain of links leads from the name to the pronoun, which a learner can judge."""
        return bool(self.phrases) and not self.is_rare


class Candidates:
    def __init__(self, document: Document, is_person: IsPerson) -> None:
        self.words, self._mentions = Reading(document, is_person), document.mentions
        self._names = Names(self.words)
        self._spans = [(own.spans[0][0], own.spans[-1][1]) for own in self._mentions]
        self._order = [(start, -end) for start, end in self._spans].__getitem__
        plain = self.words.plain
        self._pronouns = {
            number: plain[start]
            for number, (start, end) in enumerate(self._spans)
            if end - start == 1 and plain[start] in THIRD_PERSON
        }
        self._chains: dict[str, list[int]] = defaultdict(list)
        for number in sorted(range(len(self._mentions)), key=self._order):
            if (entity := self._mentions[number].entity) is not None:
                self._chains[entity].append(number)

    def __iter__(self) -> Iterator[Candidate]:
        """An entity at a time, and each pronoun's nearest names first."""
        for chain in filterfalse(self._pronouns.keys().isdisjoint, self._chains.values()):
            forms = (self._pronouns.get(number) for number in chain)
            first = next((form for form in forms if form in _SINGULAR), None)
            # An entity that is both *he* and *it* has a wrong link, and its name fits the first.
            misfits = _NEUTER if first in PERSONAL else PERSONAL
            for at, number in enumerate(chain):
                form = self._pronouns.get(number)
                is_open = form is not None and form not in misfits
                if is_open and (place := place_of(self.words, self._mentions[number])):
                    yield from self._of_pronoun(chain, at, place)

    def _of_pronoun(self, chain: list[int], at: int, place: Proposal) -> Iterator[Candidate]:
        pronoun = self._mentions[chain[at]]
        seen: set[object] = set()
        binder = binder_of(self.words, pronoun.start)
        found, is_bound = [], binder is not None
        for source, weakest in self._reached(chain, at):
            # A quantifier has no name: "every farmer sold the farmer's cow" says another thing.
            # Under one, only a name that comes between the two is sure not to be it.
            mention = self._mentions[source]
            is_beyond = binder is not None and not binder < mention.start < pronoun.start
            is_bound = is_beyond or is_quantified(self.words, mention)
            if is_bound or len(seen) == _MOST_NAMES:
                break
            phrases = self._names.phrases(source)
            if phrases and (key := tuple([phrase.heads for _, phrase in phrases])) not in seen:
                seen.add(key)
                if self._fits(pronoun, source, [phrase for _, phrase in phrases]):
                    found.append(Candidate(chain[at], place, source, phrases, weakest))
        if found and self._is_announced(chain, found[0]):
            name = self._mentions[found[0].source]
            found[0] = found[0]._replace(weakest_link=link_score(name), is_rare=True)
        yield from self._agreeing(pronoun.start, found)
        if not (seen or is_bound):
            *_, (source, weakest) = (chain[at], 1.0), *self._reached(chain[: at + 1], at)
            members, surest = self._members(self._mentions[source])
            weakest = min(weakest, surest)
            yield Candidate(chain[at], place, source, members, weakest, is_rare=bool(members))

    def _is_announced(self, chain: list[int], candidate: Candidate) -> bool:
        """The entity opens with it, before its clause's subject: "As *she* left, Ida waved"."""
        words, subject = self.words, self._mentions[candidate.source].head
        if chain[:2] != [candidate.pronoun, candidate.source] or subject is None:
            return False
        own = self._mentions[candidate.pronoun].start
        while words.head[own] not in (ROOT, words.head[subject]):
            own = words.head[own]
        is_fronted = words.relation[own].startswith(("advcl", "obl"))
        return is_fronted and words.relation[subject].startswith("nsubj")

    def _reached(self, chain: list[int], at: int) -> Iterator[tuple[int, float]]:
        """Earlier mentions, nearest first, then the next few, with the weakest link to each."""
        weakest = 1.0
        for step in range(at, max(at - _MOST_LINKS, 0), -1):
            weakest = min(weakest, _score(self._mentions[chain[step]]))
            yield chain[step - 1], weakest
        weakest = 1.0
        for number in chain[at + 1 : at + 1 + _MOST_NAMES]:
            weakest = min(weakest, _score(self._mentions[number]))
            yield number, weakest

    def _members(self, anaphor: Markable) -> tuple[Phrases, float]:
        """The nearest name of each member of a split anaphor, and how sure the least is."""
        found: list[tuple[str | None, Wording]] = []
        weakest = _score(anaphor)
        for member in self.words.document.members.get(anaphor.entity or "", []):
            chain = self._chains[member]
            at = bisect_left(chain, text_order(anaphor), key=self._order) - 1
            near = [(chain[at], 1.0), *self._reached(chain[: at + 1], at)] if at >= 0 else []
            source, link = next(((n, w) for n, w in near if self._names.phrases(n)), (None, 0.0))
            if source is None:
                return (), 1.0
            found += self._names.phrases(source)
            weakest = min(weakest, link)
        return (tuple(found), weakest) if are_distinct(found) else ((), 1.0)

    def _agreeing(self, index: int, found: list[Candidate]) -> list[Candidate]:
        """Those that agree with the verb. If none does, a firm's *they are* becomes *Acme is*."""
        words = self.words
        if words.plain[index] != "they" or not found or not has_plural_verb(words, index):
            return found
        if agreeing := [own for own in found if _takes_plural_verb(own.phrases)]:
            return agreeing
        place = in_the_singular(words, index, found[0].place)
        firms = (own for own in found if _may_be_a_firm(own.phrases[0][1]))
        return [own._replace(place=place) for own in firms] if place else []

    def _fits(self, pronoun: Markable, source: int, phrases: list[Wording]) -> bool:
        """It agrees with the pronoun, and does not give "Ann is Ann" or "they called Bo Bo"."""
        words, index, mention = self.words, pronoun.start, self._mentions[source]
        first, form = phrases[0], words.plain[index]
        is_many = len(phrases) > 1 or (first.is_plural and not _ONE_THING.search(first.short))
        if form not in PLURAL and is_many and not first.is_proper:
            return False
        if form in PERSONAL and first.short.islower() and all(map(is_thing, first.heads)):
            return False
        if form == "theirs" and not (first.is_proper or is_person(words.lemma[mention.head or 0])):
            return False  # The link is then as likely to be to what is owned.
        if mention.start <= index <= (mention.head or 0) or (
            len(phrases) > 1 and mention.start <= index < mention.end
        ):
            return False
        head, is_owner = words.head[index], words.relation[index] == "nmod:poss"
        said = [] if is_owner else words.dependents(head, "xcomp", "obj")
        subject = head if is_owner else index
        if (predicate := predicate_of(words, subject)) is not None:
            said = [*said, predicate]
        return not any(_repeats(words, n, phrase) for n in said for phrase in phrases)


def _repeats(words: Reading, head: int, phrase: Wording) -> bool:
    """The same noun in another name is no repetition: "Duck Lake's outlet is Swan *Lake*"."""
    others = (n for n in words.dependents(head, "compound") if words.upos[n] == "PROPN")
    return words.plain[head] in phrase.heads and all(words.form[n] in phrase.full for n in others)


def _may_be_a_firm(phrase: Wording) -> bool:
    """Not "*A driver* knows when they are tired", nor a plural that the tagger took for a name."""
    if phrase.is_proper:
        return not _LOOKS_PLURAL.search(phrase.short)
    return not any(map(is_person, phrase.heads))


def _takes_plural_verb(phrases: Phrases) -> bool:
    (_, first), *others = phrases
    return bool(others) or first.is_plural or not _COLLECTIVES.isdisjoint(first.heads)


def _score(mention: Markable) -> float:
    """How sure its link is. Annotation is certain."""
    return 1.0 if mention.score is None or mention.status == "new" else mention.score


def link_score(mention: Markable) -> float:
    """A model without that learner has only the link's strength."""
    return _score(mention) if mention.link_score is None else mention.link_score


def _keeps_its_owner(words: Reading, owner: int, pronoun: int, earlier: Phrases) -> bool:
    """As in "*my* aunt" in the same voice, and "Ida and *her* brother"."""
    if words.plain[owner] in ("my", "your", "our", "thy"):
        return words.same_voice(owner, pronoun)
    return len(earlier) == 1 and words.entity_at.get(owner, "") == earlier[0][0]


def _is_a_bare_plural(phrase: Wording) -> bool:
    return phrase.is_plural and not phrase.article and phrase.full.islower()


def _is_partitive(words: Reading, pronoun: int) -> bool:
    """As in "many of *them*", where a plural needs an article."""
    is_of = words.beside(pronoun, -1) == "of" and words.relation[pronoun] == "nmod"
    return is_of and words.upos[words.head[pronoun]] in ("NUM", "DET", "ADJ")


def parts_of(words: Reading, candidate: Candidate) -> tuple[Part, ...]:
    """A possessive stays only where it still means the same, and otherwise gives way to *the*."""
    parts, pronoun = [], words.document.mentions[candidate.pronoun].start
    for number, (entity, phrase) in enumerate(candidate.phrases, 1):
        article, earlier = phrase.article, candidate.phrases[: number - 1]
        if phrase.owner is not None and _keeps_its_owner(words, phrase.owner, pronoun, earlier):
            article = f"{words.plain[phrase.owner]} "
        elif _is_a_bare_plural(phrase) and not earlier and _is_partitive(words, pronoun):
            article = "the "
        if number > 1:
            joining = " and " if number == len(candidate.phrases) else ", "
            parts.append(Part(joining, joining))
        parts.append(Part(article + phrase.full, article + phrase.short, entity))
    return tuple(parts)
