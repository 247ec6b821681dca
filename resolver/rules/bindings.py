"""Rules that make a link."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator

from antecede.features.mentions.attributes import local_subject
from antecede.features.phrase import Phrase
from antecede.features.resources.cast import key_of
from antecede.features.resources.words import ALTERNATIVES
from antecede.features.syntax.quotations import MARKS
from antecede.features.syntax.views import NOWHERE
from antecede.resolver.rules.people import is_cited
from antecede.resolver.rules.registry import RowPairs, RuleContext, binding, each, fallback, paired
from antecede.resolver.rules.sole_antecedents import earlier_rows, unlikely_names

_PROOF = 3
"""So many plain uses show that a name is a person's wherever it stands."""


@binding(precision=1)
def stated_alias(context: RuleContext) -> RowPairs:
    """The user says that the two are names for one entity."""
    names = context.mentions.knowledge.cast.names
    texts = each(context.is_noun, context.mentions.text) if names else ()
    return _chains(
        context, ((row, names[key]) for row, text in texts if (key := key_of(text)) in names)
    )


@binding(precision=0.97)
def same_voice(context: RuleContext) -> RowPairs:
    """The *I* of one speaker or one quotation is one person, and so is a quotation's *you*."""
    is_quoted = context.mentions.is_i_or_you & (context.mentions.speech_number > 0)
    pronouns = each(is_quoted | context.is_speaker, context.pronoun, context.voices)
    return _chains(
        context,
        ((row, (lemma, voice.quotation or voice.speaker)) for row, lemma, voice in pronouns),
    )


@binding(precision=0.95)
def same_person_name(context: RuleContext) -> RowPairs:
    """A person's name again: "Mrs. Holm ... *Mrs. Holm*".

    With a year it is a publication, and in a list it may be a firm or a lawsuit, unless the name
    is often used otherwise. "Old Tom" and "young Tom" each get a chain, lest they cut another.
    """
    head = context.mentions.head
    is_listed = (head.relation == "conj") | head.has_child(relation="conj")
    adjectives, documents = context.mentions.premodifiers, context.mentions.document_number
    contrast = adjectives.first(adjectives.nodes.lemma.map(ALTERNATIVES.__contains__)).lemma
    contrast = contrast.where(contrast != "", context.mentions.generation)
    uses = [
        (row, (document, context.people[row].name), adjective, is_plain)
        for row, document, adjective, is_plain in each(
            context.is_person, documents, contrast, ~is_cited(context.mentions) & ~is_listed
        )
    ]
    plain = Counter(name for _, name, _, is_plain in uses if is_plain)
    uses = [use for use in uses if use[-1] or plain[use[1]] >= _PROOF]
    alike = dict(_chains(context, ((row, (name, adjective)) for row, name, adjective, _ in uses)))
    others = _chains(context, ((row, name) for row, name, *_ in uses))
    return [*alike.items(), *(pair for pair in others if pair[0] not in alike)]


@binding(precision=0.73)
def stated_nickname(context: RuleContext) -> RowPairs:
    """The text says that it is another name: 'Charles Whitlow, known as "*Chip*"'."""
    return context.nicknames.items()


@binding(precision=0.92)
def form_of_a_name(context: RuleContext) -> RowPairs:
    """The name fits one person in the text: "Irene Walsh ... *Dr. Walsh* ... *Irene*"."""
    mentions, people = context.mentions, context.people
    seen: set[Hashable] = set()
    latest: dict[Hashable, int] = {}
    is_plain = ~is_cited(mentions) & ~mentions.has_dependent(relation="nmod:poss")
    # Only the word is meant in 'a drink called Walsh', and in 'the surname "Walsh"'.
    is_plain &= mentions.head.relation != "xcomp"
    is_plain &= ~(mentions.previous.form.among(MARKS) & mentions.following.form.among(MARKS))
    for row, document in each(context.is_person & is_plain, mentions.document_number):
        form, person = (document, people[row].name), (document, people[row].person)
        if form not in seen and person in latest:
            yield row, latest[person]
        seen.add(form)
        latest[person] = row


@binding(precision=0.97)
def name_after_a_noun(context: RuleContext) -> RowPairs:
    """A name right after a noun for a person or an animal is theirs: "my aunt *Ida*"."""
    mentions, noun = context.mentions, context.mentions.head.parent
    is_next = (mentions.head.relation == "appos") & (mentions.start == noun.index + 1)
    described = context.by_head[noun.only(mentions.is_name & is_next & (noun.xpos == "NN")).rows]
    is_someone = (context.table.column("people_score") > 0.5) | (mentions.noun_class == "animal")
    return paired(is_someone[described], described)


