"""Antecede's own JSON: one document to a line, with offsets into its text."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import asdict, replace
from typing import Any, get_args

import numpy as np

from antecede.corpus.builder import add_member
from antecede.corpus.collector import collector_paused, release_memory
from antecede.corpus.document import (
    Bridge,
    Document,
    Markable,
    Sentence,
    Span,
    Status,
    sentence_numbers,
)
from antecede.corpus.errors import InputError
from antecede.corpus.formats import html, markdown, plain
from antecede.corpus.formats.parts import stored_entities
from antecede.corpus.formats.parts.corrections import checked
from antecede.corpus.formats.parts.rows import find_cycle
from antecede.corpus.formats.parts.stored_proposals import checksum_of, proposals_of, record_of
from antecede.corpus.limits import check_markup
from antecede.corpus.naming import entity_names
from antecede.corpus.records.json_objects import JsonObject, dump, index, shaped_as, string
from antecede.corpus.words import ROOT, Words

FORMAT = 1

_TAGS = ("lemma", "upos", "xpos", "feats", "relation")
_OF_A_SENTENCE = ("heading", "speaker", "addressee", "aside")
_MANY_MENTIONS = 20_000
_AT_ONCE = 1_000
"""Items of a list that are turned into JSON."""


@collector_paused()
def write_result(document: Document, position: int = 0) -> str:
    """A key at a time, so that a long document's records are gone before its line is made."""
    pieces: list[str] = []
    for key, value in _items(document.without_empty_nodes()):
        pieces += ", " if pieces else "{", f'"{key}": ', *_in_pieces(value)
        del value
    _make_room(document)
    return "".join([*pieces, "}\n"])


def _make_room(document: Document) -> None:
    if len(document.mentions) > _MANY_MENTIONS:
        release_memory()


def _in_pieces(value: object) -> list[str]:
    """One emoji makes Python keep a whole string in four bytes a character."""
    if not isinstance(value, list) or len(value) <= _AT_ONCE:
        return [dump(value)[:-1]]
    pieces: list[str] = []
    for start in range(0, len(value), _AT_ONCE):
        pieces += ", " if start else "[", dump(value[start : start + _AT_ONCE])[1:-2]
    return [*pieces, "]"]


def result_record(document: Document) -> JsonObject:
    """The text, mentions and entities, with the offsets of the words and sentences."""
    return dict(_items(document.without_empty_nodes()))


def write(document: Document, position: int = 0) -> str:
    """The result's keys, and under `annotation` everything else that the document holds."""
    record = dict(_items(document))
    words = document.words
    columns: list[dict[str, str]] = [{} for _ in range(len(words))]
    for name, values in words.extras.items():
        for number, value in values.items():
            columns[number][name] = value
    record["annotation"] = {
        "format": document.format,
        "metadata": document.metadata,
        "words": {name: getattr(words, name).tolist() for name in (*_TAGS, "head")}
        | {"columns": columns},
        "empty_nodes": [[n, words.form[n]] for n in np.flatnonzero(words.empty).tolist()],
        "comments": [sentence.comments for sentence in document.sentences],
        "entities": list(entity_names(document.with_heads())),
        "mentions": [
            {"spans": m.spans, "head": m.head, "minimal": m.minimal, "attributes": m.attributes}
            for m in document.mentions
        ],
        "bridges": [] if document.bridging else [asdict(own) for own in document.bridges],
    }
    return dump(record)


def found_in(
    document: Document,
) -> tuple[list[JsonObject], list[JsonObject], dict[str | None, int]]:
    """The `mentions` and the `entities` of its record, and each entity's number."""
    document = document.with_heads()
    names = entity_names(document)
    numbers: dict[str | None, int] = {entity: number for number, entity in enumerate(names)}
    offsets = document.words.start.tolist(), document.words.end.tolist()
    mentions = [
        _mention_record(document, *offsets, mention, status, numbers.get(mention.entity))
        for mention, status in zip(document.mentions, document.statuses(), strict=True)
    ]
    entities = [
        {
            "id": numbers[entity],
            "name": name,
            "members": [numbers[m] for m in document.members.get(entity, []) if m in numbers],
        }
        for entity, name in names.items()
    ]
    if document.profiles is not None:
        stored_entities.add_to_records(document, mentions, entities, numbers)
    return mentions, entities, numbers


