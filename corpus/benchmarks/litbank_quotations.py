"""LitBank's quotations: each one's words in its coreference file, and its speaker."""

import re
from collections import Counter
from pathlib import Path

from antecede.corpus.document import Document, Span
from antecede.corpus.errors import InputError
from antecede.corpus.io.decoding import read_lines


def read(path: Path, document: Document, encoding: str | None = None) -> dict[Span, str]:
    """The speaker's entity, by the quotation's range of words."""
    spans, speakers = {}, {}
    for number, line in enumerate(read_lines(path, encoding), 1):
        try:
            match line.strip().split("\t"):
                case ["QUOTE", name, first, start, last, end, *_]:
                    opening, closing = document.sentences[int(first)], document.sentences[int(last)]
                    spans[name] = opening.start + int(start), closing.start + int(end) + 1
                case ["ATTRIB", name, speaker]:
                    speakers[name] = speaker
                case [text, *_] if text:
                    raise ValueError
        except (ValueError, IndexError):
            message = f"this is no QUOTE or ATTRIB line for {document.id}. Give LitBank's own file."
            raise InputError.at(str(path), number, message) from None
    said = {span: speakers[name] for name, span in spans.items() if name in speakers}
    entities = {name: _entity(document, name, said) for name in dict.fromkeys(said.values())}
    return {span: entity for span, name in said.items() if (entity := entities[name])}


def _entity(document: Document, speaker: str, said: dict[Span, str]) -> str | None:
    """A speaker is named after one of its mentions, with a number that is not the entity's.

    Of several entities with such a mention, it is the one that is most often its quotations' *I*.
    """
    name, spans = _letters(speaker.rpartition("-")[0]), [s for s in said if said[s] == speaker]
    named = Counter(
        m.entity for m in document.mentions if _letters(document.text_of(m.spans)) == name
    )
    firsts = (
        m for m in document.mentions if document.text_of(m.spans).lower() in ("i", "me", "my")
    )
    votes = Counter(m.entity for m in firsts if any(start <= m.start < end for start, end in spans))
    return max(named or votes, key=lambda entity: (votes[entity], named[entity]), default=None)


def _letters(text: str) -> str:
    return "".join(re.findall("[a-z0-9]", text.lower()))
