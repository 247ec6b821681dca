"""One self-contained page: the text with its mentions marked, and each one's explanation."""

import json
import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from html import escape
from typing import TYPE_CHECKING, Any

from jinja2 import Environment, PackageLoader
from markupsafe import Markup

from antecede.corpus.document import Document, text_order
from antecede.corpus.formats import native
from antecede.corpus.formats.cast import cast_of
from antecede.corpus.formats.view import printable
from antecede.corpus.records.json_objects import JsonObject

if TYPE_CHECKING:
    from antecede.resolver.explain.explanation import Explanation
    from antecede.resolver.pipeline import Resolution

TEMPLATES = Environment(
    loader=PackageLoader("antecede"),
    autoescape=True,
    finalize=lambda value: printable(value) if type(value) is str else value,
    trim_blocks=True,
    lstrip_blocks=True,
)
_COLOURS = 8
_MOST_PEOPLE = 40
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
    document: Document,
    resolution: "Resolution | None" = None,
    gold: Document | None = None,
    traces: "Mapping[tuple[int, int], Explanation] | None" = None,
) -> str:
    document = document.without_empty_nodes()
    ordered = sorted(document.mentions, key=text_order)
    document = replace(document, mentions=ordered, bridges=document.bridges_among(ordered))
    record = native.result_record(document)
    mentions = record["mentions"]
    kept = ("id", "name", "members", "type", "gender", "number")
    data: dict[str, Any] = {
        "entities": [
            {k: v for k, v in e.items() if k in kept and v is not None} for e in record["entities"]
        ]
    }
    if resolution or traces:
        from antecede.viewer.reasons import explanations_of

        data |= explanations_of(resolution, traces or {}, mentions)
    counts = None
    if gold:
        from antecede.viewer.differences import add_differences

        counts = add_differences(mentions, document, gold)
    for mention in mentions:  # The missed mentions will change the numbers.
        if mention.get("antecedent") is not None:
            mention["antecedent"] = [
                mentions[mention["antecedent"]][key] for key in ("start", "end")
            ]
    mentions.sort(key=lambda mention: (mention["start"], -mention["end"]))
    data["mentions"] = [
        {k: v for k, v in m.items() if v is not None and k not in ("text", "head", "sentence")}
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
        cast=_cast(document, record),
    )


def _cast(document: Document, record: JsonObject) -> list[tuple[Any, ...]]:
    """Each person's row, and the hundredths of the text in which they are mentioned."""
    places = defaultdict(set)
    for mention in record["mentions"]:
        places[mention.get("entity")].add(100 * mention["start"] // len(record["text"]))
    return [(*row, sorted(places[row[0]])) for row in cast_of(document)[:_MOST_PEOPLE]]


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
    if bridge := mention.get("bridge"):
        word = f"⇢ #{bridge['anchor']}"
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
    shown |= {mention["bridge"]["anchor"] for mention in mentions if mention.get("bridge")}
    speakers = {
        q["start"]: entities[q["speaker"]]["name"]
        for q in record.get("quotations", [])
        if q["speaker"] is not None
    }
    openings: dict[int, list[int]] = defaultdict(list)
    for number, mention in enumerate(mentions):
        openings[mention["start"]].append(number)
    paragraphs = {found.end() for found in re.finditer(r"\n\s*\n", text)}
    sentences = {record["words"][sentence["words"][0]][0] for sentence in record["sentences"]}
    blocks: list[list[str]] = [[]]
    ends: list[int] = []
    written = began = 0
    for offset in sorted(
        {*openings, *(m["end"] for m in mentions), *paragraphs, *sentences, *speakers, len(text)}
    ):
        blocks[-1].append(escape(printable(text[written:offset])))
        written = offset
        while ends and ends[-1] <= offset:
            ends.pop()
            blocks[-1].append("</span>")
        if not ends and (offset in paragraphs or (offset in sentences and offset - began > _BLOCK)):
            blocks.append([])
            began = offset
        if offset in speakers:
            name = escape(printable(speakers[offset][:30]))
            about = f'role="note" aria-label="{name} says" data-label="{name}"'
            blocks[-1].append(f'<span class="speaker" {about}></span>')
        for number in openings.get(offset, []):
            blocks[-1].append(_opening(number, mentions[number], entities, shown))
            ends.append(min([mentions[number]["end"], *ends[-1:]]))
    return [Markup("".join(pieces).rstrip()) for pieces in blocks]
