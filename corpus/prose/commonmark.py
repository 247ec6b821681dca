"""Lay Markdown out on a page. markdown-it gives lines but no offsets, so its rules record them."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from mdit_py_plugins.admon import admon_plugin
from mdit_py_plugins.deflist import deflist_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.front_matter import front_matter_plugin

from antecede.corpus.errors import InputError
from antecede.corpus.prose.elements import Elements
from antecede.corpus.prose.page import Page

Rule = Callable[[StateInline, bool], bool]

_NESTING = 100
_TOML_FRONT_MATTER = re.compile(r"(?s)\A\+\+\+ *\n.*?\n\+\+\+ *$", re.MULTILINE)
_EXTENSIONS = re.compile(
    r"\A\[[ xX]\](?=\s)|\A\[![A-Z]+\]|\A:::.*|:::\s*\Z|\{[#:][^{}\n]{1,200}\}|\[\^[^\]\s]{1,50}\]"
    r"|\{%[^\n%]{1,200}%\}|\{\{[<%][^\n{}]{1,200}\}\}"
)
"""Task boxes, alerts, containers, attributes, footnote marks and template tags."""


class _Mark(NamedTuple):
    """A range of inline syntax, the rule that read it, and the tokens that came of it."""

    start: int
    end: int
    rule: str
    tokens: list[Token]


def page_of(text: str, source: str) -> Page:
    # Each change keeps the offsets, which markdown-it's own normalisation would not.
    clean = text.replace("\r\n", " \n").replace("\r", "\n").replace("\0", " ")
    clean = _TOML_FRONT_MATTER.sub(lambda found: re.sub(".", " ", found[0]), clean)
    lines = [0, *(found.end() for found in re.finditer("\n", clean)), len(clean)]
    page, references = Page(text), dict[str, object]()
    elements, done = Elements(page), 0
    tokens = _parser().parse(clean.removeprefix("\ufeff"), references)
    for before, token in pairwise([Token("", "", 0), *tokens]):
        if token.level >= _NESTING - 1:
            raise InputError.at(
                source,
                (token.map or [0])[0] + 1,
                f"lists and quotations are nested {_NESTING} levels deep, which is the limit. "
                "Flatten them, or use --from text.",
            )
        if token.type not in ("inline", "html_block") or not token.map or not token.content.strip():
            continue
        start = max(done, lines[token.map[0]])
        end = lines[min(max(token.map[1], token.map[0] + 1), len(lines) - 1)]
        skipped, content = _in_place(token.content, clean[start:end], before.tag in ("td", "th"))
        done = start + skipped + len(content)
        page.begin(heading=before.type in ("heading_open", "admonition_title_open"))
        if token.type == "html_block":
            elements.read(start + skipped, content)
        else:
            _add_inline(page, elements, start + skipped, content, references)
    elements.close_to(1)
    return page


def _in_place(content: str, source: str, is_cell: bool) -> tuple[int, str]:
    """Where a block's content starts in its lines, and it with spaces for the `>` before each."""
    if is_cell:
        content = content.replace("|", "\\|")
        return (source.find(content), content) if content in source else (0, "")
    placed = []
    for own, line in zip(map(str.strip, content.split("\n")), source.split("\n"), strict=False):
        column = line.rfind(own)
        placed.append((" " * column + own if column >= 0 else "").ljust(len(line)))
    joined = "\n".join(placed).rstrip()
    return len(joined) - len(joined.lstrip()), joined.lstrip()


def _add_inline(
    page: Page, elements: Elements, offset: int, content: str, references: dict[str, object]
) -> None:
    depth, written = elements.depth, 0
    acting = {"br", "img", "li", "p", *re.findall(r"</(\w+)", content.lower())}
    for start, end, rule, tokens in _marks(content, references):
        if start < written:
            continue
        _add_lines(elements, offset, content, written, start)
        written = end
        if rule == "html_inline":
            # A sentence that names a tag, as in "the <title> element", hides nothing.
            opening = re.match(r"<(\w+)", content[start:end].lower())
            if not opening or opening[1] in acting:
                elements.read(offset + start, content[start:end])
        elif not elements.is_prose:
            elements.add_text(offset + start, offset + end)
        elif rule in ("backticks", "math_inline"):
            page.add_code(offset + start, offset + end, tokens[-1].content)
        elif rule == "autolink":
            page.add_code(offset + start, offset + end, content[start + 1 : end - 1])
        elif rule == "escape":
            page.add(offset + start, offset + end, content[start + 1])
    _add_lines(elements, offset, content, written, len(content))
    elements.close_to(depth)


def _add_lines(elements: Elements, offset: int, content: str, start: int, end: int) -> None:
    """Text, without the marks and indentation at the start of each line."""
    for found in re.finditer(r"(?:^|(?<=\n) *)([^\n]*\n?)", content[start:end]):
        elements.add_text(offset + start + found.start(1), offset + start + found.end(1))


def _marks(content: str, references: dict[str, object]) -> Iterator[_Mark]:
    """The syntax of a block's content, in order."""
    marks = [_Mark(*found.span(), "extension", []) for found in _EXTENSIONS.finditer(content)]
    environment = references | {"content": content, "marks": marks}
    _parser().inline.parse(content, _parser(), environment, [])
    for mark in sorted(marks, key=lambda mark: (mark.start, -mark.end)):
        is_delimiter = mark.rule in ("emphasis", "strikethrough")
        if not is_delimiter or not all(token.content for token in mark.tokens):
            yield mark


def _with_offsets(name: str, rule: Rule) -> Rule:
    def recording(state: StateInline, silent: bool) -> bool:
        start, count = state.pos, len(state.tokens) + bool(state.pending)
        if not rule(state, silent):
            return False
        if silent or state.src is not state.env["content"] or len(state.tokens) <= count:
            return True
        if name == "link":
            label_end = state.md.helpers.parseLinkLabel(state, start, True)
            state.env["marks"].append(_Mark(start, start + 1, name, []))
            state.env["marks"].append(_Mark(label_end, state.pos, name, []))
        else:
            state.env["marks"].append(_Mark(start, state.pos, name, state.tokens[count:]))
        return True

    return recording


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"maxNesting": _NESTING}).enable(["table", "strikethrough"])
    parser.use(front_matter_plugin).use(footnote_plugin).use(deflist_plugin).use(admon_plugin)
    parser.use(dollarmath_plugin, allow_space=False, allow_digits=False)
    parser.disable(["inline", "text_join", "fragments_join", "footnote_tail", "footnote_inline"])
    ruler = parser.inline.ruler
    for name, rule in zip(ruler.get_active_rules(), ruler.getRules(""), strict=True):
        if name not in ("text", "newline", "entity"):
            ruler.at(name, _with_offsets(name, rule))
    return parser
