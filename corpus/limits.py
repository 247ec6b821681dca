"""How large an input may be: what 4 GB of memory can do. A file of many documents has no limit."""

import re

from antecede.corpus.errors import InputError

DOCUMENT_CHARACTERS = 4_000_000
"""Somewhat more than *War and Peace*."""

DOCUMENT_WORDS = 1_000_000
"""With punctuation, in a document to be resolved. Only very short words reach this first."""

RECORD_CHARACTERS = 150_000_000
"""A JSON record or a line, which may hold a whole document with its annotation."""

XML_CHARACTERS = 25_000_000
"""An XML file, which is held whole as a tree."""

SENTENCE_WORDS = 10_000
"""In a file that gives its own sentences. Plain text is cut into shorter ones."""

NESTING = 200
"""Mentions inside mentions, brackets inside brackets, and elements inside elements."""


def check_words(text: str, source: str) -> None:
    """Counted roughly, so that the parser need not run first."""
    if len(text) > DOCUMENT_WORDS and len(re.findall(r"\w+|[^\w\s]+", text)) > DOCUMENT_WORDS:
        raise InputError(
            f"{source}: this document has more than {DOCUMENT_WORDS:,} words and punctuation "
            "marks, which is the limit. Split it into several documents."
        )
