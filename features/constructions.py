"""The constructions in which *it* refers to nothing, found from words and tags where possible.

A parser often misses an extraposed clause, so the patterns lean little on the tree.
"""

from typing import NamedTuple

from antecede.features import words as lists
from antecede.features.bergsma import it_against_they
from antecede.features.counts import GAP, stem
from antecede.features.lexicon import UNKNOWN
from antecede.features.mention import Mention
from antecede.features.registry import feature
from antecede.features.tree import Node

_LINKING = (
    "be",
    "become",
    "seem",
    "appear",
    "remain",
    "get",
    "feel",
    "look",
    "sound",
    "prove",
    "grow",
)
_TAKE_A_PREDICATE = ("make", "find", "think", "consider", "deem", "feel", "believe", "render")
_CONTENT = ("VERB", "ADJ", "NOUN", "PROPN", "PRON", "NUM")
_BREAKS = (".", "?", "!", ";", ":", '"', "but", "because")


class Frame(NamedTuple):
    """What is said of the pronoun: "it *is* very *hard* for us *to* sleep"."""

    verb: str = ""
    predicate: Node | None = None
    marker: Node | None = None
    """The word that opens a clause after the predicate."""


def frame_of(mention: Mention) -> Frame:
    context = mention.context
    following = context.after(mention.head, 20)
    before = context.before(mention.head, 1)
    verb = before[0].lemma if before and before[0].lemma in (*_TAKE_A_PREDICATE, "be") else ""
    if mention.head.relation not in ("nsubj", "obj") or (
        mention.head.relation == "obj" and not verb
    ):
        return Frame()
    for place, word in enumerate(following[:9]):
        upcoming = [other.lemma for other in following[place + 1 : place + 3]]
        if word.lower in _BREAKS or (word.upos in ("ADP", "SCONJ") and verb):
            return Frame(verb, word, _marker(following[place:]))
        if word.lemma in _LINKING and word.upos in ("AUX", "VERB"):
            if word.lemma != "be" and upcoming[:1] in (["that"], ["like"], ["as"]):
                return Frame(verb, word, following[place + 1])
            verb = word.lemma
        elif word.lower == "going" and upcoming[:1] == ["to"]:
            continue
        elif word.upos in _CONTENT and word.relation not in (
            "amod",
            "compound",
            "nummod",
            "nmod:poss",
        ):
            return Frame(verb, word, _marker(following[place + 1 :]))
    return Frame(verb)


def _marker(words: list[Node]) -> Node | None:
    for word in words[:10]:
        if word.lower in _BREAKS or word.upos == "AUX":
            break
        if word.xpos == "TO" or (word.lower in lists.COMPLEMENTISERS and word.upos != "DET"):
            return word
        if word.upos == "VERB":
            break
    return None


def _clause_opened_by(marker: Node) -> Node:
    return marker.parent if marker.parent and marker.parent.index > marker.index else marker


def extraposed_clause(mention: Mention) -> Node | None:
    """The head of the clause that the pronoun stands in for, if it seems to have one."""
    frame = frame_of(mention)
    governor = mention.head.parent
    later = [
        word for word in (governor.children if governor else []) if word.first > mention.position
    ]
    clause = next((word for word in later if word.relation == "csubj"), None)
    if (
        clause is None
        and frame.marker
        and frame.predicate
        and frame.predicate.lemma not in lists.RAISING_VERBS
    ):
        clause = _clause_opened_by(frame.marker)
    return clause if clause and clause.first > mention.position and clause.is_clause else None


