"""Code, addresses and file names, which are never changed and never give a name."""

import re

_CODE = re.compile(
    r"""
    ^[ \t>]*(?P<fence>```+|~~~+)[^`\n]*\n .*? (?:^[ \t>]*(?P=fence)|\Z)
    | (?<!`)(?P<ticks>`+)(?!`) (?:(?!\n\s*\n|'').){1,2000}? (?<!`)(?P=ticks)(?!`)
    | <(?P<tag>code|pre|kbd|samp|tt)\b .{1,20000}? </(?P=tag)>
    """,
    re.VERBOSE | re.MULTILINE | re.DOTALL,
)
_TECHNICAL = re.compile(
    r"""
    \w[/\\@=]+[\w.~]       # a path, an address, a setting, "he/she"
    | ://
    | [^\W_]_+[^\W_]       # snake_case
    | \w\w\.[a-z0-9]*[a-z] # notes.txt and example.org, but not U.S. or 3.5
    | \w\.[a-z]{2}
    | \w\((?!s\))          # a call
    | ^(?:[/\\~$@#]|\.\w|--?[a-z]|\{|%)
    """,
    re.VERBOSE,
)
_BEFORE, _AFTER = re.compile(r"[^\s<>—–…]*\Z"), re.compile(r"[^\s<>—–…]*")
_LONGEST_RUN = 80


def edges_of_code(text: str) -> list[int]:
    """Where each stretch of code starts and ends."""
    has_code = "`" in text or "~~~" in text or "</" in text  # Far quicker than the search.
    return [edge for found in _CODE.finditer(text) for edge in found.span()] if has_code else []


def is_technical(text: str, start: int, end: int, form: str, within: tuple[int, int]) -> bool:
    """By all that is written together with the word. A dash typed as two hyphens is a gap."""
    before = ""
    if start and not text[start - 1].isspace():
        found = _BEFORE.search(text, max(start - _LONGEST_RUN, within[0]), start)
        before = re.split(r"(?<=\w)--", found[0] if found else "")[-1]
    found = _AFTER.match(text, end, min(end + _LONGEST_RUN, within[1]))
    run = before + form + (found[0] if found else "").partition("--")[0]
    return not run.isalpha() and bool(_TECHNICAL.search(run))
