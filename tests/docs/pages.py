"""The manual's pages, and the examples in their fenced blocks."""

import doctest
import re
from dataclasses import dataclass

from places import ROOT

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^( *)```(\w*)\n(.*?)^\1```\n", re.MULTILINE | re.DOTALL)

_TRANSCRIPTS = {
    "console": r"^\$ ((?:.*\\\n)*.*\n)((?:(?!\$ ).*\n)*)",
    "pycon": r"^>>> (.*\n(?:\.\.\. .*\n)*)((?:(?!>>> ).*\n)*)",
}


@dataclass(frozen=True)
class Example:
    language: str
    source: str
    shown: str | None = None
    """Its output in the page, or None if its block does not show any."""
    start: int = 0
    """Where that output begins in the page."""

    def agrees_with(self, printed):
        """In a page, `...` stands for any text."""
        shown, printed = (_tidied(text).strip() for text in (self.shown, printed))
        return doctest.OutputChecker().check_output(shown, printed, doctest.ELLIPSIS)

    def put_in(self, page, printed):
        """An output that the page cut short is cut at the same line."""
        lines, shown = _tidied(printed).strip("\n").splitlines(True), self.shown.rstrip("\n")
        if shown.endswith("\n..."):
            lines = [*lines[: shown.count("\n")], "..."]
        end = self.start + len(shown) + bool(shown)
        return page[: self.start] + "".join(lines) + "\n" * bool(lines) + page[end:]


def _tidied(text):
    return re.sub(r"[ \r]+$", "", text, flags=re.MULTILINE)


def examples_in(page):
    """A `text` block right below an `sh` block is the output of its last command."""
    for block in BLOCK.finditer(page):
        indent, language, body = block.groups()
        if language in _TRANSCRIPTS:
            assert not indent, "a block that shows output must not be indented"
            for own in re.finditer(_TRANSCRIPTS[language], body, re.MULTILINE):
                source = own[1].replace("\n... ", "\n").replace("\\\n", "")
                yield Example(language, source, own[2], block.start(3) + own.start(2))
        elif language == "sh":
            *others, last = filter(str.strip, body.replace("\\\n", "").splitlines())
            yield from (Example(language, line) for line in others)
            below = BLOCK.match(page, block.end() + 1)
            output = (below[3], below.start(3)) if below and below[2] == "text" else ()
            yield Example(language, last, *output)
        elif language == "python":
            yield Example(language, re.sub(f"(?m)^{indent}", "", body))


def commands_in_prose(page):
    """What stands in brackets is optional, and is given."""
    for code in re.findall(r"`([^`]+)`", prose_of(page)):
        if re.match(r"antecede\s|python -m antecede", code):
            yield Example("prose", " ".join(re.sub(r"[][]", "", code).split()))


def prose_of(page):
    return BLOCK.sub("", page)
