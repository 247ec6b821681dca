"""Lay Markdown out on a page. markdown-it gives lines but no offsets, so its rules record them."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from html import escape
from itertools import pairwise
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from mdit_py_plugins.admon import admon_plugin
from mdit_py_plugins.deflist import deflist_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.footnote import footnote_plugin

from antecede.corpus.errors import InputError
from antecede.corpus.prose.page import Html, Page, Run

Rule = Callable[[StateInline, bool], bool]

_NESTING = 100
_PARAGRAPH, _HEADING = (Html("<p>", -1), Html("</p>", -1)), (Html("<h1>", -1), Html("</h1>", -1))
_BREAK = Html("<hr>", -1)
"""Tags that stand nowhere in the text."""
_YAML = r"""
    -{3,}[ ]*\n
    (?= (?:\#.*\n)* [ ]*[\w"'$][^:\s]*(?:[ ][^:\s]+)?:\s    # A key comes first,
      | (?:\#.*\n|[ ]*\n)* [a-z][\w.-]*:\s )                # in lower case after a blank line,
    (?: (?:[ \t\#\]}].* | -(?:[ ].*)? | [\w"'$][^:\n]{0,40}:.*)? \n)*?   # and no line is prose.
    (?:-{3,}|\.{3})
"""
_TOML = r"""\+{3}[ ]*\n (?= (?:\#.*\n|[ ]*\n)* (?:\[|[ ]*[\w".-]+[ ]*=) ) (?:.*\n)*? \+{3}"""
_FRONT_MATTER = re.compile(rf"\A\ufeff?(?:{_YAML}|{_TOML})[ \t]*$", re.VERBOSE | re.MULTILINE)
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
    parts, page = list(_parts(text, source)), Page(text)
    if any(isinstance(part, Html) and part.start >= 0 for part in parts):
        from antecede.corpus.prose.elements import shown

        page.add_runs(shown(text, parts))
    else:
        page.add_runs(part for part in parts if isinstance(part, Run))
    return page


def _parts(text: str, source: str) -> Iterator[Html | Run]:
    """The prose and the HTML, with the tags that Markdown's own blocks stand for."""
    # Each change keeps the offsets, which markdown-it's own normalisation would not.
    clean = text.replace("\r\n", " \n").replace("\r", "\n").replace("\0", " ")
    clean = _FRONT_MATTER.sub(lambda found: re.sub(".", " ", found[0]), clean)
    lines = [0, *(found.end() for found in re.finditer("\n", clean)), len(clean)]
    references, done = dict[str, object](), 0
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
        if token.type == "html_block":
            yield from (_BREAK, Html(content, start + skipped))
            continue
        heading = before.type in ("heading_open", "admonition_title_open")
        opening, closing = _HEADING if heading else _PARAGRAPH
        yield opening
        for part in _inline(start + skipped, content, references):
            yield part._replace(block=done, heading=heading) if isinstance(part, Run) else part
        yield closing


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


def _inline(offset: int, content: str, references: dict[str, object]) -> Iterator[Html | Run]:
    acting, done = {"br", "img", "li", "p", *re.findall(r"</(\w+)", content.lower())}, 0
    for start, end, rule, tokens in _marks(content, references):
        if start < done:
            continue
        yield from _lines(offset + done, content[done:start])
        written, span, done = content[start:end], (offset + start, offset + end), end
        if rule == "html_inline":
            # A sentence that names a tag, as in "the <title> element", hides nothing.
            opening = re.match(r"<(\w+)", written.lower())
            if not opening or opening[1] in acting:
                yield Html(written, offset + start)
        elif rule in ("backticks", "math_inline"):
            yield Run(*span, escape(tokens[-1].content), code=offset + end)
        elif rule == "autolink":
            yield Run(*span, escape(written[1:-1]), code=offset + end)
        elif rule == "escape":
            yield Run(*span, written[:2][-1])  # At the end of a block, it is a backslash.
    yield from _lines(offset + done, content[done:])


def _lines(offset: int, text: str) -> Iterator[Run]:
    """Without the marks and indentation at the start of each line."""
    for found in re.finditer(r"(?:^|(?<=\n) *)([^\n]*\n?)", text):
        if found[1]:
            yield Run(offset + found.start(1), offset + found.end(1), found[1])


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
    parser.use(footnote_plugin).use(deflist_plugin).use(admon_plugin)
    parser.use(dollarmath_plugin, allow_space=False, allow_digits=False)
    parser.disable(["inline", "text_join", "fragments_join", "footnote_tail", "footnote_inline"])
    ruler = parser.inline.ruler
    for name, rule in zip(ruler.get_active_rules(), ruler.getRules(""), strict=True):
        if name not in ("text", "newline", "entity"):
            ruler.at(name, _with_offsets(name, rule))
    return parser
