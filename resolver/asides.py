"""A page's menus, sidebars and footers are resolved apart, to keep their names from its article."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby

from antecede.corpus.document import Document, Sentence, move
from antecede.corpus.replacement import OnDemand, Proposal
from antecede.corpus.words import Words


def parts_of(document: Document) -> list[Document]:
    """The main text and each aside as documents. Given mentions keep a document whole."""
    if document.mentions or not any(sentence.aside for sentence in document.sentences):
        return [document]
    runs = [list(own) for _, own in groupby(document.sentences, lambda sentence: sentence.aside)]
    tables = defaultdict(list)
    pieces = document.words.split(run[-1].end - run[0].start for run in runs)
    for run, words in zip(runs, pieces, strict=True):
        tables[run[0].aside].append(words)
    return [
        replace(document, words=Words.joined(tables[aside]), sentences=_closed_up(own))
        for aside, own in _sentences_by_part(document).items()
    ]


def rejoined(document: Document, parts: Sequence[Document]) -> Document:
    """What was found in the parts of a document. Its mentions are in the order of those."""
    if len(parts) == 1:
        return parts[0]
    whole = replace(document.without_annotation(), bridging=parts[0].bridging)
    whole.profiles = {}
    for (aside, sentences), part in zip(_sentences_by_part(document).items(), parts, strict=True):
        label = partial(_label, aside)
        starts = [index for own in sentences for index in range(own.start, own.end)]
        ends = [0, *(index + 1 for index in starts)]
        whole.bridges += [
            replace(own, anaphor=own.anaphor + len(whole.mentions), entity=label(own.entity))
            for own in part.bridges
        ]
        for mention in (move(own, starts, ends) for own in part.mentions):
            mention.entity = mention.entity and label(mention.entity)
            mention.speaker = mention.speaker and label(mention.speaker)
            whole.mentions.append(mention)
        whole.quotations += [
            own._replace(
                speaker=own.speaker and label(own.speaker),
                addressee=own.addressee and label(own.addressee),
            )
            for own in part.quotations
        ]
        whole.members |= {label(key): [*map(label, own)] for key, own in part.members.items()}
        whole.profiles |= {label(key): own for key, own in (part.profiles or {}).items()}
        whole.names |= {label(key): own for key, own in part.names.items()}
    whole.quotations.sort(key=lambda own: own.start)
    if first := parts[0].proposals:
        whole.proposals = replace(first, items=OnDemand(partial(_proposals, parts)))
    return whole


def _sentences_by_part(document: Document) -> dict[int, list[Sentence]]:
    found = defaultdict(list)
    for sentence in document.sentences:
        found[sentence.aside].append(sentence)
    return found


def _closed_up(sentences: list[Sentence]) -> list[Sentence]:
    """As if nothing stood between them."""
    found, paragraphs, end = [], dict[int, int](), 0
    for own in sentences:
        start, end = end, end + own.end - own.start
        paragraph = paragraphs.setdefault(own.paragraph, len(paragraphs))
        found.append(replace(own, start=start, end=end, paragraph=paragraph))
    return found


def _label(aside: int, entity: str) -> str:
    return f"{aside}.{entity}"


def _proposals(parts: Sequence[Document]) -> list[Proposal]:
    found = []
    for part in parts:
        label = partial(_label, part.sentences[0].aside)
        for own in part.proposals.items if part.proposals else ():
            names = tuple(
                name._replace(
                    parts=tuple(p._replace(entity=p.entity and label(p.entity)) for p in name.parts)
                )
                for name in own.names
            )
            found.append(own._replace(entity=label(own.entity), names=names))
    return sorted(found, key=lambda own: own.start)
