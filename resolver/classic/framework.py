"""What the classic algorithms share: the text so far, agreement, and a place for their steps."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from math import isnan

from antecede.features.mentions.attributes import is_plain_object, local_subject
from antecede.features.mentions.general import plural
from antecede.features.phrase import Phrase

SENTENCES = 6
"""How far back any of them looks."""


@dataclass(slots=True)
class Discourse:
    """The referring mentions before the one at hand, and the entities that they were given."""

    mentions: list[Phrase] = field(default_factory=list)
    entities: dict[Phrase, Phrase] = field(default_factory=dict)
    """Each is named by its first mention."""
    by_sentence: dict[int, list[Phrase]] = field(default_factory=lambda: defaultdict(list))

    def add(self, mention: Phrase, antecedent: Phrase | None) -> None:
        self.mentions.append(mention)
        self.entities[mention] = self.entities[antecedent] if antecedent else mention
        self.by_sentence[mention.sentence].append(mention)

    def before(self, anaphor: Phrase, sentences: int = SENTENCES) -> Iterator[Phrase]:
        """The nearest first, in its sentence and so many before."""
        for number in range(anaphor.sentence, anaphor.sentence - sentences - 1, -1):
            yield from reversed(self.by_sentence.get(number, []))


Steps = list[str]
Algorithm = Callable[[Phrase, Discourse, Steps], Phrase | None]
"""Gives a mention's antecedent, and adds a line to the steps for each thing that it does."""


def said(mention: Phrase) -> str:
    words = " ".join(word.form for word in mention.words[:6])
    return f'"{words}{" ..." * (len(mention.words) > 6)}"'


def objection(pronoun: Phrase, candidate: Phrase) -> str:
    """Why the pronoun cannot take the candidate up, or "" if it can."""
    if candidate.end > pronoun.start:
        return "the pronoun is inside it"
    if candidate.head.relation == "compound":
        return "it is part of a compound"
    if is_plain_object(pronoun) and local_subject(pronoun) == candidate.position:
        return "it is the pronoun's own subject"
    if candidate.pronoun:
        return "" if candidate.lemma == pronoun.lemma else "it is another pronoun"
    if plural(candidate) != plural(pronoun):
        return "its number differs"
    return "" if plural(pronoun) or _fits_gender(pronoun, candidate) else "its gender differs"


def _fits_gender(pronoun: Phrase, candidate: Phrase) -> bool:
    masculine, feminine, neuter, _ = candidate.genders
    if isnan(neuter):
        return candidate.is_name != (pronoun.lemma == "it")
    return {"he": masculine, "she": feminine, "it": neuter}[pronoun.lemma] >= 0.25


def agreeing(pronoun: Phrase, discourse: Discourse, sentences: int = SENTENCES) -> list[Phrase]:
    return [own for own in discourse.before(pronoun, sentences) if not objection(pronoun, own)]


def role_rank(mention: Phrase) -> int:
    """Subject, object, indirect object, other arguments, and the rest."""
    return {"nsubj": 0, "obj": 1, "iobj": 2, "obl": 3}.get(mention.head.relation, 4)