@binding(precision=0.76)
def speaker_named(context: RuleContext) -> RowPairs:
    """A name that is a speaker's label is that speaker: "Ann: *I* won. Bo: Well done, *Ann*"."""
    mentions, documents = context.mentions, context.mentions.document_number
    speakers = each(context.is_speaker, documents, mentions.speaker)
    own = {(document, key_of(label)): row for row, document, label in speakers}
    for row, document, name in each(context.is_person, documents, mentions.text) if own else ():
        if (speaker := own.get((document, key_of(name)))) is not None:
            yield row, speaker


@binding(precision=0.99)
def reflexive(context: RuleContext) -> RowPairs:
    """A reflexive object is its clause's subject: "Ann cut *herself*"."""
    mentions, views = context.mentions, context.table.mentions
    is_reflexive = mentions.pronoun_form.among(("himself", "herself"))
    subjects = context.rows_at(local_subject(mentions))
    pairs = paired(is_reflexive & (mentions.head.relation == "obj"), subjects)
    return ((row, binder) for row, binder in pairs if _could_be(views[binder], views[row]))


@binding(precision=0.9)
def singular_they(context: RuleContext) -> RowPairs:
    """*They* has only one person to stand for: "Alex said *they* would be late"."""
    return context.singular_theys.items()


@binding(precision=0.9)
def only_name_that_fits(context: RuleContext) -> RowPairs:
    """A given name that is also a place or a month is the only fit: "Tom met April. *She* left"."""
    return unlikely_names(context.table)


@binding(precision=0.89)
def former_and_latter(context: RuleContext) -> RowPairs:
    """They are the first and the second of two like things: "tea and coffee ... *the latter*"."""
    text = context.mentions.text
    for row, own in each(context.is_noun & text.among(("the former", "the latter")), text):
        if two := _two_alike(context, row):
            yield row, two[own == "the latter"]


@fallback(precision=0.9)
def speaking_for_others(context: RuleContext) -> RowPairs:
    """*We* takes up "my wife and I" in its sentence or the one before, if the voice is the same."""
    mentions, voices, selves = context.mentions, context.voices, ("i", "me", "myself")
    with_i = mentions.head.has(lower=selves) | mentions.has_dependent(relation="conj", lower=selves)
    is_group = mentions.is_coordination & with_i
    for (row,) in each(mentions.pronoun_form == "we") if is_group.any() else ():
        group = next(
            (earlier for earlier in earlier_rows(context.table, row, 1) if is_group[earlier]), None
        )
        if group is not None and voices[group].party == voices[row].party:
            yield row, group


def _chains(
    context: RuleContext, keyed: Iterable[tuple[int, Hashable]]
) -> Iterator[tuple[int, int]]:
    """Each row with the last one in its document that has its key."""
    latest: dict[Hashable, int] = {}
    documents = context.mentions.document_number
    for row, key in keyed:
        if (own := (documents.item(row), key)) in latest:
            yield row, latest[own]
        latest[own] = row


def _two_alike(context: RuleContext, row: int) -> tuple[int, int] | None:
    """The parts of a coordination of two, or else the last two names or nouns of one type."""
    mentions, types = context.table.mentions, context.table.column("likely_type")
    near = [
        n
        for n in earlier_rows(context.table, row, 1)
        if mentions[n].lemma not in ("former", "latter")
    ]
    for earlier in near:
        parts = [context.by_head.item(word.row) for word in mentions[earlier].conjuncts]
        if mentions[earlier].is_coordination and len(parts) == 2 and NOWHERE not in parts:
            return parts[0], parts[1]
    near = [n for n in near if mentions[n].head.upos in ("NOUN", "PROPN")]
    near.sort(key=lambda n: not mentions[n].is_name)
    alike = (
        (first, second)
        for second in near
        for first in near
        if mentions[first].end <= mentions[second].start and types[first] == types[second]
    )
    return next(alike, None)


def _could_be(binder: Phrase, pronoun: Phrase) -> bool:
    """The genders do not clash. An unknown name fits any pronoun."""
    fit = sum(a for a, b in zip(binder.genders, pronoun.genders, strict=True) if b)
    is_owned = any(word.lemma == pronoun.head.lemma for word in binder.dependents)
    return binder.lemma != "you" and not is_owned and not fit < 0.25
