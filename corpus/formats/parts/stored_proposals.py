"""The `replacements` of a JSON result."""

from collections.abc import Callable, Mapping
from typing import Any
from zlib import crc32

from antecede.corpus.records.json_objects import JsonObject, index, string
from antecede.corpus.replacement import Name, Part, Proposal, Proposals


def record_of(proposals: Proposals, numbers: Mapping[str | None, int]) -> JsonObject:
    """A style may have left entities out since the proposals were made."""

    def of_name(name: Name) -> JsonObject:
        parts = [[part.full, part.short, numbers.get(part.entity)] for part in name.parts]
        return {"parts": parts, "score": name.score}

    pronouns = [
        {
            "start": proposal.start,
            "end": proposal.end,
            "entity": numbers[proposal.entity],
            "possessive": proposal.possessive,
            "verb": proposal.verb,
            "names": list(map(of_name, proposal.names)),
        }
        for proposal in proposals.items
        if proposal.entity in numbers
    ]
    return {"confidence": proposals.confidence, "pronouns": pronouns}


def checksum_of(result: JsonObject) -> int:
    """Of a whole result's links, to tell whether they have been corrected since it was written."""
    mentions = [
        (m.get("start"), m.get("end"), m["entity"], m.get("type")) for m in result["mentions"]
    ]
    return crc32(repr([mentions, [entity["members"] for entity in result["entities"]]]).encode())


def proposals_of(record: JsonObject, size: int, label: Callable[[Any], str]) -> Proposals:
    """`size` is the text's, and `label` names the entity with a number."""

    def part(full: object, short: object, entity: object) -> Part:
        if not (string(full) and string(short)):
            raise ValueError("a replacement's name is empty")
        return Part(string(full), string(short), None if entity is None else label(entity))

    items, position = [], 0
    for item in record["pronouns"]:
        start, end = index(item["start"], size), index(item["end"], size + 1)
        if not (position <= start < end and item["names"]):
            raise ValueError(f"the replacement at {start} is out of order, or has no name")
        names = tuple(
            Name(tuple(part(*fields) for fields in name["parts"]), float(name["score"]))
            for name in item["names"]
        )
        grammar = bool(item["possessive"]), string(item["verb"])
        items.append(Proposal(start, end, label(item["entity"]), *grammar, names))
        position = end
    return Proposals(tuple(items), float(record["confidence"]))
