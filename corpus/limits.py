"""How large an input may be: what 4 GB of memory can do. A file of many documents has no limit."""

DOCUMENT_CHARACTERS = 4_000_000
"""Somewhat more than *War and Peace*."""

RECORD_CHARACTERS = 150_000_000
"""A JSON record or a line, which may hold a whole document with its annotation."""

XML_CHARACTERS = 50_000_000
"""An XML file, which is held whole as a tree."""

SENTENCE_WORDS = 10_000
"""In a file that gives its own sentences. Plain text is cut into shorter ones."""

NESTING = 200
"""Mentions inside mentions, brackets inside brackets, and elements inside elements."""
