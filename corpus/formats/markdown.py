"""Read the prose of a Markdown file."""

import re

from antecede.corpus.document import Document
from antecede.corpus.limits import check_markup

_SUFFIXES = (".md", ".markdown", ".mdown", ".mkd", ".mdx", ".qmd", ".rmd")
_SIGNS = re.compile(r"(?m)\A---\r?\n\w+:|^(?:```|~~~)[\w-]*\r?$|\w\]\((?:https?://|[./#])\S+\)")


def recognises(start: str, suffix: str) -> bool:
    """Without a suffix, by front matter, a code fence or a link."""
    is_data = start.lstrip().startswith(("{", "[{", "# newdoc", "# sent_id", "#begin"))
    return suffix in _SUFFIXES or (not suffix and not is_data and bool(_SIGNS.search(start)))


def from_text(text: str, identifier: str, source: str = "") -> Document:
    from antecede.corpus.prose.commonmark import page_of

    check_markup(text, identifier, source)
    return page_of(text, source or identifier).document(identifier, source, "markdown")