@feature(group="construction", source="Lappin and Leass 1994")
def construction(mention: Mention) -> str:
    """Which of the usual expletive patterns the words fit, if any."""
    verb, predicate, marker = frame_of(mention)
    if predicate is None:
        return ""
    lemma, opener = predicate.lemma, marker.lower if marker else ""
    following = mention.context.after(predicate, 6)
    bare_clause = any(word.relation == "nsubj" for word in following[:2])
    # "It is raining", "It was foggy"
    if (
        lemma in lists.WEATHER_VERBS
        or stem(predicate.lower).removesuffix("ing") in lists.WEATHER_VERBS
    ) or (verb and lemma in lists.WEATHER_WORDS):
        return "weather"
    # "It was nearly noon", "It is time to go", "It is six o'clock"
    if verb and (lemma in lists.TIME_WORDS or any(w.lower == "o'clock" for w in following[:1])):
        return "weather" if not predicate.child("det") else "time"
    # "It is hard to sleep", "We made it clear that we agreed"; not "It is easy to read"
    if (
        verb
        and (lemma in lists.EVALUATIVE or predicate.lower in lists.EVALUATIVE)
        and (marker or bare_clause)
    ):
        return "gap" if marker and _has_gap(marker) else "evaluation"
    # "It is believed that a guard opened the gate"; not "It is believed to be old"
    if (
        verb
        and lemma in lists.COGNITIVE_VERBS
        and predicate.xpos == "VBN"
        and opener != "to"
        and marker
    ):
        return "report"
    # "It turns out that nobody came"
    if lemma in lists.RAISING_VERBS and predicate.upos == "VERB" and opener not in ("", "to"):
        return "report"
    # "It takes an hour to get there"
    if lemma in ("take", "cost") and (
        opener == "to" or any(w.lemma in lists.DURATIONS for w in following)
    ):
        return "cost"
    # "It was the cook who left"
    if (
        verb == "be"
        and predicate.upos in ("NOUN", "PROPN", "PRON", "ADP")
        and opener in ("that", "who")
    ):
        determiner = predicate.child("det")
        return "cleft" if determiner is None or determiner.lower == "the" else ""
    return "ambient" if verb and lemma in lists.AMBIENT_WORDS else ""


def _has_gap(marker: Node) -> bool:
    """An infinitive that ends in a stranded preposition, or has nothing after its verb."""
    verb = _clause_opened_by(marker)
    after = [word for word in verb.children if word.index > verb.index and word.upos != "PUNCT"]
    return marker.xpos == "TO" and all(word.upos == "ADP" and not word.children for word in after)


@feature(group="construction")
def fits_a_construction(mention: Mention) -> int:
    """2 for a pattern that is nearly always expletive, 1 for one that often is, else 0."""
    name = construction(mention)
    return 2 if name in ("weather", "evaluation", "report", "cost") else int(bool(name))


@feature(group="construction")
def predicate_tag(mention: Mention) -> str:
    """The tag of what is said of it."""
    predicate = frame_of(mention).predicate
    return predicate.xpos if predicate else ""


@feature(group="construction")
def words_from_predicate_to_clause(mention: Mention) -> float:
    """Words between the predicate and a clause that follows it."""
    _, predicate, marker = frame_of(mention)
    return marker.index - predicate.index if predicate and marker else UNKNOWN


@feature(group="construction")
def has_clausal_subject(mention: Mention) -> bool:
    """The parser gave its predicate a clause as a second subject, or a cleft's relative."""
    governor = mention.head.parent
    return governor is not None and governor.child("csubj", "advcl:relcl") is not None


@feature(group="construction")
def frame_words(mention: Mention) -> list[str]:
    """The linking verb, predicate and clause marker, alone and together, and the tree around."""
    verb, predicate, marker = frame_of(mention)
    lemma, tag = (predicate.lemma, predicate.upos) if predicate else ("", "")
    opener, governor = marker.lower if marker else "", mention.head.parent or mention.head
    later = [word for word in governor.children if word.index > governor.index]
    return [
        f"predicate {lemma}",
        f"{lemma} {opener}",
        f"{verb} {tag} {opener}",
        f"pattern {construction(mention)}",
        f"{mention.head.relation} of {governor.lemma}",
        *[f"{mention.head.relation} {governor.upos} with {word.relation}" for word in later],
    ]


@feature(group="construction", source="Bergsma and Yarowsky 2011")
def it_to_they_in_frame(mention: Mention) -> float:
    """The log ratio of *it* to *they* before the predicate and marker, adverbs left out."""
    verb, predicate, marker = frame_of(mention)
    stems = ["be"] * bool(verb) + [stem(word.form) for word in (predicate, marker) if word]
    return it_against_they(mention.context.counts.fillers([GAP, *stems]))


@feature(group="construction", source="Bergsma and Yarowsky 2011")
def predicate_takes_a_clause(mention: Mention) -> float:
    """How often *to* or *that* follows "it is" and the predicate in raw text."""
    verb, predicate, _ = frame_of(mention)
    if predicate is None:
        return UNKNOWN
    counts, pattern = mention.context.counts, [GAP, *["be"] * bool(verb), stem(predicate.form)]
    with_clause = sum(counts.fillers([*pattern, opener]).it for opener in ("to", "that"))
    return with_clause / (counts.fillers(pattern).it + 2)
