"""The names of encodings: those that users give, and those that files declare."""

import codecs
import re

import webencodings

from antecede.corpus.errors import UsageError

HEAD = 1 << 16
"""How far into a file a declaration is looked for."""

# UTF-32's little-endian mark begins with UTF-16's.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8",
}
_MARKUP = re.compile(r"(?i)\s*<(?:\?xml|!doctype|!--|html|head|meta|title)")
_PAGE_NAME = re.compile(r"(?i)\.x?html?(?:\.(?:gz|bz2|xz))?$")
_DECLARATION = re.compile(
    r"""(?isx)
    <!--.*?(?:-->|\Z) | <(script|style)\b.*?(?:</\1|\Z) | <body\b.*  # Nothing in these counts.
    | (?: <\?xml\s[^<>]*?encoding
        | <meta\s(?=[^<>]*content-type)[^<>]*?charset
        | <meta\s(?:"[^"<>]*"|'[^'<>]*'|[^"'<>])*?charset
      ) \s*=\s*["']?\s*(?P<label>[\w.:-]+)
    """
)
_NOT_CODECS = ("replacement", "x-user-defined")


def check_encoding(name: str | None) -> str | None:
    try:
        "a".encode("utf-8" if name is None else name)
    except (LookupError, ValueError):
        raise UsageError(
            f'"{name}" is not an encoding. Give one of Python\'s names, such as utf-8, cp1250, '
            "mac-roman or shift-jis."
        ) from None
    return name


def marked(head: bytes) -> str | None:
    """The encoding that a byte order mark shows."""
    return next((name for mark, name in _MARKS.items() if head.startswith(mark)), None)


def labelled(label: str) -> str | None:
    """What a label means to a browser, for which ISO-8859-1 is Windows-1252. None if unknown."""
    found = webencodings.lookup(label)
    return found.codec_info.name if found and found.name not in _NOT_CODECS else None


def is_markup(head: bytes, source: str) -> bool:
    """Prose or a record that quotes a declaration makes none."""
    return bool(_PAGE_NAME.search(source) or _MARKUP.match(head.decode("latin-1")))


def declared(head: bytes) -> str | None:
    """The encoding that HTML or XML declares."""
    names = (labelled(found["label"]) for found in _declarations(head.decode("latin-1")))
    name = next(filter(None, names), None)
    # A declaration that could be read as ASCII is not in UTF-16, whatever it says.
    return "utf-8" if name and name.startswith("utf-16") else name


def declaring_utf_8(text: str, *, is_page: bool) -> str:
    """The text with its declarations made true of its bytes in UTF-8."""
    if text.isascii() or not (is_page or _MARKUP.match(text)):
        return text
    for found in reversed(_declarations(text[:HEAD])):
        if labelled(found["label"]) != "utf-8":
            text = f"{text[: found.start('label')]}utf-8{text[found.end('label') :]}"
    return text


def _declarations(text: str) -> list[re.Match[str]]:
    return [found for found in _DECLARATION.finditer(text) if found["label"]]
