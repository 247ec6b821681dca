"""Rules that keep two mentions, and so their entities, apart."""

from collections import defaultdict, deque
from itertools import pairwise, permutations

from antecede.features.mentions.attributes import described, is_plain_object, local_subject
from antecede.features.phrase import Phrase
from antecede.features.resources.words import DEMONSTRATIVES
from antecede.resolver.rules.registry import RowPairs, Text, constraint

_LINKING = frozenset("be become remain include constitute represent mean make form".split())
"""Verbs whose object may be what their subject is."""
_CONCRETE = frozenset("animal artifact body food object plant".split())
_LAST = 10
"""How many earlier mentions a mention is kept apart from."""


@constraint(precision=0.95)
def clause_mates(text: Text) -> RowPairs:
    """An object that is not reflexive is not its own clause's subject: "Ann saw *her*"."""
    for row, mention in (*text.pronouns, *text.nouns):
        verb = mention.head.parent
        if (
            is_plain_object(mention)
            and verb
            and verb.lemma not in _LINKING
            and described(mention) < 0
        ):
            # A subject that is inherited from further up is too often the wrong one.
            is_sure = verb.child("nsubj") or verb.relation in ("conj", "xcomp")
            subject = text.by_head.get(mention.context.word_at(local_subject(mention)))
            if (
                is_sure
                and subject is not None
                and not _is_same_speaker(mention, text.table.mentions[subject])
            ):
                yield row, subject


def _is_same_speaker(one: Phrase, other: Phrase) -> bool:
    """As in "I love *me* some tea", and where the parser has joined two clauses."""
    return one.lemma == other.lemma and one.lemma in ("i", "we", "you")


@constraint(precision=0.97)
def owner_and_owned(text: Text) -> RowPairs:
    """Nothing is its own possessor: "*her* daughter" is not she."""
    for row, mention in text.nouns:
        if mention.dependents and (owner := mention.dependent("nmod:poss")) in text.by_head:
            yield row, text.by_head[owner]


@constraint(precision=0.96)
def taking_turns(text: Text) -> RowPairs:
    """Speeches that open two paragraphs in a row are by two speakers."""
    for (earlier, other), (speech, row) in pairwise(text.speakers):
        if speech.previous is not earlier:
            continue
        nodes, sentences = speech.context.nodes, speech.context.sentences
        own, last = nodes[speech.quoted.start].sentence, nodes[earlier.quoted.end - 1].sentence
        # Where paragraphs are only guessed, nothing may come between.
        is_broken = own == last + 1 or sentences[own].paragraph != sentences[last].paragraph
        if (
            is_broken
            and sentences[own].start == speech.quoted.start
            and (speech.turn, speech.paragraph) == (earlier.turn + 1, earlier.paragraph + 1)
            and row != other
            and speech.quoted.start - earlier.quoted.end < 12
        ):
            yield row, other


@constraint(precision=0.97)
def fellow_conjuncts(text: Text) -> RowPairs:
    """In "Tom and *I*", the pronoun is not Tom."""
    for row, pronoun in text.pronouns:
        first = pronoun.head.parent
        # In "I ... and I" the parser has slipped, and "he or she" is one person.
        is_added = pronoun.head.relation == "conj" and first and first.upos != "PRON"
        if is_added and pronoun.lemma not in DEMONSTRATIVES and first in text.by_head:
            yield row, text.by_head[first]


@constraint(precision=0.96)
def another_one(text: Text) -> RowPairs:
    """The cup in "*another* cup" is none of the cups before it."""
    seen: dict[str, deque[int]] = defaultdict(lambda: deque(maxlen=_LAST))
    for row, mention in text.nouns:
        if mention.words[0].lower != "another":
            seen[mention.lemma].append(row)
        elif described(mention) < 0:
            yield from ((row, earlier) for earlier in seen[mention.lemma])


@constraint(precision=0.95)
def two_descriptions(text: Text) -> RowPairs:
    """Where none has been introduced, "the baker" and "*the pilot*" are two people or things.

    After a name, or "a burglar", any description may be of that one.
    """
    nouns = text.nouns
    people = ((r, m) for r, m in nouns if r in text.people or m.entry.noun_class == "person")
    things = ((r, m) for r, m in nouns if r not in text.people and _may_be_a_thing(m))
    for own in (people, things):
        known: deque[tuple[int, Phrase]] = deque(maxlen=_LAST)
        context = None
        for row, mention in own:
            if mention.context is not context:
                context, is_introduced = mention.context, False
                known.clear()
            is_introduced = is_introduced or mention.is_name or mention.words[0].lower != "the"
            if not is_introduced and described(mention) < 0:
                yield from ((row, other) for other, seen in known if not _are_akin(mention, seen))
                known.append((row, mention))


def _may_be_a_thing(mention: Phrase) -> bool:
    """An event or an idea has many descriptions that no dictionary connects."""
    return mention.is_name or mention.entry.noun_class in _CONCRETE


def _are_akin(one: Phrase, other: Phrase) -> bool:
    """One head is the other, or another word or a wider one for it."""
    return one.lemma == other.lemma or any(
        not {*wide.senses}.isdisjoint((*narrow.senses, *narrow.hypernyms))
        for wide, narrow in permutations((one.entry, other.entry))
    )
