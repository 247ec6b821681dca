"""Random documents for property tests."""

from hypothesis import strategies as st

from antecede.corpus.builder import DocumentBuilder, add_member
from antecede.corpus.document import Markable, text_order

FORMS = st.sampled_from(["the", "vet", "#", "(", ")", "|", "é", "=1+1", '"', "_", "-", "😀", "1-2"])


@st.composite
def documents(draw, *, crossing=False, plurals=False):
    builder = DocumentBuilder("sample", "sample", "text")
    for forms in draw(st.lists(st.lists(FORMS, min_size=1, max_size=7), min_size=1, max_size=3)):
        for form in forms:
            builder.add_word(form)
        builder.end_sentence(1).speaker = draw(st.sampled_from(["", "Ann", "Bo"]))
    return annotated(draw, builder.finish(), crossing=crossing, plurals=plurals)


def annotated(draw, document, *, crossing=False, plurals=False):
    """Brackets cannot say where two crossing mentions of one entity end, so none are made."""
    ends = st.integers(0, len(document.words))
    for start, end in draw(st.lists(st.tuples(ends, ends), max_size=14, unique=True)):
        entity = draw(st.sampled_from("abcd"))
        crosses = any(
            (m.start < start < m.end < end or start < m.start < end < m.end)
            and (not crossing or m.entity == entity)
            for m in document.mentions
        )
        if start < end and not crosses:
            document.mentions.append(Markable(((start, end),), entity, head=start))
    document.mentions.sort(key=text_order)
    entities = document.entities()
    if plurals and len(entities) > 2:
        *members, plural = entities
        entities[plural][0].status = "split"
        for member in members:
            add_member(document, plural, member)
    return document


def chains(document):
    return {frozenset(m.spans for m in mentions) for mentions in document.entities().values()}


def groups(document):
    spans = {e: frozenset(m.spans for m in found) for e, found in document.entities().items()}
    return {spans[plural]: {spans[m] for m in ms} for plural, ms in document.members.items()}
