"""Read the visible text of a web page."""

import re

from antecede.corpus.document import Document
from antecede.corpus.limits import check_markup
from antecede.corpus.prose.page import Html, Page

_PAGE = re.compile(
    r"(?is)\s*(?:<\?xml[^>]*>\s*)?(?:<!--(?:(?!-->).)*-->\s*)*<(?:!doctype\s+)?html\b"
)
_FRAGMENT = re.compile(r"(?is)\s*<(p|div|body|head|article|section|main|h[1-6]|[ou]l|table)[\s>]")


def recognises(start: str, suffix: str) -> bool:
    """A fragment counts only where no suffix says otherwise, since Markdown may begin with one."""
    if suffix in (".html", ".htm", ".xhtml") or _PAGE.match(start):
        return True
    fragment = None if suffix else _FRAGMENT.match(start)
    return bool(fragment and f"</{fragment[1]}>" in start and not re.search("\n(#+ |```)", start))


def from_text(text: str, identifier: str, source: str = "") -> Document:
    from antecede.corpus.prose.elements import shown

    check_markup(text, identifier, source)
    page = Page(text)
    page.add_runs(shown(text, [Html(text)]))
    return page.document(identifier, source, "html")
