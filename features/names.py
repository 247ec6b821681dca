"""People's names as names: a title, given names and a surname, and whose they can be."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import accumulate, pairwise
from statistics import fmean
from typing import NamedTuple

import numpy as np

from antecede.features.gender import gender_of_name
from antecede.features.phrase import Phrase
from antecede.features.resources.words import HONORIFICS
from antecede.features.tables import MentionTable, starts_of_runs

_COURTESIES = ("mr", "mrs", "miss")


class Name(NamedTuple):
    words: tuple[str, ...]
    courtesy: str
    """`mr`, `mrs` or `miss`, which tell the members of a family apart."""
    gender: str


class Named(NamedTuple):
    name: Name
    bearers: frozenset[Name]
    """The fullest names in the document that it can be short for."""


def name_of(mention: Phrase) -> Name | None:
    """None for a family: "the Millers". A title alone, as in "the Colonel", is a name here."""
    own = [word for word in mention.premodifiers if word.upos == "PROPN"] + mention.name
    words = [word.lower.rstrip(".") for word in own if word.form[0].isalpha()]
    courtesy = next((word for word in words if word in _COURTESIES), "")
    titles = [n for n, word in enumerate(words[:-1]) if word in HONORIFICS]
    words = words[titles[-1] + 1 :] if titles else words
    if not words or mention.head.xpos == "NNPS":
        return None
    known = gender_of_name(mention.context.lexicon, words[0]) if words[1:] else ""
    return Name(tuple(words), courtesy, mention.gender or known)


def is_short_for(short: Name, full: Name) -> bool:
    """ "Dr. Walsh", "Irene" and "I. Walsh" for "Irene May Walsh"; not "Mr. Walsh"."""
    if any(a and b and a != b for a, b in zip(short[1:], full[1:], strict=True)):
        return False
    # "Mrs. Archer" may be the wife of a Newland Archer whose gender is not known.
    if short.courtesy in ("mrs", "miss") and not full.gender:
        return False
    if len(short.words) == 1 or len(full.words) == 1:
        return set(short.words) <= set(full.words)
    left = iter(full.words)
    return all(any(_abbreviates(word, other) for other in left) for word in short.words)


def _abbreviates(short: str, full: str) -> bool:
    return full.startswith(short) or (len(full) == 1 and short.startswith(full))


def people_named(table: MentionTable) -> dict[int, Named]:
    """By row, the names that are people's, as all their uses in a document suggest."""
    rows, found = np.flatnonzero(table.column("is_name")), dict[int, Named]()
    for first, end in pairwise([*starts_of_runs(table.document_starts[rows]).tolist(), len(rows)]):
        found |= dict(_named(table, rows[first:end].tolist()))
    return found


def _named(table: MentionTable, rows: list[int]) -> Iterator[tuple[int, Named]]:
    whole = (row for row in rows if _is_whole(table.mentions[row]))
    names = {row: name for row in whole if (name := name_of(table.mentions[row]))}
    scores, people = defaultdict(list), table.column("people_score")
    for row, name in names.items():
        scores[name.words].append(1.0 if name.courtesy else people[row])
    of_people = {words for words, own in scores.items() if fmean(own) > 0.5}
    known = {word for words in of_people if words[1:] for word in words}
    of_people |= {w for w, own in scores.items() if known >= set(w) and fmean(own) > 0.1}
    distinct = {name for name in names.values() if name.words in of_people}
    fuller = dict(fuller_names(distinct))
    fullest = {n for n in distinct if all(_fullness(own) <= _fullness(n) for own in fuller[n])}
    named = {n: Named(n, frozenset(fuller[n] & fullest or {n})) for n in distinct}
    return ((row, named[name]) for row, name in names.items() if name in named)


def fuller_names(names: set[Name]) -> Iterator[tuple[Name, set[Name]]]:
    """Each name, with those that have its last word and that it can be short for.

    Indexes narrow them down word by word, since thousands of people may share a surname.
    """
    having, beginning = defaultdict(set), defaultdict(set)
    for name in names:
        for word in name.words:
            having[word].add(name)
            for prefix in accumulate(word):
                beginning[prefix].add(name)
    for name in names:
        others = having[name.words[-1]]
        for word in sorted(name.words[:-1], key=lambda word: len(beginning[word])):
            others = (others & beginning[word]) | (others & having[word[0]])
        yield name, {other for other in others if is_short_for(name, other)}


def _is_whole(mention: Phrase) -> bool:
    """Not a piece of a longer name, as in "*Floyd* Act", and not "a *Ford*"."""
    is_piece = mention.head.relation in ("compound", "nmod:desc")
    return not is_piece and mention.words[0].lower not in ("a", "an", "most", "some", "many")


def _fullness(name: Name) -> tuple[int, bool, bool, int, Name]:
    return len(name.words), bool(name.courtesy), bool(name.gender), len("".join(name.words)), name
