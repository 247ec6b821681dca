"""Ask the shipped lexicon about a word, where the layout alone leaves a reading open."""

import re
from functools import cache
from importlib.resources import files
from pathlib import Path

from antecede.corpus.lexicon import Entry, Lexicon

OPENERS = (
    "A After An And As At But He Her His How However I If In It Its My On Our She So That The "
    "Their Then There These They This We What When You Your"
)
"""With their capital, these seldom do anything but open a sentence."""
_SAMPLES, _SAMPLED = 8, 120
"""A long text is judged by so many stretches of so many characters."""
_ENDING = re.compile(r"(?:e?s|e?d|ing|ly|ness)$")
_FUNCTION_WORDS = frozenset(
    "the of and to is was that it for with on as by at from are were be been this have has had "
    "not but they he she we you his her their its which who will would can there what".split()
)
_LIFELESS = frozenset(("body", "event", "phenomenon", "process", "time"))
_ABSTRACT = re.compile(r"(?:[ts]ion|ism|ment|ness|ing)$")


def any_of(words: str) -> str:
    """A pattern for one of them."""
    return f"(?:{'|'.join(words.split())})"


@cache
def _lexicon() -> Lexicon:
    return Lexicon(Path(str(files("antecede") / "models/resolver/lexicon.tsv.gz")))


def _entry(word: str) -> Entry:
    return _lexicon().entry(word.lower())


def is_common(word: str) -> bool:
    return bool(_entry(word).word_classes)


def is_word(word: str) -> bool:
    """A common word or a noun, perhaps with an ending."""
    stem = _ENDING.sub("", word.lower())
    forms = {word, stem, stem + "e"} if len(stem) > 3 and stem != word.lower() else {word}
    return any(is_common(form) or _entry(form).noun_class for form in forms)


def is_first_name(word: str) -> bool:
    return sum(_entry(f"{word} !").genders[:2]) > 0.6


def is_person(noun: str) -> bool:
    entry = _entry(noun)
    return entry.noun_class == "person" or sum(entry.genders[:2]) > 0.6


def is_thing(noun: str) -> bool:
    """Nobody is called that, and it is no animal, ship or country either, which may be a *she*."""
    kind = _entry(noun).noun_class
    is_abstract = kind in ("act", "cognition", "communication") and bool(_ABSTRACT.search(noun))
    return (kind in _LIFELESS or is_abstract) and not is_person(noun)


def is_foreign(text: str) -> bool:
    """Mostly in another script, or with few of English's small words and many unknown ones."""
    if len(text) > 2 * _SAMPLES * _SAMPLED:
        starts = range(0, len(text), len(text) // _SAMPLES)
        text = " ".join(text[start : start + _SAMPLED] for start in starts)
    words = re.findall(r"[^\W\d_]+", text)
    letters = "".join(words)
    if not letters.isascii() and len(re.findall("[^\0-\u036f]", letters)) > max(
        len(letters) / 2, 3
    ):
        return True
    if len(words) < 12 or sum(word.lower() in _FUNCTION_WORDS for word in words) >= len(words) / 20:
        return False
    # Names say nothing about the language, and short words are shared by many.
    content = [word for word in words if len(word) > 3 and (word.islower() or text.isupper())]
    return sum(map(is_word, content)) < len(content) * 2 / 3
