"""Features of a quotation and a clue to its speaker or hearer: a mention, or another quotation."""

from dataclasses import dataclass

from antecede.corpus.lexicon import UNKNOWN
from antecede.features.context import Context
from antecede.features.phrase import Phrase
from antecede.features.phrases import Column, Phrases
from antecede.features.registry import quotation_feature
from antecede.features.resources.words import TAG_VERBS
from antecede.features.syntax.quotations import Quoted
from antecede.features.syntax.tree import Node


@dataclass(slots=True, eq=False)
class Speech:
    """A quotation in its surroundings."""

    context: Context
    quoted: Quoted
    paragraph: int
    turn: int
    """It counts the paragraphs that have speech."""
    previous: "Speech | None"
    following: "Speech | None"
    """At its depth of nesting."""
    tag: Phrase | None
    """The subject of a verb of speaking in one of its sentences."""
    vocatives: list[Phrase]


@dataclass(slots=True)
class Clue:
    speech: Speech
    mention: Phrase | None
    other: Speech | None
    """The quotation that is the clue, or that the mention is a vocative of."""
    start: int
    end: int
    paragraph: int
    rank: int
    """Among the clues of its kind, from -1 for the nearest before and 1 for the nearest after."""
    subjects_between: int = 0
    is_person: float = UNKNOWN


def verb_of(mention: Phrase) -> Node | None:
    """The verb whose subject it is. In '"No," said Helen', a parser may take it for anything."""
    verb, voices = mention.previous, mention.context.voices
    if (
        verb
        and verb.lemma in TAG_VERBS
        and voices[verb.index - 1].quoted is not mention.voice.quoted
    ):
        return verb
    return mention.head.parent if mention.head.relation == "nsubj" else None


def may_speak(mentions: Phrases) -> Column:
    """It leaves few to ask `speaks` about."""
    verb = mentions.head.parent
    is_near = verb.has(lemma=TAG_VERBS) | verb.has_child(lemma=TAG_VERBS)
    is_subject = (mentions.head.relation == "nsubj") & is_near
    return is_subject | mentions.previous.has(lemma=TAG_VERBS)


def speaks(mention: Phrase) -> bool:
    verb = verb_of(mention)
    verbs = [verb, *(c for c in verb.children if c.relation in ("conj", "advcl"))] if verb else []
    return any(own.lemma in TAG_VERBS for own in verbs)


def sentences_off(speech: Speech, start: int, end: int) -> int:
    """From the quotation to those words; negative if they come before."""
    nodes, quoted = speech.context.nodes, speech.quoted
    if start < quoted.start:
        return nodes[min(end - 1, quoted.start)].sentence - nodes[quoted.start].sentence
    return max(nodes[start].sentence - nodes[quoted.end - 1].sentence, 0)


def _ending(speech: Speech | None) -> str:
    if speech is None:
        return ""
    last = speech.context.nodes[speech.quoted.end - 2 + speech.quoted.is_dashed]
    return last.form[0] if last.upos == "PUNCT" else "word"


def _tag_in_turn(speech: Speech) -> Phrase | None:
    near = (speech, speech.previous, speech.following)
    return next((own.tag for own in near if own and own.turn == speech.turn and own.tag), None)


@quotation_feature(group="clue")
def clue_kind(clue: Clue) -> str:
    """A quotation, a vocative, a name, a noun or a pronoun."""
    if clue.mention is None or clue.other:
        return "vocative" if clue.mention else "quotation"
    if clue.mention.pronoun:
        return "he or she" if clue.mention.lemma in ("he", "she") else clue.mention.lemma
    return "name" if clue.mention.is_name else "noun"


@quotation_feature(group="clue")
def clue_role(clue: Clue) -> str:
    """The mention's relation, or the preposition before it: "said to *Ann*"."""
    if clue.mention is None:
        return ""
    return "to" if clue.mention.marker in ("to", "at") else clue.mention.head.relation


@quotation_feature(group="clue")
def clue_is_person(clue: Clue) -> float:
    """The probability that the mention is of a person."""
    return clue.is_person


@quotation_feature(group="clue")
def clue_speaks(clue: Clue) -> bool:
    """It is the subject of a verb of speaking: "said *Helen*"."""
    return clue.mention is not None and speaks(clue.mention)


@quotation_feature(group="clue")
def clue_is_spoken_to(clue: Clue) -> bool:
    """It depends on a verb of speaking, or of turning to someone, and is not the subject."""
    verb = clue.mention and not verb_of(clue.mention) and clue.mention.head.parent
    return isinstance(verb, Node) and verb.lemma in (*TAG_VERBS, "turn", "look", "address")


