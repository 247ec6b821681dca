"""What a reader of prose hands to the parser, in a form that a test can state."""

from itertools import groupby

from antecede.corpus.formats import plain
from antecede.shipped import load_parser


def layout(text, format=plain):
    """Each paragraph's speaker, or "#" for a heading, and its words."""
    document = format.from_text(text, "a")
    letters = list((document.visible or document).text)
    for start, end in (gap for paragraph in document.paragraphs for gap in paragraph.gaps):
        letters[start:end] = " " * (end - start)
    return [
        (p.speaker or "#" * p.heading, " ".join("".join(letters[p.start : p.end]).split()))
        for p in document.paragraphs
    ]


def turns(text):
    """Each speaker's words, whatever paragraphs they are in."""
    runs = groupby(layout(text), lambda paragraph: paragraph[0].strip("#"))
    return [(speaker, " ".join(words for _, words in run)) for speaker, run in runs]


def prose(text, format):
    return [words for _, words in layout(text, format)]


def parse(text, format=plain):
    return load_parser("builtin").parse(format.from_text(text, "a"))
