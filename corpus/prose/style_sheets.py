"""What a page's own `<style>` elements hide. tinycss2 reads them, and cssselect2 matches them."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import groupby, pairwise
from typing import Any
from xml.etree import ElementTree

import cssselect2
import tinycss2
from justhtml import Element, Node

_HIDING = {"display": ("none",), "visibility": ("hidden", "collapse")}
_EVERY_SCREEN = ("", "all", "screen", "only screen")
_NO_SCREEN = ("print", "only print", "speech")
_WHOLE_PAGE = ("html", "body", "main")
"""A sheet hides these only until a script has run."""
_DEEPEST = 512
"""Browsers nest no elements deeper."""

Declaration = tuple[bool, str, str]
"""Whether it is `!important`, its property and its value."""


def styles_in(root: Node, sheets: Iterable[tuple[str, str]]) -> dict[int, dict[str, str]]:
    """The `display` and `visibility` that each element gets, by its `id()`, from media and CSS."""
    top, elements = _as_element_tree(root)
    classes = {name for own in elements for name in own.get("class", "").split()}
    rules = [rule for media, css in sheets for rule in _rules(css, media, classes, is_sure=True)]
    if not any(value in _HIDING[name] for _, own in rules for _, name, value in own):
        return {}
    matcher, styles = cssselect2.Matcher(), {}
    for selectors, declarations in rules:
        with suppress(cssselect2.SelectorError, RecursionError):  # A browser skips it too.
            for selector in cssselect2.compile_selector_list(selectors):
                if not selector.pseudo_element:
                    matcher.add_selector(selector, declarations)
    for own in cssselect2.ElementWrapper.from_html_root(top).iter_subtree():
        with suppress(RecursionError):
            found = [each for *_, declarations in matcher.match(own) for each in declarations]
            if found and own.local_name not in _WHOLE_PAGE:
                found.sort(key=lambda declaration: declaration[0])
                styles[id(elements[own.etree_element])] = {name: value for _, name, value in found}
    return styles


def _rules(
    css: str | list[Any], media: str, classes: set[str], *, is_sure: bool
) -> Iterator[tuple[str, list[Declaration]]]:
    """A rule that depends on the screen may show an element, but never hides one."""
    queries = [query.strip() for query in media.lower().split(",")]
    if all(query in _NO_SCREEN for query in queries):
        return
    is_sure &= any(query in _EVERY_SCREEN for query in queries)
    with suppress(RecursionError):
        for rule in tinycss2.parse_stylesheet(css, skip_comments=True, skip_whitespace=True):
            if rule.type == "at-rule" and rule.content:
                is_media = rule.lower_at_keyword == "media"
                condition = tinycss2.serialize(rule.prelude) if is_media else "(unknown)"
                yield from _rules(rule.content, condition, classes, is_sure=is_sure)
            elif rule.type == "qualified-rule" and _may_match(rule.prelude, classes):
                declarations = [
                    (own.important, own.lower_name, tinycss2.serialize(own.value).strip().lower())
                    for own in tinycss2.parse_blocks_contents(rule.content)
                    if own.type == "declaration" and own.lower_name in _HIDING
                ]
                if kept := [d for d in declarations if is_sure or d[2] not in _HIDING[d[1]]]:
                    yield tinycss2.serialize(rule.prelude), kept


def _may_match(prelude: list[Any], classes: set[str]) -> bool:
    """Most of a large sheet is for classes that the page lacks, and compiling is slow."""
    selectors = (
        own for is_comma, own in groupby(prelude, lambda token: token == ",") if not is_comma
    )
    return any(
        all(b.value in classes for a, b in pairwise(own) if a == "." and b.type == "ident")
        for own in selectors
    )


def _as_element_tree(root: Node) -> tuple[ElementTree.Element, dict[ElementTree.Element, Element]]:
    """The tree that cssselect2 needs, and the element that each of its own stands for."""
    around, elements = ElementTree.Element(""), {}
    waiting = [(root, around, 0)]
    while waiting:
        node, copy, depth = waiting.pop()
        for child in node.children or () if depth < _DEEPEST else ():
            if isinstance(child, Element):
                attributes = {name: value or "" for name, value in child.attrs.items()}
                elements[own := ElementTree.SubElement(copy, child.name, attributes)] = child
                waiting.append((child, own, depth + 1))
            elif child.name == "#text":
                copy.text = "text"  # For `:empty`.
    return around[0], elements