def _items(document: Document) -> Iterator[tuple[str, Any]]:
    """Each key of a record with its value, which is made in its turn and not held after it."""
    proposals = document.proposals
    if proposals:
        # Making them takes much room, so it comes before the records.
        proposals = replace(proposals, items=tuple(proposals.items))
        _make_room(document)
    mentions, entities, numbers = found_in(document)
    found = {"mentions": mentions, "entities": entities}
    checksum = {"checksum": checksum_of(found)} if proposals and not proposals.outdated else {}
    words, text = document.words, document.text
    yield from {"format": FORMAT, "id": document.id, "text": text, **found}.items()
    del mentions, entities, found
    yield "words", np.column_stack([words.start, words.end]).tolist()
    yield "sentences", list(map(_sentence_record, document.sentences))
    forms = enumerate(zip(words.form.tolist(), words.start.data, words.end.data, strict=True))
    extras = {
        "markup": document.markup,
        "forms": [[n, form] for n, (form, a, b) in forms if form != text[a:b] and a < b],
        "verbatim": np.flatnonzero(words.verbatim).tolist(),
    }
    yield from ((key, value) for key, value in extras.items() if value)
    if document.profiles is not None:
        yield "quotations", stored_entities.quotation_records(document, numbers)
    if proposals:
        yield "replacements", record_of(proposals, numbers) | checksum


def _sentence_record(sentence: Sentence) -> JsonObject:
    given = {key: own for key in _OF_A_SENTENCE if (own := getattr(sentence, key))}
    return {"words": [sentence.start, sentence.end], "paragraph": sentence.paragraph} | given


def _mention_record(
    document: Document,
    starts: list[int],
    ends: list[int],
    mention: Markable,
    status: Status,
    entity: int | None,
) -> JsonObject:
    start, end = starts[mention.spans[0][0]], ends[mention.spans[-1][1] - 1]
    record: JsonObject = {
        "start": start,
        "end": end,
        "head": None if mention.head is None else starts[mention.head],
        "text": document.text[start:end],
        "status": status,
        "type": mention.type,
        "entity": entity,
        "score": mention.score,
    }
    if mention.information_status:
        record["information_status"] = mention.information_status
    if mention.coordination:
        record["coordination"] = True
    if mention.clause:
        first, last = document.offsets(mention.clause)
        record["clause"] = {"start": first, "end": last}
    if len(mention.spans) > 1:
        record["parts"] = [list(document.offsets(span)) for span in mention.spans]
    return record


def read_record(record: JsonObject, source: str, line: int, number: int) -> Document:
    with shaped_as("Antecede JSON", source, line):
        if index(record["format"], 10**6) > FORMAT:
            raise InputError.at(
                source,
                line,
                f"this result has format {record['format']}, and this version of Antecede "
                f"reads up to format {FORMAT}. Upgrade Antecede.",
            )
        return from_record(record, source)


def from_record(record: JsonObject, source: str = "") -> Document:
    text, identifier = string(record["text"]), str(record["id"])
    markup = string(record.get("markup", ""))
    if "words" not in record and record["mentions"]:
        record = record | _rough_words(record)
    if record.get("words"):
        check_markup(text, identifier, source)
        document = Document(identifier, text, source=source, markup=markup)
    else:
        reader = {"html": html, "markdown": markdown}.get(markup, plain)
        document = reader.from_text(text, identifier, source)
    _read_words(record, document)
    extra = record.get("annotation")
    labels = [string(label) for label in extra["entities"]] if extra else None

    def label(number: Any) -> str:
        return labels[index(number, len(labels))] if labels else str(number)

    if extra:
        _read_annotation(extra, document)
    real = np.flatnonzero(~document.words.empty)
    starts = dict(zip(document.words.start[real].tolist(), real.tolist(), strict=True))
    ends = dict(zip(document.words.end[real].tolist(), (real + 1).tolist(), strict=True))

    def span(start: int, end: int) -> Span:
        if start not in starts or end not in ends or end <= start:
            raise ValueError(f"the offsets {start} to {end} are not those of whole words")
        return starts[start], ends[end]

    for number, item in enumerate(record["mentions"]):
        if extra:
            mention = _annotated_mention(extra["mentions"][number], len(document.words))
        else:
            parts = item.get("parts") or [(item["start"], item["end"])]
            mention = Markable(tuple(span(*part) for part in parts))
            mention.head = None if item.get("head") is None else starts[item["head"]]
        if mention.head is not None and mention.head not in mention.indices:
            raise ValueError(f"the head of mention {number} is outside it")
        if item["status"] not in get_args(Status):
            raise ValueError(f"{item['status']!r:.40} is not a status")
        if item["entity"] is None and item["status"] != "non-referring":
            raise ValueError(f"mention {number} refers but has no entity")
        mention.entity = None if item["entity"] is None else label(item["entity"])
        mention.status, mention.coordination = item["status"], bool(item.get("coordination"))
        mention.type = None if item.get("type") is None else string(item["type"])
        mention.score = None if item.get("score") is None else float(item["score"])
        mention.information_status = string(item.get("information_status", "")) or None
        if clause := item.get("clause"):
            mention.clause = span(clause["start"], clause["end"])
        document.mentions.append(mention)
    for entity in record["entities"]:
        if "name" in entity:
            document.names[label(entity["id"])] = string(entity["name"])
        for member in entity["members"]:
            add_member(document, label(entity["id"]), label(member))
    if "quotations" in record:
        stored_entities.read_into(document, record, label)
    for bridge in extra["bridges"] if extra else []:
        anaphor = index(bridge["anaphor"], len(document.mentions))
        document.bridges.append(Bridge(anaphor, bridge["entity"], string(bridge["relation"])))
    linked = {e for plural, members in document.members.items() for e in (plural, *members)}
    if (linked | {bridge.entity for bridge in document.bridges}) - set(document.entities()):
        raise ValueError("an entity that is linked to has no mention")
    if "replacements" in record:
        stored = proposals_of(record["replacements"], len(document.text), label)
        is_untouched = record["replacements"].get("checksum") == checksum_of(record)
        document.proposals = stored if is_untouched else checked(document, stored)
    return document


