"""WebAnno TSV 3, as GUM, GUMBridge and INCEpTION write it."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from antecede.corpus.builder import DocumentBuilder, add_member, name_after
from antecede.corpus.document import Bridge, Document, Markable, text_order
from antecede.corpus.errors import InputError

_ROW = re.compile(r"([0-9]+)-([0-9]+)(\.[0-9]+)?")
_OFFSETS = re.compile(r"([0-9]{1,9})-([0-9]{1,9})")
_LABELLED = re.compile(r"(.*?)(?:(?<!\\)\[([0-9]+)\])?")
_SOURCE = re.compile(r"([0-9]+-[0-9]+)(?:\.[0-9]+)?(?:\[([0-9]+)_([0-9]+)\])?")
_ATTRIBUTES = {"entity": "etype"}
_SPLIT = ("bridge", "bridge:aggr")


@dataclass(slots=True)
class _Layer:
    kind: str
    name: str
    features: list[str]
    column: int


@dataclass(slots=True)
class _Marks:
    """A mention's key is its number, or without one its word's."""

    mentions: dict[str, Markable] = field(default_factory=dict)
    edges: list[tuple[str, str, str, int]] = field(default_factory=list)
    """The type, the keys of the two ends, and the line."""


def read(lines: Iterable[str], source: str) -> Iterator[Document]:
    builder, layers, marks = (
        DocumentBuilder(name_after(source), source, "webanno"),
        list[_Layer](),
        _Marks(),
    )
    rows = list(_rows(lines, source, layers))
    for (number, cells), (_, following) in pairwise([*rows, (0, ["0-0", "0-0"])]):
        end, start = cells[1].partition("-")[2], following[1].partition("-")[0]
        builder.add_word(_unescaped(cells[2]), int(start) != int(end))
        try:
            _read_marks(marks, layers, cells, len(builder.words) - 1, number)
        except ValueError as error:
            raise InputError.at(source, number, f"{error}. Export the file again.") from None
        if cells[0].partition("-")[0] != following[0].partition("-")[0]:
            builder.end_sentence(number)
    yield _linked(builder.finish(), marks)


def _rows(
    lines: Iterable[str], source: str, layers: list[_Layer]
) -> Iterator[tuple[int, list[str]]]:
    """Each word's line and cells. The header's layers are added to the list."""
    width = 3
    for number, line in enumerate(lines, 1):
        line = line.strip("\r\n\ufeff ")
        if line.startswith(("#T_SP=", "#T_CH=", "#T_RL=")):
            name, *features = line[6:].strip().split("|")
            layers.append(_Layer(line[3:5], name, features or [""], width))
            width += len(layers[-1].features)
        elif line.strip() and not line.startswith("#"):
            cells = line.split("\t")
            row = _ROW.fullmatch(cells[0])
            if (
                not row
                or len(cells) < width
                or not _OFFSETS.fullmatch(cells[1])
                or not cells[2].strip()
            ):
                raise InputError.at(
                    source,
                    number,
                    f"a word's line has its number, its offsets and {width - 2} more cells, "
                    "between tabs. This one may have been cut off. Export the file again.",
                )
            if not row[3]:  # A piece of a word repeats what its word's line says.
                yield number, cells


def _unescaped(value: str) -> str:
    return re.sub(r"\\(\W|_)", r"\1", value)


def _items(cell: str) -> list[str]:
    return [] if cell.strip() in ("_", "") else re.split(r"(?<!\\)\|", cell.strip())


def _read_marks(
    marks: _Marks, layers: list[_Layer], cells: list[str], index: int, line: int
) -> None:
    """Of the first layer of chains, or else the first of relations with its spans."""
    chain = next((layer for layer in layers if layer.kind == "CH"), None)
    relation = next((layer for layer in layers if layer.kind == "RL"), None)
    if chain:
        for item in _items(cells[chain.column + chain.features.index("referenceRelation")]):
            key = item.rpartition("->")[2]
            _extend(marks, key, index).entity = key.partition("-")[0]
        return
    base = relation.features[-1].removeprefix("BT_") if relation else ""
    spans = next((own for own in layers if own.kind == "SP" and base in ("", own.name)), None)
    for place, feature in enumerate(spans.features if spans else (), spans.column if spans else 0):
        for label, number in (
            m.groups() for m in map(_LABELLED.fullmatch, _items(cells[place])) if m
        ):
            mention = _extend(marks, number or cells[0], index)
            if label not in ("*", ""):
                mention.attributes[_ATTRIBUTES.get(feature, feature)] = _unescaped(label)
    if relation:
        others = _items(cells[relation.column + len(relation.features) - 1])
        types = (
            _items(cells[relation.column]) if len(relation.features) > 1 else ["*"] * len(others)
        )
        if len(types) != len(others) or not all(found := [*map(_SOURCE.fullmatch, others)]):
            raise ValueError("each relation needs a type and a source, such as 3-2[7_4]")
        for kind, other in zip(types, filter(None, found), strict=True):
            ends = ((other[2] or "0", other[1]), (other[3] or "0", cells[0]))
            one, two = (word if number == "0" else number for number, word in ends)
            marks.edges.append((_unescaped(kind), one, two, line))


def _extend(marks: _Marks, key: str, index: int) -> Markable:
    mention = marks.mentions.setdefault(key, Markable(((index, index + 1),), key))
    mention.spans = ((mention.start, index + 1),)
    return mention


def _linked(document: Document, marks: _Marks) -> Document:
    """A bridge's anaphor is the later of its two ends."""
    document.mentions = sorted(marks.mentions.values(), key=text_order)
    numbers = {mention: number for number, mention in enumerate(document.mentions)}
    merged: dict[str | None, str | None] = {}

    def entity(mention: Markable) -> str | None:
        while mention.entity in merged:
            mention.entity = merged[mention.entity]
        return mention.entity

    bridges = []
    for kind, one, two, line in marks.edges:
        if not marks.mentions.keys() >= {one, two}:
            message = "this relation leads to a span that is missing. Export the whole file again."
            raise InputError.at(document.source, line, message)
        earlier, later = sorted((marks.mentions[one], marks.mentions[two]), key=text_order)
        if kind.startswith("bridg"):
            bridges.append((kind, earlier, later))
        elif entity(earlier) != entity(later):
            merged[entity(later)] = entity(earlier)
    for mention in document.mentions:
        entity(mention)
    for kind, earlier, later in bridges:
        if kind in _SPLIT and earlier.entity != later.entity:
            later.status = "split"
            add_member(document, later.entity or "", earlier.entity or "")
        elif kind not in _SPLIT:
            document.bridges.append(
                Bridge(numbers[later], earlier.entity or "", kind.partition(":")[2])
            )
    return document