@quotation_feature(group="clue")
def clue_is_main_subject(clue: Clue) -> bool:
    """It is the subject of its sentence's main verb."""
    verb = clue.mention and verb_of(clue.mention)
    return isinstance(verb, Node) and verb.relation in ("root", "parataxis")


@quotation_feature(group="clue")
def clue_is_tag(clue: Clue) -> int:
    """2 if it is this quotation's speech tag, 1 if a neighbouring quotation's."""
    speech, near = clue.speech, (clue.speech.previous, clue.speech.following)
    if clue.mention is None:
        return 0
    return 2 if clue.mention is speech.tag else any(s and clue.mention is s.tag for s in near)


@quotation_feature(group="clue-distance")
def clue_rank(clue: Clue) -> int:
    """Its place among the clues of its kind: -1 for the nearest before, 1 for the nearest after."""
    return clue.rank


@quotation_feature(group="clue-distance")
def clue_words_off(clue: Clue) -> int:
    """Words between it and the quotation; negative if it comes before."""
    quoted = clue.speech.quoted
    return clue.end - quoted.start - 1 if clue.start < quoted.start else clue.start - quoted.end + 1


@quotation_feature(group="clue-distance")
def clue_sentences_off(clue: Clue) -> int:
    """The same in sentences."""
    return sentences_off(clue.speech, clue.start, clue.end)


@quotation_feature(group="clue-distance")
def clue_paragraphs_off(clue: Clue) -> int:
    """The same in paragraphs."""
    return clue.paragraph - clue.speech.paragraph


@quotation_feature(group="clue-distance")
def clue_subjects_between(clue: Clue) -> int:
    """Subjects of the narration between it and the quotation."""
    return clue.subjects_between


@quotation_feature(group="turn-taking")
def turns_off(clue: Clue) -> float:
    """Paragraphs with speech from this quotation to the other: -2 is likely the same speaker."""
    return clue.other.turn - clue.speech.turn if clue.other else UNKNOWN


@quotation_feature(group="turn-taking")
def other_is_tagged(clue: Clue) -> float:
    """The other quotation's paragraph says who speaks."""
    return _tag_in_turn(clue.other) is not None if clue.other else UNKNOWN


@quotation_feature(group="turn-taking")
def same_tag(clue: Clue) -> float:
    """The speech tags of the two have the same head."""
    ours, theirs = _tag_in_turn(clue.speech), clue.other and _tag_in_turn(clue.other)
    return ours.lemma == theirs.lemma if ours and theirs else UNKNOWN


@quotation_feature(group="turn-taking")
def other_ending(clue: Clue) -> str:
    """The last mark in the other quotation: a comma goes on, and a question is answered."""
    return _ending(clue.other)


@quotation_feature(group="turn-taking")
def narration_before(clue: Clue) -> float:
    """Words since the last quotation."""
    previous = clue.speech.previous
    return clue.speech.quoted.start - previous.quoted.end if previous else UNKNOWN


@quotation_feature(group="turn-taking")
def opens_turn(clue: Clue) -> bool:
    """It is the first quotation of its paragraph."""
    return clue.speech.previous is None or clue.speech.previous.turn != clue.speech.turn


@quotation_feature(group="quotation")
def is_tagged(clue: Clue) -> int:
    """2 if a speech tag is in one of its sentences, 1 if one is beside it in its paragraph."""
    return (clue.speech.tag is not None) + (_tag_in_turn(clue.speech) is not None)


@quotation_feature(group="quotation")
def own_ending(clue: Clue) -> str:
    """The last mark in it."""
    return _ending(clue.speech)


@quotation_feature(group="quotation")
def goes_on(clue: Clue) -> bool:
    """The quotation before it was left open."""
    return clue.speech.quoted.continues


@quotation_feature(group="quotation")
def has_vocative(clue: Clue) -> bool:
    """It addresses someone by a name or a noun."""
    return bool(clue.speech.vocatives)


@quotation_feature(group="quotation")
def addresses_clue(clue: Clue) -> bool:
    """One of its vocatives has the head of the mention, or of the other quotation's tag."""
    named = clue.mention or (clue.other and _tag_in_turn(clue.other))
    words = {named.lemma, *named.proper_words} if named else set()
    return any(words & {own.lemma, *own.proper_words} for own in clue.speech.vocatives)
