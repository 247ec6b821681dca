"""Which names in a document are people's, and whose each one is, from all of their uses."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from antecede.corpus.lexicon import Lexicon
from antecede.features.gender import gender_of_name
from antecede.features.names import Name, fuller_names, is_short_for, name_of
from antecede.features.phrases import Phrases
from antecede.features.resources.given_names import LONG_FORMS
from antecede.features.resources.words import HONORIFICS
from antecede.features.tables import Column, MentionTable

_OFTEN = 5
"""Uses of a name, for it to be what someone is usually called."""
_CLEAR = 3
"""A lead of so many uses, or so many times the uses, is no accident."""
_IN_MIND = 10
"""For so many sentences after a name, its nickname may be used alone."""


class Named(NamedTuple):
    name: Name
    bearers: frozenset[Name]
    """The fullest names in the document that it can be short for. None, if it may be anyone's."""
    person: Name
    """The one of them that it is short for, or else the name itself."""
    usual_gender: str
    """That of most pronouns that take the name up, if there are many."""


class _Use(NamedTuple):
    row: int
    people_score: float
    is_plural: bool
    has_article: bool
    is_narrated: bool
    taken_up_as: str
    sentence: int
    is_cited: bool


@dataclass(slots=True)
class _Usage:
    """The uses of one name in one document."""

    uses: list[_Use] = field(default_factory=list)

    def count(self, fact: str) -> int:
        return sum(getattr(use, fact) for use in self.uses)

    def mostly(self, fact: str) -> bool:
        return 2 * self.count(fact) >= len(self.uses)

    def gender(self, *, is_sure: bool = False) -> str:
        """That of most pronouns. To be sure, they are many, and well over two in three."""
        votes = [use.taken_up_as for use in self.uses]
        (fewer, _), (more, gender) = sorted((votes.count(g), g) for g in ("masculine", "feminine"))
        needed = 2 * fewer + max(_CLEAR, len(votes) / 20) if is_sure else fewer + 1
        return gender if more >= needed else ""


Usages = Mapping[Name, _Usage]


def people_named(table: MentionTable, nicknames: Mapping[int, int]) -> dict[int, Named]:
    """By row. `nicknames` has the row of each, with the row of whoever bears it."""
    if not len(rows := _are_whole_names(table.phrases).nonzero()[0]):
        return {}
    own, lexicon = table.phrases[rows], table.phrases.knowledge.lexicon
    scores = table.column("people_score").copy()
    scores[list(nicknames)] = np.inf
    forms = own.head.xpos == "NNPS", own.leftmost.upos == "DET"
    is_narrated = ~own.in_quotation & (own.speaker == "")
    facts = (
        rows,
        scores[rows],
        *forms,
        is_narrated,
        _taken_up_as(table)[rows],
        own.sentence,
        is_cited(own),
    )
    columns = (c.tolist() for c in (own.document_number, own.gender, own.name_words, *facts))
    documents = defaultdict[int, dict[Name, _Usage]](lambda: defaultdict(_Usage))
    for document, gender, words, *use in zip(*columns, strict=True):
        if words:
            documents[document][name_of(lexicon, gender, words)].uses.append(_Use(*use))
    return dict(item for found in documents.values() for item in _named(found, nicknames, lexicon))


def _are_whole_names(mentions: Phrases) -> Column:
    """Not a piece of a longer name, as in "*Floyd* Act", nor "a *Ford*", nor "the *Millers*"."""
    head = mentions.head
    is_before_a_noun = head.has_child(relation="flat") & (head.parent.upos == "NOUN")
    is_piece = head.has(relation=("compound", "nmod:desc")) & ~is_before_a_noun
    is_one_of_many = mentions.leftmost.has(lower=("a", "an", "most", "some", "many"))
    is_one_of_many |= mentions.is_namesake
    is_family = (mentions.head.xpos == "NNPS") & (mentions.leftmost.upos == "DET")
    is_family |= mentions.is_couple
    return mentions.is_name & ~(is_piece | is_one_of_many | is_family | mentions.is_oath)


def is_cited(mentions: Phrases) -> Column:
    after = mentions.name.last().following
    return after.form.map(str.isdecimal) | after.following.form.map(str.isdecimal)


