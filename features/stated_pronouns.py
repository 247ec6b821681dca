"""People of whom the text says that they go by *they*: "Ida Holm (they/them)"."""

import re
from collections.abc import Iterator, Sequence

from antecede.features.resources.cast import key_of
from antecede.features.syntax.tree import Node

_CUE = re.compile(r"/ ?[Tt]he|binary")
_STATEMENT = re.compile(
    r"[(,]?(who)?"
    r"((uses|prefers|goesby|'spronounsare|pronouns:?)?they/the(m|irs)"
    r"|(is|identifiesas|cameoutas)non-?binary)"
)
"""What follows the name, without its spaces."""
_LONGEST = 10
"""Words of a statement."""


def going_by_they(text: str, nodes: Sequence[Node]) -> Iterator[str]:
    """The keys of their full and given names."""
    for node in nodes if _CUE.search(text) else ():
        following = nodes[node.index + 1 : node.index + 1 + _LONGEST]
        if node.upos == "PROPN" and _STATEMENT.match("".join(word.lower for word in following)):
            first = node.parent if node.relation == "flat" and node.parent else node
            name = [word.form for word in nodes[first.index : node.index + 1]]
            yield from (key_of("".join(name)), key_of(first.form))
