"""Find the words that are broken at a line's end."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cached_property

from antecede.corpus.document import SUSPENDING
from antecede.corpus.prose.english import is_common, is_word

_BREAK = re.compile(r"[-\u2010\u00ad](?<=\w.)[ \t]*(?:\r\n?|\n)\f?[ \t]*(?=(\w+))")
_WORD = re.compile(r"\w+(?:[-\u2010]\w+)*")
_LAST_WORD = re.compile(r"(?<!\w)\w+$")
_SHORT_PARTS = frozenset("by co e ex go in no of on or so t to u up x".split())
_SUFFIXES = frozenset("able age ally ant ate ent ers ess est ful ing ion ise ism ist less".split())


class Hyphenation:
    """A document's own spelling elsewhere comes first, and then the lexicon's."""

    def __init__(self, text: str) -> None:
        self._text = text

    @cached_property
    def _spellings(self) -> Counter[str]:
        return Counter(word.lower().replace("\u2010", "-") for word in _WORD.findall(self._text))

    def breaks(self, start: int, end: int) -> Iterator[tuple[int, int]]:
        """What to leave out: the line end of "well-/known", and the hyphen too of "commit-/tee"."""
        for found in _BREAK.finditer(self._text, start, end):
            hyphen, right = found.start(), found[1]
            before = _LAST_WORD.search(self._text, max(start, hyphen - 50), hyphen)
            if before is None:
                continue
            in_compound = self._text.endswith("-", 0, before.start())
            if found[0][0] == "\u00ad" or self._is_one_word(before[0], right, in_compound):
                yield found.span()
            elif right not in SUSPENDING:
                yield hyphen + 1, found.end()

    def _is_one_word(self, left: str, right: str, in_compound: bool) -> bool:
        if not (left + right).isalpha() or (right[0].isupper() and not (left + right).isupper()):
            return False
        left, right = left.lower(), right.lower()
        joined, hyphenated = self._spellings[left + right], self._spellings[f"{left}-{right}"]
        if joined or hyphenated:
            return joined > hyphenated
        if in_compound and is_common(left) and is_common(right):
            return False
        if is_word(left + right) or right in _SUFFIXES:
            return True
        return not (_stands_alone(left) and _stands_alone(right))


def _stands_alone(part: str) -> bool:
    """The lexicon has most pairs of letters, as abbreviations."""
    return part in _SHORT_PARTS or (len(part) > 2 and is_word(part))