def _taken_up_as(table: MentionTable) -> Column:
    """For a subject, the gender of a *he* or *she* that comes soon, and before anyone else."""
    mentions = table.phrases
    is_third = mentions.is_pronoun & mentions.lemma.among(("he", "she"))
    is_someone = ~mentions.is_pronoun & (table.column("people_score") > 0.5)
    rows = np.flatnonzero(is_third | mentions.is_simple & (is_someone | mentions.is_name))
    one, following = mentions[rows[:-1]], mentions[rows[1:]]
    is_near = (following.sentence - one.sentence < 2) & (following.paragraph == one.paragraph)
    is_near &= following.document_number == one.document_number
    is_near &= following.speech_number == one.speech_number
    may_be_it = is_third[rows[1:]] & following.head.has(relation=("nsubj", "nmod:poss"))
    places = np.flatnonzero(one.is_subject & is_near & may_be_it)
    genders = np.full(len(table), "", object)
    genders[rows[places]] = following.gender[places].tolist()
    return genders


def _named(
    written: Usages, nicknames: Mapping[int, int], lexicon: Lexicon
) -> Iterator[tuple[int, Named]]:
    # The tagger takes "Holmes" for a plural now and then, and "Americans" nearly always.
    written = {name: usage for name, usage in written.items() if not usage.mostly("is_plural")}
    usual = {
        name: "" if _states_a_gender(name, lexicon) else usage.gender(is_sure=True)
        for name, usage in written.items()
    }
    usages, sure = defaultdict[Name, _Usage](_Usage), {}
    for name in _of_people(written, usual):
        # "Oyelaran Holm" is whatever "Oyelaran" is.
        gender = usual[name] or name.gender or usual.get(Name(name.words[:1], "", ""), "")
        if not gender and name.words[1:]:
            gender = written[name].gender()  # "Joan Holm said she..." is not Mr. Holm.
        usages[name._replace(gender=gender)].uses += written[name].uses
        sure[name._replace(gender=gender)] = usual[name]
    names = {use.row: name for name, usage in usages.items() for use in usage.uses}
    given = {n.words[0]: u.count("is_narrated") for n, u in usages.items() if _is_bare(n)}
    bearers = _bearers(usages, given)
    people = dict(_people(bearers, usages, given, lexicon))
    for row in sorted(row for row in names if row in nicknames):
        nickname, bearer = names[row], names.get(nicknames[row])
        if not bearer and len(usages[nickname].uses) >= _OFTEN:
            continue  # Whoever says "call me Beth" may be mistaken for someone else.
        for name in {nickname, *(name for name in people if people[name] == nickname)}:
            bearers[name] = bearers[bearer] if bearer else frozenset()
            people[name] = people[bearer or nickname]
    for nickname, bearer in _nicknamed(people, usages):
        for name in [name for name in people if people[name] == nickname]:
            bearers[name], people[name] = bearers[bearer], bearer
    named = {name: Named(name, bearers[name], people[name], sure[name]) for name in usages}
    return ((row, named[names[row]]) for row in sorted(names))


def _nicknamed(people: Mapping[Name, Name], usages: Usages) -> list[tuple[Name, Name]]:
    """Those called "Beth" or "Beth Holm", each with the only Elizabeth or Elizabeth Holm.

    She is named first, and lately or often. They are never in one sentence, as two people would be.
    """
    if not (short := [own for own in set(people.values()) if own.words[0] in LONG_FORMS]):
        return []
    uses, by_word = defaultdict[Name, list[_Use]](list), defaultdict[str, set[Name]](set)
    for name, person in people.items():
        uses[person] += usages[name].uses
        by_word[name.words[0]].add(person)
    found = []
    for nickname in (own for own in short if not usages[own].mostly("is_cited")):  # "2 Sam. 7".
        fitting = [
            own
            for word in LONG_FORMS[nickname.words[0]]
            for own in by_word[word]
            if own.words[0] == word
            and (own.words[1:] or not own.title)
            and nickname.title in ("", own.title)
            and is_short_for(nickname._replace(words=(word, *nickname.words[1:])), own)
        ]
        if len(fitting) == 1 and len(by_word[nickname.words[0]]) == 1:
            ours, theirs = ({use.sentence for use in uses[own]} for own in (nickname, *fitting))
            gap = min(ours) - max((own for own in theirs if own < min(ours)), default=-np.inf)
            is_known = gap < np.inf and (len(nickname.words) > 1 or len(theirs) >= _OFTEN)
            if (is_known or gap <= _IN_MIND) and ours.isdisjoint(theirs):
                found.append((nickname, fitting[0]))
    return found


def _states_a_gender(name: Name, lexicon: Lexicon) -> bool:
    """What its first word suggests is only a guess, which many pronouns overrule."""
    guess = gender_of_name(lexicon, name.words[0]) if name.words[1:] and not name.title else ""
    return name.gender not in ("", guess)


