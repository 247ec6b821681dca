"""Measures that judge one anaphor at a time: its detection, its type and its antecedents."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Container
from functools import cached_property
from itertools import pairwise

from antecede.corpus.document import Document, Markable, text_order
from antecede.evaluation.metrics.counts import Counts
from antecede.evaluation.metrics.matching import Match, align


def is_definite_description(document: Document, mention: Markable) -> bool:
    """Two or more words that begin with *the*."""
    return mention.end - mention.start > 1 and document.words[mention.start].form.lower() == "the"


def nearest_antecedents(document: Document) -> dict[Markable | None, Markable]:
    """For each mention, the one before it in its entity."""
    chains = document.entities().values()
    return {mention: earlier for chain in chains for earlier, mention in pairwise(chain)}


class Comparison:
    """A key and a response over the same words, with all of their mentions aligned."""

    def __init__(self, key: Document, response: Document, match: Match) -> None:
        self.key, self.response, self.match = key, response, match
        aligned = align(key.mentions, response.mentions, match)
        self.in_key: dict[Markable | None, Markable] = {
            response.mentions[r]: key.mentions[k] for r, k in aligned.items()
        }
        self.in_response = {key.mentions[k]: response.mentions[r] for r, k in aligned.items()}

    @cached_property
    def _chains(self) -> dict[str, list[Markable]]:
        return self.response.entities()

    def non_referring(self) -> dict[str, Counts]:
        """Counts for each type, and under `all` for not referring, whatever the type."""
        counts: dict[str, Counts] = defaultdict(Counts)
        key, response = (
            [m for m in side.mentions if m.status == "non-referring"]
            for side in (self.key, self.response)
        )
        aligned = align(key, response, self.match)
        counts["all"] = Counts.of(len(aligned), response=len(response), key=len(key))
        for mention in key:
            counts[mention.type or "coordination"] += Counts(key=1)
        for number, mention in enumerate(response):
            right = number in aligned and key[aligned[number]].type == mention.type
            counts[mention.type or "coordination"] += Counts.of(right, response=1, key=0)
        return counts

    def split_anaphors(self) -> Counts:
        """Their detection, whatever the members."""
        found = [self.in_key.get(m) for m in self.response.mentions if m.status == "split"]
        right = sum(
            counterpart is not None and counterpart.status == "split" for counterpart in found
        )
        return Counts.of(right, response=len(found), key=self.split()[1].key)

    def split(self, sizes: Container[int] | None = None) -> tuple[Counts, Counts]:
        """Lenient counts over (anaphor, antecedent entity) pairs, and strict ones over anaphors.

        With `sizes`, only the anaphors that have so many members in the key count.
        """
        lenient = strict = Counts()
        for anaphor in (m for m in self.key.mentions if m.status == "split"):
            size = len(self.key.members.get(anaphor.entity or "", []))
            if sizes is None or size in sizes:
                lenient += Counts(key=size)
                strict += Counts(key=1)
        for anaphor in (m for m in self.response.mentions if m.status == "split"):
            counterpart = self.in_key.get(anaphor)
            wanted: set[str] = set()
            if counterpart and counterpart.status == "split":
                wanted = set(self.key.members.get(counterpart.entity or "", []))
            if sizes is not None and len(wanted) not in sizes:
                continue
            members = self.response.members.get(anaphor.entity or "", [])
            right = len(wanted & {self.key_entity(member, anaphor) for member in members})
            lenient += Counts.of(right, response=len(members), key=0)
            strict += Counts.of(0 < right == len(wanted) == len(members), response=1, key=0)
        return lenient, strict

    def key_entity(self, entity: str, anaphor: Markable) -> str | None:
        """What a response's entity is in the key: that of its last mention before the anaphor."""
        chain = self._chains.get(entity, [])
        earlier = bisect_left(chain, text_order(anaphor), key=text_order)
        places = range(earlier - 1, -1, -1) or range(len(chain))
        counterparts = (self.in_key.get(chain[place]) for place in places)
        return next((counterpart.entity for counterpart in counterparts if counterpart), None)

    def descriptions(self) -> tuple[Counts, Counts]:
        """Kabadjov's non-anaphoricity and coreference counts, over definite descriptions.

        A description is resolved correctly if the nearest earlier mention that the response
        gives it is in its entity in the key.
        """
        antecedents = nearest_antecedents(self.response)
        new = old = Counts()
        for chain in self.key.entities().values():
            for place, mention in enumerate(chain):
                if not is_definite_description(self.key, mention):
                    continue
                counterpart = self.in_response.get(mention)
                antecedent = antecedents.get(counterpart)
                target = self.in_key.get(antecedent)
                said_new = counterpart is not None and antecedent is None
                right = place > 0 and target is not None and target.entity == mention.entity
                new += Counts.of(said_new and not place, response=said_new, key=not place)
                old += Counts.of(right, response=antecedent is not None, key=place > 0)
        return new, old
