"""What to call each entity."""

from functools import partial

from antecede.corpus.document import Document, Markable

PRONOUNS = frozenset(
    "i me my mine myself you your yours yourself yourselves he him his himself she her hers "
    "herself it its itself we us 's our ours ourselves they them their theirs themselves this "
    "that these those".split()
)


def _naming_mentions(document: Document) -> dict[str, Markable]:
    """Each entity's first proper name, else its first description, else its first pronoun."""
    return {
        entity: min(mentions, key=partial(_rank, document)) if mentions[1:] else mentions[0]
        for entity, mentions in document.entities().items()
    }


def entity_names(document: Document) -> dict[str, str]:
    """A plural that has only pronouns is named after its members. A stored name stays."""
    best = _naming_mentions(document)
    names = {entity: _phrase(document, mention) for entity, mention in best.items()}
    for entity, mention in best.items():
        members = [names[member] for member in document.members.get(entity, []) if member in names]
        if len(members) > 1 and is_pronoun(document, mention):
            members[1:] = map(_inside_a_phrase, members[1:])
            names[entity] = f"{', '.join(members[:-1])} and {members[-1]}"
    return {entity: document.names.get(entity, name) for entity, name in names.items()}


def _rank(document: Document, mention: Markable) -> tuple[bool, ...]:
    text = document.text_of(mention.spans)
    is_from_a_headline = " " in text and text.isupper()
    is_name = mention.head is not None and document.words[mention.head].upos == "PROPN"
    return mention.type is not None, is_pronoun(document, mention), is_from_a_headline, not is_name


def is_pronoun(document: Document, mention: Markable) -> bool:
    form = document.words[mention.start].form.lower()
    return mention.end - mention.start == 1 and form in PRONOUNS


def _phrase(document: Document, mention: Markable) -> str:
    phrase = " ".join(document.text_of(mention.spans).split())
    return phrase.removesuffix("'s").removesuffix("’s").rstrip() or phrase


def _inside_a_phrase(name: str) -> str:
    return name[0].lower() + name[1:] if name.startswith(("The ", "A ", "An ")) else name
