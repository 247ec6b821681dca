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
_THIRD = ("he", "she", "they")
_LONGEST = 10
"""Words of a statement."""


def going_by_they(text: str, nodes: Sequence[Node]) -> Iterator[str]:
    """The keys of their full names, and of the given names that nobody else has."""
    for node in nodes if _CUE.search(text) else ():
        following = nodes[node.index + 1 : node.index + 1 + _LONGEST]
        said = "".join(word.lower for word in following if word.sentence == node.sentence)
        if node.upos != "PROPN" or not (found := _STATEMENT.match(said)):
            continue
        later = (nodes[n].lemma for n in range(node.index, len(nodes)))
        if found[0].endswith("binary") and next(filter(_THIRD.__contains__, later), "") != "they":
            continue  # Some nonbinary people go by *he* or *she*.
        first = node.parent if node.relation == "flat" and node.parent else node
        if first.relation == "nmod" and not said.startswith(("(", ",", "who")):
            continue  # "A friend of Ida is nonbinary".
        name = [word.form for word in nodes[first.index : node.index + 1]]
        yield key_of("".join(name))
        others = (word for word in nodes if word.relation == "flat" and word.form not in name)
        if not any(word.parent and word.parent.form == first.form for word in others):
            yield key_of(first.form)
