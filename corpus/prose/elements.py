"""Find what a browser shows of HTML, in the tree that justhtml builds by the standard.

justhtml's own offsets will not do: it joins the text on both sides of a stray tag into one node,
and keeps malformed markup as text when it is asked for them. So each run of text is given a
number in the source, and the numbers are read back from the tree.
"""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from justhtml import Element, JustHTML, Node, Text

from antecede.corpus.prose.page import Html, Run

_HEADINGS = frozenset("h1 h2 h3 h4 h5 h6".split())
_BLOCKS = _HEADINGS | frozenset(
    "address article aside blockquote button caption center dd details dialog dir div dl dt "
    "fieldset figcaption figure footer form header hgroup hr legend li listing main menu nav ol p "
    "plaintext pre search section summary table tbody td tfoot th thead tr ul xmp".split()
)
_HIDDEN = frozenset(
    "annotation datalist noembed noframes noscript rp rt script style template title".split()
)
_UNREAD = frozenset(
    "audio canvas embed iframe img input listing meter object plaintext pre progress select svg "
    "textarea video xmp".split()
)
"""These take up room on the page, but hold no prose."""
_CODE = frozenset("code kbd math samp tt var".split())
_OPENS_CODE = re.compile(rf"(?is)<(?:{'|'.join(_CODE)})\b(?!.{{0,200}}<(?:{'|'.join(_BLOCKS)})\b)")
_DECLARATION = re.compile(r"(?:^|;)\s*(display|visibility)\s*:\s*([-\w]+)")
_FOOTNOTE = re.compile(r"reference|footnote|noteref")

_ASIDES = frozenset("aside dialog figcaption footer menu nav".split())
_ROLES_OF_ASIDES = frozenset(
    "alertdialog banner complementary contentinfo dialog menu menubar navigation search".split()
)
_NAME_OF_AN_ASIDE = re.compile(
    r"(?i)(?<![a-z])(?:advert(?:isement)?|breadcrumbs?|caption|consent|cookies?|footer|menu|"
    r"nav(?:bar|igation)?|newsletter|promo|related(?![-_]work)|sidebar)(?![a-z])"
)
"""In the `class` or `id` of a `div` or a list. A `section` is named after its subject."""

_MARK = "\ud800"
"""Stands on both sides of a run's number. No character reference can spell half a surrogate."""
_SPACE = " \t\n\f\r"
_SPACES = str.maketrans(_SPACE, " " * len(_SPACE))
_RUN = re.compile(rf"(?:\A|>)[{_SPACE}]*(?=((?![{_SPACE}])(?:[^<>]+|<(?![a-zA-Z/!?]))+>?|>))")
"""What may be text. A number does no harm where it turns out to be in a script or an attribute."""
_XHTML = re.compile(r"\A\s*<\?xml|<html\s[^<>]{0,500}/1999/xhtml")
_EMPTY_ELEMENT = re.compile(r"<(?!br\b)([a-z]\w*)(\s[^<>]*)?/>")


_Sheets = dict[int, dict[str, str]]


class _Style(NamedTuple):
    """What an element inherits."""

    visible: bool = True
    heading: bool = False
    code: int = 0
    aside: int = 0


def shown(text: str, parts: Iterable[Html | Run]) -> list[Run]:
    """The runs that show, in the order of `text`, even where a browser moves one out of a table."""
    source, runs = _numbered(parts)
    if _XHTML.search(source):  # There, `<title/>` is closed.
        source = _EMPTY_ELEMENT.sub(r"<\1\2></\1>", source)
    root = JustHTML(source, sanitize=False).root
    sheets = _from_style_sheets(root) if re.search("(?i)<style", source) else {}
    # A page whose sheets hide all of it waits for a script.
    placed = [*_placed(text, root, runs, sheets)] or [*_placed(text, root, runs, {})]
    return sorted(placed, key=lambda run: run.start)


def _numbered(parts: Iterable[Html | Run]) -> tuple[str, list[Run]]:
    source, runs = list[str](), list[Run]()
    for part in parts:
        if isinstance(part, Run):
            source.append(f"{_MARK}{len(runs)}{_MARK}")
            runs.append(part)
            continue
        html, done = re.sub(r"\A\ufeff", " ", part.source).replace(_MARK, "\ufffd"), 0
        for found in _RUN.finditer(html):
            source += [html[done : found.end()], f"{_MARK}{len(runs)}{_MARK}"]
            written, done = found[1].rstrip(_SPACE).translate(_SPACES), found.end()
            runs.append(Run(part.start + done, part.start + done + len(written), written))
        source.append(html[done:])
    return "".join(source), runs


