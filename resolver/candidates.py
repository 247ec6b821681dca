"""Choose the earlier mentions that each anaphor is compared with.

The nearest are always tried. Others are found through an index of words, so that a name from the
first chapter is still a candidate in the thirtieth, at no cost for what lies between.
"""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from antecede.features.mention import Mention
from antecede.features.tables import MentionTable, PairTable

_BLOCK = 2_000
"""Anaphors to a table, which bounds the memory that a long document needs."""


def may_point_at_clause(mention: Mention) -> bool:
    return mention.is_pronoun and mention.head.lower in ("it", "this", "that")


def candidate_pairs(table: MentionTable) -> Iterator[PairTable]:
    index: dict[str, list[int]] = defaultdict(list)
    for first in range(0, len(table), _BLOCK):
        anaphors: list[int] = []
        candidates: list[int] = []
        for number, mention in enumerate(table.mentions[first : first + _BLOCK], first):
            found = {other for key, most in _wanted(mention) for other in index[key][-most:]}
            # Nothing points at the clause that it is in.
            found -= {n for n in index["clause"][-5:] if table.mentions[n].end > mention.start}
            candidates += sorted(found)
            anaphors += [number] * len(found)
            for key in dict.fromkeys(_keys(mention)):
                index[key].append(number)
        yield PairTable(table, np.array(anaphors, np.intp), np.array(candidates, np.intp))


def _keys(mention: Mention) -> Iterator[str]:
    """What a mention can be found under."""
    if mention.is_clause:
        yield from ("clause", f"stem {mention.lemma[:5]}")
        return
    yield from (
        "any",
        f"head {mention.lemma}",
        f"text {mention.text}",
        f"party {mention.participant}",
    )
    if mention.is_pronoun:
        yield f"said {mention.lemma} {mention.voice.speaker}"
    else:
        yield from (f"word {word}" for word in [*mention.content[:6], mention.initials])
        yield from (f"class {mention.entry.noun_class}", f"stem {mention.lemma[:5]}")
        yield from (f"kind {sense}" for sense in mention.entry.senses + mention.entry.hypernyms[:4])
    if mention.is_name:
        yield "name"
    if mention.genders[0] + mention.genders[1] > 0.5:
        yield "person"
    if mention.is_coordination or mention.head.xpos in ("NNS", "NNPS"):
        yield "plural"


def _wanted(mention: Mention) -> Iterator[tuple[str, int]]:
    """The keys under which an anaphor looks, and how many of the latest it takes from each."""
    if mention.is_clause:
        return
    yield f"head {mention.lemma}", 5
    if mention.participant:
        yield f"party {mention.participant}", 3
    if mention.pronoun:
        yield "any", 20 if mention.pronoun.person == 3 else 8
        yield f"said {mention.lemma} {mention.voice.speaker}", 2
        if may_point_at_clause(mention):
            yield "clause", 5
        elif mention.lemma != "it":
            yield "plural" if mention.lemma in ("they", "these") else "person", 8
        return
    yield from (("any", 5), (f"text {mention.text}", 2), (f"stem {mention.lemma[:5]}", 2))
    yield from ((f"word {word}", 2) for word in {mention.lemma, *mention.proper_words[:4]})
    if mention.initials:
        yield f"head {mention.initials}", 1
    if mention.is_name:
        yield "person", 3
    elif mention.words[0].lower in ("the", "this", "that", "these", "those") or mention.dependent(
        "nmod:poss"
    ):
        yield from (("any", 10), ("name", 6), (f"class {mention.entry.noun_class}", 4))
        yield from ((f"kind {sense}", 2) for sense in mention.entry.senses)
    elif mention.head.upos == "ADV":
        yield from (("any", 10), ("name", 6))