def _is_bare(name: Name) -> bool:
    return len(name.words) == 1 and not name.title


def _of_people(usages: Usages, genders: Mapping[Name, str]) -> list[Name]:
    """A doubtful name is a person's if it is part of another's, or if pronouns say so."""
    scores = defaultdict[tuple[str, ...], list[float]](list)
    for name, usage in usages.items():
        scores[name.words] += (1.0 if name.courtesy else use.people_score for use in usage.uses)
    means = {words: sum(own) / len(own) for words, own in scores.items()}
    known = {word for words, mean in means.items() if mean > 0.5 and words[1:] for word in words}
    known.update(word for name, gender in genders.items() if gender for word in name.words)
    return [name for name in usages if means[name.words] > (0.1 if known >= {*name.words} else 0.5)]


def _is_formal(short: Name, full: Name) -> bool:
    """A title with the surname alone, which may as well be a parent's."""
    return short.title not in ("", "miss") and short.words == full.words[1:][-1:]


def _bearers(usages: Usages, given: Mapping[str, int]) -> dict[Name, frozenset[Name]]:
    """`given` says how often the narrator calls someone by each one word."""
    narrated = {name: usage.count("is_narrated") for name, usage in usages.items()}

    def is_a_relative(short: Name, full: Name) -> bool:
        """A narrator who says both "Tom" and "Mr. Shaw" all along means Tom Shaw and his father."""
        fewer = min(given.get(full.words[0], 0), narrated[short])
        is_usual = fewer >= max(_OFTEN, narrated[short] / _OFTEN)
        return is_usual and bool(short.courtesy) and _is_formal(short, full)

    fuller = {
        name: {full for full in own if not is_a_relative(name, full)}
        for name, own in fuller_names(set(usages))
    }
    fullest = {n for n in usages if all(_fullness(own) <= _fullness(n) for own in fuller[n])}
    return {name: frozenset(fuller[name] & fullest or {name}) for name in usages}


def _fullness(name: Name) -> tuple[int, bool, bool, int, Name]:
    return len(name.words), bool(name.courtesy), bool(name.gender), len("".join(name.words)), name


def _people(
    bearers: Mapping[Name, frozenset[Name]],
    usages: Usages,
    given: Mapping[str, int],
    lexicon: Lexicon,
) -> Iterator[tuple[Name, Name]]:
    """Each name with its only bearer, the only one of its title or gender, or the commonest."""
    by_word, titles = defaultdict[str, Counter[Name]](Counter), defaultdict[Name, set[str]](set)
    for name, own in bearers.items():
        for bearer in own:
            for word in name.words if len(own) == 1 else ():
                by_word[word][bearer] += len(usages[name].uses)
            titles[bearer].add(name.title)
    for name, own in bearers.items():
        usage, uses = usages[name], by_word[name.words[-1]]
        gender = (name.gender or usage.gender()) if len(usage.uses) >= _CLEAR else ""
        fitting = [bearer for bearer in own if name.title and bearer.title == name.title]
        fitting = fitting or [bearer for bearer in own if gender and bearer.gender == gender]
        *others, best = sorted(fitting or own, key=lambda bearer: (uses[bearer], bearer))
        is_commonest = uses[best] >= max(_CLEAR * sum(uses[other] for other in others), _OFTEN)
        is_clear = not others or (is_commonest and {best.gender, ""} >= {o.gender for o in others})
        is_doubtful = _is_bare(name) and usage.mostly("has_article")
        is_doubtful |= name.words[-1] in HONORIFICS
        is_doubtful |= _is_anothers(name, usage, best, lexicon)
        if name.title and name.title != best.title:
            is_doubtful |= titles[best] >= {"mrs", "miss"}
            is_doubtful |= _is_formal(name, best) and given.get(best.words[0], 0) >= _OFTEN
        yield name, best if is_clear and not is_doubtful else name


def _is_anothers(short: Name, usage: _Usage, full: Name, lexicon: Lexicon) -> bool:
    """ "Mr. James" is seldom James Holm, "John" Mrs. John Holm, or "Dr. Holm" Mrs. Holm."""
    known = gender_of_name(lexicon, short.words[0])
    if short.words == full.words[:1] and full.title and full.gender == "feminine":
        return "feminine" not in (short.gender, known, usage.gender())
    if short.words[-1] == full.words[-1]:
        return False
    return short.title in ("mr", "mrs", "ms", "madam") or bool(
        known and full.gender not in ("", known)
    )
