"""Read a string, and say what its documents hold in plain words."""

from dataclasses import astuple

from antecede.corpus.reading import read_string


def read(text, source="tale"):
    return list(read_string(text, source))


def values(items):
    """Documents and mentions are equal only to themselves, so a test compares their fields."""
    return [astuple(item) for item in items]


def phrases(document):
    return [[document.text_of(m.spans) for m in chain] for chain in document.entities().values()]


def members(document):
    first = {e: document.text_of(chain[0].spans) for e, chain in document.entities().items()}
    return {first[plural]: [first[m] for m in found] for plural, found in document.members.items()}
