"""TNE (Elazar et al. 2022): news, with its base noun phrases and which of them corefer."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from antecede.corpus.io.decoding import lines_of, read_blocks


class Article(NamedTuple):
    id: str
    text: str
    phrases: list[tuple[range, str]]
    """The characters of each, and its entity."""
    links: list[tuple[range, range]]
    """Each phrase that is understood as "of" another, with that other."""


def read(path: Path) -> Iterator[Article]:
    """For the recipe, which has checked the file."""
    for record in map(json.loads, lines_of(read_blocks(path, str(path)), str(path))):
        entities = {member: own["id"] for own in record["coref"] for member in own["members"]}
        phrases = [
            (range(own["first_char"], own["last_char"]), entities.get(own["id"], own["id"]))
            for own in record["nps"]
        ]
        places = {own["id"]: place for own, (place, _) in zip(record["nps"], phrases, strict=True)}
        links = [
            (places[own["anchor"]], places[own["complement"]])
            for own in record["np_relations"]
            if own["preposition"] in ("of", "member(s) of")
        ]
        yield Article(record["id"], record["text"], phrases, links)
