"""One self-contained page: the text with its mentions marked, and each one's explanation."""

import json
import re
from collections import defaultdict
from dataclasses import replace
from html import escape
from typing import TYPE_CHECKING, Any

from jinja2 import Environment, PackageLoader
from markupsafe import Markup

from antecede.corpus.document import Document, text_order
from antecede.corpus.formats import native
from antecede.corpus.formats.view import printable
from antecede.corpus.records.json_objects import JsonObject

if TYPE_CHECKING:
    from antecede.resolver.pipeline import Resolution

TEMPLATES = Environment(
    loader=PackageLoader("antecede"),
    autoescape=True,
    finalize=lambda value: printable(value) if type(value) is str else value,
    trim_blocks=True,
    lstrip_blocks=True,
)
_COLOURS = 8
_BLOCK = 3_000
"""Characters, after which a block ends with its sentence. A browser lays out those in view."""


def write(section: str, position: int = 0) -> str:
    """A file's first document brings the styles and the script, and later ones are appended."""
    return section if position else TEMPLATES.get_template("page.html").render() + section


def framed(page: str) -> str:
    """For a notebook, whose own styles and scripts are kept apart from the page's."""
    style = "width:100%;height:30em;border:1px solid #ccc;resize:vertical"
    return (
        f'<iframe title="Antecede" sandbox="allow-scripts" style="{style}" '
        f'srcdoc="{escape(page)}"></iframe>'
    )


def section_of(
    document: Document, resolution: "Resolution | None" = None, gold: Document | None = None
) -> str:
    document = document.without_empty_nodes()
    document = replace(document, mentions=sorted(document.mentions, key=text_order), bridges=[])
    record = native.result_record(document)
    mentions = record["mentions"]
    data: dict[str, Any] = {"entities": record["entities"]}
    if resolution:
        from antecede.viewer.reasons import explanations_of

        data |= explanations_of(resolution, mentions)
    counts = _add_differences(mentions, document, gold) if gold else None
    mentions.sort(key=lambda mention: (mention["start"], -mention["end"]))
    data["mentions"] = [
        {k: v for k, v in m.items() if v is not None and k not in ("text", "head")}
        for m in mentions
    ]
    # In a script element, only "<" can end the data early.
    encoded = json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")
    return TEMPLATES.get_template("section.html").render(
        title=document.id,
        blocks=_blocks(record),
        data=Markup(encoded),
        differences=counts,
        record=record,
    )


def _add_differences(
    mentions: list[JsonObject], document: Document, gold: Document
) -> dict[str, int]:
    """Note each error on its mention, and add the gold anaphors that were not found."""
    from antecede.evaluation.tasks.mistakes import verdicts
    from antecede.viewer.offsets import offsets_in

    gold = gold.without_empty_nodes().with_heads()
    moved = offsets_in(document, gold)
    by_span = {(mention["start"], mention["end"]): mention for mention in mentions}
    by_head = {mention["head"]: mention for mention in mentions}
    counts: dict[str, int] = defaultdict(int)
    for task in ("coreference", "split", "expletive"):
        for mention, error, expected, _ in (v for v in verdicts(task, gold, document) if v.error):
            start, end = moved(gold.offsets((mention.start, mention.end)))
            head = (
                start
                if mention.head is None
                else moved(gold.offsets((mention.head, mention.head + 1)))[0]
            )
            shown = by_span.get((start, end)) or (
                by_head.get(head) if error != "missed mention" else None
            )
            if shown is None:
                shown = by_span[start, end] = {"start": start, "end": end, "status": "missed"}
                mentions.append(shown)
            shown.setdefault("differences", []).append([error, expected])
            counts[error] += 1
    return counts


def _opening(number: int, mention: JsonObject, entities: list[JsonObject], shown: set[int]) -> str:
    entity = mention.get("entity")
    kind = mention.get("type") or mention["status"]
    label = f"#{entity}" if entity in shown else ""
    if entity is not None and entities[entity]["members"] and (kind == "split" or label):
        label += (
            " = " + "+".join(f"#{member}" for member in entities[entity]["members"])
            if kind != "old"
            else ""
        )
    word, cross = kind * (kind not in ("old", "split")), " ✗" * ("differences" in mention)
    label = f"{label} {word}{cross}".strip()
    classes = [
        mention["status"],
        f"c{entity % _COLOURS}" if entity in shown else "",
        "wrong" * ("differences" in mention),
    ]
    return (
        f'<span class="mention {" ".join(filter(None, classes))}" role="button" tabindex="0" '
        f'data-n="{number}" data-label="{escape(printable(label))}">'
    )


def _blocks(record: JsonObject) -> list[Markup]:
    """The marked text, cut where no mention is open. One that crosses another is cut short."""
    text, mentions, entities = record["text"], record["mentions"], record["entities"]
    shown = {m["entity"] for m in mentions if m["status"] != "new" and m.get("entity") is not None}
    shown |= {member for entity in shown for member in entities[entity]["members"]}
    openings: dict[int, list[int]] = defaultdict(list)
    for number, mention in enumerate(mentions):
        openings[mention["start"]].append(number)
    paragraphs = {found.end() for found in re.finditer(r"\n\s*\n", text)}
    sentences = {record["words"][sentence["words"][0]][0] for sentence in record["sentences"]}
    blocks: list[list[str]] = [[]]
    ends: list[int] = []
    written = began = 0
    for offset in sorted(
        {*openings, *(m["end"] for m in mentions), *paragraphs, *sentences, len(text)}
    ):
        blocks[-1].append(escape(printable(text[written:offset])))
        written = offset
        while ends and ends[-1] <= offset:
            ends.pop()
            blocks[-1].append("</span>")
        if not ends and (offset in paragraphs or (offset in sentences and offset - began > _BLOCK)):
            blocks.append([])
            began = offset
        for number in openings.get(offset, []):
            blocks[-1].append(_opening(number, mentions[number], entities, shown))
            ends.append(min([mentions[number]["end"], *ends[-1:]]))
    return [Markup("".join(pieces).rstrip()) for pieces in blocks]
