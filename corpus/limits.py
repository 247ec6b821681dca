"""How large an input may be. Anything larger is refused before real work is done on it."""

FILE_BYTES = 500_000_000
"""After decompression."""

DOCUMENT_CHARACTERS = 20_000_000
"""About six times *War and Peace*."""

SENTENCE_WORDS = 10_000
"""In a file that gives its own sentences. Plain text is cut into shorter ones."""

NESTING = 200
"""Mentions inside mentions, brackets inside brackets, and elements inside elements."""
