"""Facts about one mention that mean something only beside another's, such as its head's place."""

from antecede.features.phrase import Phrase
from antecede.features.registry import feature
from antecede.features.resources.words import ALTERNATIVES

NOWHERE = -1
_GROUP = "for-pairs"


@feature(group=_GROUP)
def governor(mention: Phrase) -> int:
    """The place of the word that it depends on."""
    return mention.head.parent.index if mention.head.parent else NOWHERE


@feature(group=_GROUP)
def governor_lemma(mention: Phrase) -> str:
    """The lemma of the word that it depends on."""
    return mention.head.parent.lemma if mention.head.parent else ""


@feature(group=_GROUP)
def clause_place(mention: Phrase) -> int:
    """The place of its clause's predicate."""
    return mention.clause.index


@feature(group=_GROUP)
def clause_number(mention: Phrase) -> int:
    """The same, counted from 1."""
    return mention.clause.index + 1


@feature(group=_GROUP)
def local_subject(mention: Phrase) -> int:
    """The place of its clause's subject, or of the noun that a relative pronoun stands for."""
    clause = mention.clause
    subject = clause.subject
    if (
        subject
        and clause.parent
        and clause.relation == "acl:relcl"
        and subject.xpos.startswith("W")
    ):
        subject = clause.parent
    return subject.index if subject else NOWHERE


@feature(group=_GROUP)
def described(mention: Phrase) -> int:
    """The place of what it is predicated of, by a copula, an apposition, *as* or *become*."""
    head = mention.head
    if head.relation == "appos":
        return governor(mention)
    if head.is_clause and head.child("cop"):
        return NOWHERE if mention.marker else local_subject(mention)
    if head.parent and (head.relation == "xcomp" or mention.marker == "as"):
        target = head.parent.child("obj") or head.parent.subject
        return target.index if target else head.parent.index
    return NOWHERE


@feature(group=_GROUP)
def first_conjunct(mention: Phrase) -> int:
    """The place of the first conjunct of its coordination, or its own."""
    return governor(mention) if mention.head.relation == "conj" else mention.position


@feature(group=_GROUP)
def head_form(mention: Phrase) -> str:
    """The head word in lower case."""
    return mention.head.lower


@feature(group=_GROUP)
def head_prefix(mention: Phrase) -> str:
    """The head's first five letters, which *protest* shares with *protesters*."""
    return "" if mention.is_pronoun else mention.head.lower[:5]


@feature(group=_GROUP)
def numerals(mention: Phrase) -> str:
    """The numbers in it."""
    return " ".join([word.lower for word in mention.words[:10] if word.upos == "NUM"])


@feature(group=_GROUP)
def possessor(mention: Phrase) -> str:
    """The lemma of its possessor, or of the noun after *of*."""
    place = possessor_place(mention)
    return "" if place == NOWHERE else mention.context.nodes[place].lemma


@feature(group=_GROUP)
def possessor_place(mention: Phrase) -> int:
    """The place of that word."""
    owner = mention.dependents and (mention.dependent("nmod:poss") or mention.dependent("nmod"))
    return owner.index if owner else NOWHERE


@feature(group=_GROUP)
def last_name(mention: Phrase) -> str:
    """The last word of its name."""
    return mention.proper_words[-1] if mention.is_name and mention.proper_words else ""


@feature(group=_GROUP)
def speaker(mention: Phrase) -> str:
    """Who says it."""
    return mention.voice.speaker


@feature(group=_GROUP)
def said_by(mention: Phrase) -> str:
    """The party that *I* would stand for in its place."""
    return mention.voice.party


@feature(group=_GROUP)
def pronoun_in_voice(mention: Phrase) -> str:
    """A pronoun's lemma, with who says it and to whom."""
    voice = mention.voice
    return f"{mention.lemma} {voice.party} {voice.addressee}" if mention.is_pronoun else ""


@feature(group=_GROUP)
def addressee(mention: Phrase) -> str:
    """Who it is said to."""
    return mention.voice.addressee


@feature(group=_GROUP)
def is_i_or_you(mention: Phrase) -> bool:
    """*I* or *you*, in any case."""
    return mention.is_pronoun and mention.lemma in ("i", "you")


@feature(group=_GROUP)
def is_subject(mention: Phrase) -> bool:
    """The subject of its clause."""
    return mention.head.relation == "nsubj"


@feature(group=_GROUP)
def turn(mention: Phrase) -> int:
    """The number of the speaker's turn."""
    return mention.voice.turn


@feature(group=_GROUP)
def speech_number(mention: Phrase) -> int:
    """The number of the quoted speech that it is in, or 0."""
    return mention.voice.quotation if mention.voice.is_quoted_speech else 0


@feature(group=_GROUP)
def quoted_speaker(mention: Phrase) -> int:
    """The place of the word that says whose quotation it is in."""
    return mention.voice.source.index if mention.voice.source else NOWHERE


@feature(group=_GROUP)
def contrast_set(mention: Phrase) -> str:
    """The set of alternatives that one of its adjectives is from: colours, ordinals, sizes..."""
    for word in mention.adjectives:
        if word in ALTERNATIVES:
            return ALTERNATIVES[word]
    return ""


@feature(group=_GROUP)
def is_plain_object(mention: Phrase) -> bool:
    """A verb's object, and not reflexive."""
    return mention.head.relation in ("obj", "iobj") and not mention.head.lower.endswith(
        ("self", "selves")
    )


@feature(group=_GROUP)
def is_quoted_i(mention: Phrase) -> bool:
    """*I*, *me* or *my* inside a quotation."""
    return mention.is_pronoun and mention.lemma == "i" and mention.voice.quotation > 0


@feature(group=_GROUP)
def anticipates(mention: Phrase) -> int:
    """For a pronoun in a clause or phrase before the main subject, that subject's place."""
    node = mention.head
    while mention.is_pronoun and node.parent and node.depth > mention.head.depth - 3:
        subject = node.parent.child("nsubj")
        if node.relation in ("advcl", "obl") and subject and subject.index > node.last:
            return NOWHERE if subject.upos == "PRON" else subject.index
        node = node.parent
    return NOWHERE
