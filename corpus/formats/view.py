"""A result as a person reads it in a terminal."""

import re
from collections import defaultdict

from antecede.corpus.document import Document, Markable, text_order
from antecede.corpus.naming import entity_names

_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_LONGEST_CHAIN = 8


def printable(text: str) -> str:
    """The text with the characters that a terminal would obey spelled out."""
    text = re.sub("\r\n?", "\n", text)
    return _CONTROL.sub(lambda found: found[0].encode("unicode_escape").decode(), text)


def write(document: Document, position: int = 0) -> str:
    """The text with its linked and non-referring mentions marked, then the entities."""
    document = document.without_empty_nodes().with_heads()
    entities, names = document.entities(), entity_names(document)
    numbers = {entity: number for number, entity in enumerate(entities)}
    shown = {entity for entity, mentions in entities.items() if len(mentions) > 1}
    shown |= {mention.entity or "" for mention in document.mentions if mention.status == "split"}
    shown |= {member for entity in shown for member in document.members.get(entity, [])}
    marks: dict[int, str] = defaultdict(str)
    for mention in sorted(document.mentions, key=text_order):
        if mention.entity in shown or mention.type:
            label = f"#{numbers[mention.entity]}" if mention.entity in shown else ""
            label += f":{mention.type}" if mention.type else ""
            for span in mention.spans:
                start, end = document.offsets(span)
                marks[start] += "["
                marks[end] = f"]{label}{marks[end]}"
    pieces, written = [], 0
    for offset in sorted(marks):
        pieces += [document.text[written:offset], marks[offset]]
        written = offset
    text = "".join([*pieces, document.text[written:]]).strip()
    lines = [""] * bool(position) + [f"== {document.id} ==", text or "(no text)"]
    lines += [""] * bool(shown)
    for entity in (entity for entity in entities if entity in shown):
        members = [f"#{numbers[m]}" for m in document.members.get(entity, []) if m in numbers]
        made_of = f" = {' + '.join(members)}" if members else ""
        chain = _chain(document, entities[entity])
        lines.append(f"#{numbers[entity]} {names[entity]}{made_of}: {chain}")
    return printable("\n".join(lines)) + "\n"


def _chain(document: Document, mentions: list[Markable]) -> str:
    phrases = [" ".join(document.text_of(m.spans).split()) for m in mentions[:_LONGEST_CHAIN]]
    more = len(mentions) - len(phrases)
    return " <- ".join(phrases) + f" (and {more} more)" * bool(more)
