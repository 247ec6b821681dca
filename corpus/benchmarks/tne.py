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
    """For the recipe, which checks what this gives. Nothing depends on the file's order or ids."""
    for record in map(json.loads, lines_of(read_blocks(path, str(path)), str(path))):
        places = {own["id"]: range(own["first_char"], own["last_char"]) for own in record["nps"]}
        chains = ([places[member] for member in own["members"]] for own in record["coref"])
        firsts = {place: min(map(_edges, own)) for own in chains for place in own}
        phrases = [
            (place, str(firsts.get(place, _edges(place))))
            for place in sorted(places.values(), key=_edges)
        ]
        links = [
            (places[own["anchor"]], places[own["complement"]])
            for own in record["np_relations"]
            if own["preposition"] in ("of", "member(s) of")
        ]
        links.sort(key=lambda link: [*map(_edges, link)])
        yield Article(record["id"], record["text"], phrases, links)


def _edges(place: range) -> tuple[int, int]:
    return place.start, place.stop
