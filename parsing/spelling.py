"""One spelling for each word, however it was typed."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

_PLAIN_PUNCTUATION = str.maketrans("‘’ʼ‚“”„«»「」‐‑―", "'" * 4 + '"' * 7 + "--—")
_INVISIBLE = re.compile("[\u00ad\u200b\u200c\u200e\u200f\u2060\ufeff]")
_UNSAFE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\ud800-\udfff]")
_LETTER_AND_MARKS = re.compile(".[\u0300-\u036f]*", re.DOTALL)
EMOJI_CHARACTERS = "\u2600-\u27bf\u2b50\u2b55\ufe0f\u200d\U0001f000-\U0001faff"
EMOJI = re.compile(f"[{EMOJI_CHARACTERS}]+")
_TREEBANK_ESCAPES = {
    "-LRB-": "(",
    "-RRB-": ")",
    "-LSB-": "[",
    "-RSB-": "]",
    "-LCB-": "{",
    "-RCB-": "}",
    "``": '"',
    "''": '"',
    "/.": ".",
    "/?": "?",
}


@lru_cache(maxsize=10_000)
def plain_spelling(form: str) -> str:
    """The word with straight quotes, composed accents, and no ligatures or treebank escapes."""
    if form.isascii():
        return _TREEBANK_ESCAPES.get(form, form)
    return unicodedata.normalize("NFKC", plain_text(form)[0]).strip() or "_"


def plain_text(text: str) -> tuple[str, Sequence[int]]:
    """The text as a tokenizer should see it, and where each character and its end came from."""
    text = _UNSAFE.sub(" ", text.translate(_PLAIN_PUNCTUATION))
    if text.isascii() or (unicodedata.is_normalized("NFC", text) and not _INVISIBLE.search(text)):
        return text, range(len(text) + 1)
    pieces, origins = [], []
    for found in _LETTER_AND_MARKS.finditer(text):
        piece = unicodedata.normalize("NFC", _INVISIBLE.sub("", found[0]))
        pieces.append(piece)
        origins += [min(found.start() + step, found.end() - 1) for step in range(len(piece))]
    return "".join(pieces), [*origins, len(text)]