def _from_style_sheets(root: Node) -> _Sheets:
    from antecede.corpus.prose.style_sheets import styles_in

    sheets = [
        (own.attrs.get("media") or "", re.sub(rf"{_MARK}\d+{_MARK}", "", own.to_text()))
        for own in root.query("style")
        if isinstance(own, Element)
    ]
    return styles_in(root, sheets)


def _placed(text: str, root: Node, runs: list[Run], sheets: _Sheets) -> Iterator[Run]:
    block, gap, end, opened, asides = 0, "", 0, set[int](), {0: 0}
    for data, style in _flow(root, sheets):
        block += data is None
        for place, piece in enumerate((data or "").split(_MARK)):
            if place % 2 == 0:
                gap += piece[-1] if piece.endswith((" ", "\n")) else ""
            elif not style.visible:
                gap += " "
            else:
                run = runs[int(piece)]
                # A browser opens an unclosed `<code>` again in later paragraphs, which are prose.
                if style.code and _OPENS_CODE.search(text, end, run.start):
                    opened.add(style.code)
                code = style.code if style.code in opened else run.code
                run = run._replace(aside=asides.setdefault(style.aside, len(asides)))
                yield run._replace(gap=gap, block=block, heading=style.heading, code=code)
                gap, end = "", run.end


def _flow(root: Node, sheets: _Sheets) -> Iterator[tuple[str | None, _Style]]:
    """The tree's text, with a line end for `br` alone, and `None` at each edge of a block."""
    waiting: list[tuple[Node | Text | None, _Style]] = [(root, _Style())]
    while waiting:
        node, style = waiting.pop()
        if node is None:
            yield None, style
        elif isinstance(node, Text):
            yield (node.data or "").translate(_SPACES), style
        elif not isinstance(node, Element):
            waiting += [(child, style) for child in reversed(node.children or ())]
        elif (display := _display(node, sheet := sheets.get(id(node), {}))) != "none":
            edge = [] if display.startswith(("inline", "contents", "ruby")) else [(None, style)]
            inside = _style(node, style._replace(code=0) if edge else style, sheet)
            if edge and _is_aside(node):
                inside = inside._replace(aside=id(node))
            children = [] if node.name in _UNREAD else [(c, inside) for c in node.children or ()]
            waiting += [*edge, *reversed(children), *edge]
            if node.name == "br" or node.name in _UNREAD:
                yield "\n" if node.name == "br" else " ", style


def _display(element: Element, sheet: dict[str, str]) -> str:
    tag, attributes = element.name, element.attrs
    if tag in _HIDDEN or (tag == "sup" and _FOOTNOTE.search(attributes.get("class") or "")):
        return "none"
    is_hidden = "hidden" in attributes or (tag == "dialog" and "open" not in attributes)
    is_hidden |= sheet.get("display") == "none"
    usual = "none" if is_hidden else "block" if tag in _BLOCKS else "inline"
    return _declared(element).get("display", usual)


def _style(element: Element, around: _Style, sheet: dict[str, str]) -> _Style:
    visibility = (sheet | _declared(element)).get("visibility")
    return _Style(
        visibility == "visible" or (around.visible and visibility not in ("hidden", "collapse")),
        around.heading or element.name in _HEADINGS,
        around.code or (id(element) if element.name in _CODE else 0),
        around.aside,
    )


def _is_aside(element: Element) -> bool:
    """It stands beside the main text. The footer of a quotation says who is quoted."""
    tag, attributes = element.name, element.attrs
    if tag in _ASIDES:
        return not (tag == "footer" and element.parent and element.parent.name == "blockquote")
    names = f"{attributes.get('class')} {attributes.get('id')}" if tag in ("div", "ul") else ""
    roles = (attributes.get("role") or "").lower().split()
    return not _ROLES_OF_ASIDES.isdisjoint(roles) or bool(_NAME_OF_AN_ASIDE.search(names))


def _declared(element: Element) -> dict[str, str]:
    """The last value of each property, as in CSS."""
    return dict(_DECLARATION.findall((element.attrs.get("style") or "").lower()))