def _rough_words(record: JsonObject) -> JsonObject:
    """Words and sentences for a result that lists none: enough to hold its mentions."""
    text = record["text"]
    cuts = {m.get(key) for m in record["mentions"] for key in ("start", "end", "head")}
    words: list[list[int]] = []
    sentences: list[JsonObject] = []
    for found in re.finditer(r"\w+|\S", text):
        if not words or text[words[-1][0]] in ".?!":
            sentences.append({"words": [len(words), 0], "paragraph": 0})
        edges = [found.start(), *(c for c in range(found.start() + 1, found.end()) if c in cuts)]
        words += [[*pair] for pair in zip(edges, [*edges[1:], found.end()], strict=True)]
        sentences[-1]["words"][1] = len(words)
    return {"words": words, "sentences": sentences}


def _read_words(record: JsonObject, document: Document) -> None:
    text, offsets = document.text, record.get("words", [])
    position, size = 0, len(text) + 1
    for start, end in offsets:
        if not position <= index(start, size) <= index(end, size):
            raise ValueError(f"the word at {start} is out of order")
        position = end
    position, size = 0, len(offsets) + 1
    for item in record.get("sentences", []):
        start, end = item["words"]
        if not position == index(start, size) < index(end, size):
            raise ValueError(f"the sentence at word {start} is out of order")
        speaker, addressee = string(item.get("speaker", "")), string(item.get("addressee", ""))
        layout = int(item["paragraph"]), bool(item.get("heading")), speaker, addressee
        document.sentences.append(Sentence(start, end, *layout, aside=int(item.get("aside", 0))))
        position = end
    if position != len(offsets):
        raise ValueError("some words are in no sentence")
    forms, verbatim = [text[start:end] for start, end in offsets], np.zeros(len(offsets), bool)
    for number, form in record.get("forms", []):
        if not string(form):
            raise ValueError("a word's form is empty")
        forms[index(number, len(forms))] = form
    verbatim[[index(number, len(forms)) for number in record.get("verbatim", [])]] = True
    starts, ends = np.array(offsets, np.intp).reshape(-1, 2).T
    sentence = sentence_numbers(document.sentences)
    document.words = Words.from_columns(
        forms, start=starts, end=ends, sentence=sentence, empty=starts == ends, verbatim=verbatim
    )


def _read_annotation(extra: JsonObject, document: Document) -> None:
    document.format, document.metadata = string(extra["format"]), _strings(extra["metadata"])
    forms, is_empty = document.words.form.tolist(), document.words.empty.tolist()
    for number, form in extra["empty_nodes"]:
        forms[index(number, len(forms))] = string(form)
    given, numbers = extra["words"], range(len(forms))
    tags = {name: [string(given[name][number]) for number in numbers] for name in _TAGS}
    heads = [given["head"][number] for number in numbers]
    extras: dict[str, dict[int, str]] = defaultdict(dict)
    for sentence, comments in zip(document.sentences, extra["comments"], strict=True):
        sentence.comments = [string(comment) for comment in comments]
        for number, head in enumerate(heads[sentence.start : sentence.end], sentence.start):
            if head != ROOT and (index(head, sentence.end) < sentence.start or is_empty[head]):
                raise ValueError(f"the head of word {number} is no word of its sentence")
            for name, value in given["columns"][number].items():
                extras[name][number] = string(value)
        if (looped := find_cycle(heads, sentence)) is not None:
            raise ValueError(f"word {looped} is its own ancestor, so the tree has a cycle")
    document.words = document.words.with_columns(dict(extras), form=forms, head=heads, **tags)


def _annotated_mention(item: JsonObject, size: int) -> Markable:
    def span(pair: Any) -> Span:
        start, end = pair
        return index(start, index(end, size + 1)), end

    if not item["spans"]:
        raise ValueError("a mention has no words")
    return Markable(
        tuple(map(span, item["spans"])),
        head=None if item["head"] is None else index(item["head"], size),
        minimal=item["minimal"] and span(item["minimal"]),
        attributes=_strings(item["attributes"]),
    )


def _strings(values: JsonObject) -> dict[str, str]:
    return {key: string(value) for key, value in values.items()}
