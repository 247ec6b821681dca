"""Rules about what one entity cannot be at once."""

import re
from collections.abc import Hashable, Iterator
from functools import lru_cache

from antecede.corpus.vocabulary import Flags
from antecede.features.mentions.attributes import described
from antecede.features.mentions.general import said_of_things
from antecede.features.phrase import Phrase
from antecede.features.resources.cast import NONBINARY, key_of
from antecede.features.resources.words import ALTERNATIVES, HONORIFICS
from antecede.parsing.parser import LEMMA_OF_CODE
from antecede.resolver.rules.registry import RuleContext, Traits, each, trait

_NO_PERSON = re.compile(
    r"(Inc|Ltd|Corp|Co)\.?|LL[CP]|PLC|plc|GmbH|AG|Limited|Corporation|Company|Holdings|Group|"
    r"Industries|Systems|Services|\d+(\.\d+)+"
)
"""The end of a firm's name, or a version number."""


@lru_cache(maxsize=1_000)
def _only(answer: Hashable) -> frozenset[Hashable]:
    """Shared, since a long document has tens of thousands."""
    return frozenset([answer])


def _yes_or_no(question: str, *, yes: Flags, no: Flags) -> Traits:
    return ((row, question, _only(answer)) for row, answer in each(yes | no, yes))


def _ends_a_firm(word: str) -> bool:
    return bool(_NO_PERSON.fullmatch(word))


@trait(precision=0.99)
def one_gender(context: RuleContext) -> Traits:
    """No entity is both *he* and *she*, or both *Mr. Holm* and *Mrs. Holm*.

    A name that many pronouns take up has the gender of most, whichever of them is linked first.
    """
    mentions = context.mentions
    is_of_a_thing = mentions.is_name & ~context.is_person
    is_stated = mentions.gender.among(("masculine", "feminine", NONBINARY)) & ~is_of_a_thing
    for row, named in context.people.items():
        if named.usual_gender:
            yield row, "gender", _only(named.usual_gender)
    for row, gender in each(is_stated, mentions.gender):
        yield row, "gender", _only(gender)


@trait(precision=0.95)
def no_firm_is_she(context: RuleContext) -> Traits:
    """*He* or *she* is not a firm or a numbered product: "Tarn Ltd", "Swift 2.1"."""
    mentions, last = context.mentions, context.mentions.name.last()
    after = last.following.only(last.index + 1 < mentions.end)
    is_firm = mentions.is_name & (last.form.map(_ends_a_firm) | after.form.map(_ends_a_firm))
    return _yes_or_no("firm", yes=is_firm, no=context.pronoun.among(("he", "she")))


@trait(precision=0.95)
def oath_is_nobody(context: RuleContext) -> Traits:
    """An oath is nobody in the text: "*Good Lord*!"."""
    if not (is_oath := context.mentions.is_oath).any():
        return ()
    is_someone = context.mentions.is_pronoun | (context.table.column("people_score") > 0.5)
    return _yes_or_no("oath", yes=is_oath, no=is_someone | context.is_person)


@trait(precision=0.95)
def one_piece_of_code(context: RuleContext) -> Traits:
    """Two code spans or addresses are different things: "`load()`", "the `Reader` class"."""
    head = context.mentions.head
    code = head.only(head.lemma == LEMMA_OF_CODE)
    code = code.otherwise(head.child(lemma=LEMMA_OF_CODE, relation="compound"))
    spans = each(code.exists & ~code.lower.among(("software", "softwares")), code.form)
    return ((row, "code", _only(form.strip("`").partition("(")[0])) for row, form in spans)


@trait(precision=0.96)
def one_speaker(context: RuleContext) -> Traits:
    """No entity is the *I* of two speakers, or of one and of whoever speaks without a label.

    In a text with quotations, that may be a narrator, who has a label only where they are quoted.
    """
    mentions = context.mentions
    is_story = mentions.of_document(lambda own: len(own.quotations)) > 0
    is_other = (context.pronoun == "i") & ~is_story
    speakers = each(context.is_speaker | is_other, mentions.speaker)
    return ((row, "speaker", _only(label)) for row, label in speakers)


@trait(precision=0.98)
def one_person(context: RuleContext) -> Traits:
    """Whoever a voice calls *I* is not also its *you*, *he*, *she* or *they*."""
    is_personal = context.pronoun.among(("i", "you", "he", "she", "they"))
    for row, lemma, voice in each(is_personal, context.pronoun, context.voices):
        yield row, voice.quotation or voice.speaker, _only(lemma == "i")


@trait(precision=0.95)
def spoken_of(context: RuleContext) -> Traits:
    """A transcript's speaker is not someone else whom they talk about: "Ann: *Tom* said so"."""
    mentions, is_labelled = context.mentions, context.mentions.speaker != ""
    for row, voice in each((context.pronoun == "i") & is_labelled, context.voices):
        yield row, voice.quotation or voice.speaker, _only(True)
    is_subject = context.is_person & mentions.is_subject & (described(mentions) < 0)
    columns = mentions.text, mentions.document_number, mentions.sentence, context.voices
    for row, name, document, sentence, voice in each(is_subject, *columns):
        label = mentions.batch.contexts[document].sentences[sentence].speaker.lower()
        if label and not any(word in label for word in name.split()):
            yield row, voice.quotation or voice.speaker, _only(False)


@trait(precision=0.83)
def speaker_apart(context: RuleContext) -> Traits:
    """A quotation's speaker is not its *you*, *he* or *she*: '"*He* is late," said Tom'."""
    for speech, row in context.speakers:
        yield row, speech.quoted, _only(True)
    is_other = context.pronoun.among(("you", "he", "she")) & (context.mentions.speech_number > 0)
    for row, voice in each(is_other, context.voices) if context.speakers else ():
        yield row, voice.quoted, _only(False)
    for speech, _ in context.speakers:
        for vocative in speech.vocatives:
            yield context.by_head.item(vocative.head.row), speech.quoted, _only(False)


@trait(precision=0.97)
def one_number(context: RuleContext) -> Traits:
    """No entity is both *he*, *she* or *I*, and a plural noun or a coordination."""
    mentions, is_one = context.mentions, context.pronoun.among(("i", "he", "she"))
    is_plural = (mentions.head.xpos == "NNS") | mentions.is_coordination
    is_many = is_plural & ~mentions.is_clause & (described(mentions) < 0)
    yield from _yes_or_no("one", yes=is_one, no=is_many | mentions.is_couple)
    if mentions.is_couple.any():
        yield from _yes_or_no("couple", yes=mentions.is_couple, no=context.is_person)


@trait(precision=0.95)
def they_are_several(context: RuleContext) -> Traits:
    """*They* is not one named person, unless that one goes by it or it can be nobody else.

    "The Maya" are not one.
    """
    mentions, singular = context.mentions, set(_may_be_singular(context))
    for (row,) in each(context.pronoun == "they"):
        if row not in context.singular_theys:
            yield row, "they", frozenset([True, NONBINARY]) if row in singular else _only(True)
    is_no_firm = (mentions.gender != "") | (context.table.column("personhood") > 0.8)
    is_one = context.is_person & (mentions.leftmost.upos != "DET") & is_no_firm
    for row, gender in each(is_one, mentions.gender):
        yield row, "they", _only(NONBINARY if gender == NONBINARY else False)
    for (row,) in each(context.is_noun & (mentions.lemma == "pronoun")) if singular else ():
        yield row, "they", _only(False)  # "Ida's pronouns are they/them."


def _may_be_singular(context: RuleContext) -> Iterator[int]:
    """Each *they* after a nonbinary person, unless a plural that it may take up is nearer."""
    is_wanted = (context.is_person & (context.mentions.gender == NONBINARY)).any()
    person, plurals = None, list[Phrase]()
    for row, mention in enumerate(context.table.mentions) if is_wanted else ():
        if mention.gender == NONBINARY:
            person, plurals = mention, []
        elif mention.lemma == "they" and person and person.context is mention.context:
            if not any(_may_take_up(mention, plural) for plural in plurals):
                plurals = []
                yield row
        elif mention.head.xpos == "NNS" and mention.lemma != "pronoun":
            plurals.append(mention)


def _may_take_up(they: Phrase, plural: Phrase) -> bool:
    is_near = plural.end <= they.start and they.sentence - plural.sentence < 2
    is_someone = they.head.relation == "nsubj" and they.get(said_of_things) < 0
    return is_near and (plural.entry.noun_class == "person" or not is_someone)


@trait(precision=0.97)
def one_name(context: RuleContext) -> Traits:
    """A person's names are forms of one name: "Susan Holm" is not "Edward Holm" or "Melissa"."""
    mentions, aliases = context.mentions, context.mentions.knowledge.cast.names
    # Not "the Colonel", "Dad", "known as George Orwell", or an alias that the user gave.
    is_kin = (mentions.gender != "") & (mentions.end - mentions.start == 1)
    is_epithet = (mentions.leftmost.lower == "the") | is_kin | (described(mentions) >= 0)
    for row, text in each(context.is_person & ~is_epithet, mentions.text):
        name, bearers, *_ = context.people[row]
        if (
            bearers
            and name.words[-1] not in HONORIFICS
            and not (aliases and key_of(text) in aliases)
        ):
            yield row, "name", bearers
            if name.courtesy:
                yield row, "courtesy", _only(name.courtesy)
    for row, own in each(mentions.generation != "", mentions.generation):
        yield row, "generation", _only(own)


@trait(precision=0.95)
def contrasting_modifiers(context: RuleContext) -> Traits:
    """One noun with adjectives that exclude each other: "the red car ... *the blue car*"."""
    mentions, words = context.mentions, context.mentions.premodifiers
    words = words.where(words.nodes.lemma.map(ALTERNATIVES.__contains__))
    adjectives = words.strings("lemma")
    for row, noun in each(context.is_noun & words.any(), mentions.lemma):
        own = adjectives.item(row)
        yield from ((row, (noun, ALTERNATIVES[word]), frozenset(own)) for word in own)


@trait(precision=0.95)
def different_kinds(context: RuleContext) -> Traits:
    """One noun under two others: "lung cancer ... *skin cancer*"."""
    mentions, kind = context.mentions, context.mentions.premodifiers.first()
    is_kind = kind.has(relation="compound", upos="NOUN") & kind.lemma.map(str.isalpha)
    # A longer phrase may hold the other's noun, and "L2" or "neuro" may be short for it.
    is_plain = (mentions.premodifiers.count() == 1) & (kind.first == kind.last)
    is_plain &= context.is_noun & ~mentions.is_name & ~mentions.has_dependent(relation="nmod")
    for row, noun, own in each(is_kind & is_plain, mentions.lemma, kind.lemma):
        yield row, (noun, "kind"), _only(own[:5])


@trait(precision=0.99)
def different_numbers(context: RuleContext) -> Traits:
    """One noun under two numbers: "Room 4 ... *Room 9*"."""
    mentions, place = context.mentions, context.mentions.position
    number = mentions.dependents.within(place + 1, place + 2).first(upos="NUM")
    for row, noun, own in each(context.is_noun & number.exists, mentions.lemma, number.lower):
        yield row, (noun, "number"), _only(own)
