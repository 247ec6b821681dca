"""The ways in which a transcript, a script or a chat export says who speaks, and when."""

import re
from typing import NamedTuple

from antecede.corpus.prose.english import is_first_name

_CLOCK = r"\d{1,2}:\d\d(?::\d\d)?(?:[.,]\d{1,3})?(?:\s?[AaPp]\.?\s?[Mm]\b\.?)?"
_MONTH = r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6}\.?"
_DATE = (
    rf"(?:\d{{1,4}}[-/.]\d\d?[-/.]\d{{1,4}}|Today|Yesterday"
    rf"|(?:[A-Z][a-z]{{2,8}},\s)?(?:{_MONTH}\s\d\d?(?:st|nd|rd|th)?|\d\d?\s{_MONTH})(?:,?\s\d{{4}})?)"
)
_ZONE = r"(?:Z|\s(?:UTC|GMT|BST|CES?T|[ECMP][SD]T)\b)"
_TIME = rf"(?:{_DATE}(?:,?\s{{1,3}}(?:at\s)?|T))?{_CLOCK}{_ZONE}?(?:\s?(?:-->|[-–])\s?{_CLOCK})?"
BRACKETED_TIME = rf"[\[(]{_TIME}[\])]"

_PARTS = {
    "gap": r"[\s\u200e\u200f\u202a\u202c\ufeff]{0,40}",
    "time": rf"(?P<time>{BRACKETED_TIME}|{_TIME}(?![\d:]\d|\s?[AaPp]\.?[Mm]\b))",
    "name": r"(?P<name>(?:[^\W\d_][\w\u0300-\u036f.'’-]{0,30},?\s){0,3}"
    r"(?:[^\W\d_]|(?<=\s)#?\d)[\w\u0300-\u036f'’-]{0,30})",
    "handle": r"(?P<name>[^\s:\[(][^:\r\n]{0,59}?)",
    "aside": r"(?:\s?[\[(][^\])\r\n]{1,60}[\])])?",
    "bold": r"(?:\*{1,2}|_{1,2})?",
    "colon": r"\s?[:：](?:\*{1,2}|_{1,2})?(?:\s+|$|(?=[A-Z][a-z ']))",
}
_FORMS = [
    # 09:00:12 From Ann to Everyone: Hello
    ("timed", r"{time}\s+From\s+{handle}(?:\s+[Tt]o\s[^:]{{1,80}})?{colon}"),
    # [09:00] <ann> Hello
    ("nick", r"(?:{time}\s+)?<[ @+%~]?(?P<name>[^\s<>/@]{{1,30}})>\s+"),
    # 3/14/24, 9:00 AM - Ann: Hello
    ("timed", r"{time}{gap}(?:[-–—|~]{gap})?{bold}{handle}{aside}{bold}{colon}"),
    # Ann (00:05): Hello
    ("timed", r"{bold}{name}{bold},?\s{{0,9}}{time}{bold}{colon}"),
    # Ann (00:05) Hello
    ("timed", r"{bold}{name}{bold}\s(?=[\[(]){time}\s+(?=\S)"),
    # Ann  0:05, above the words
    ("headed", r"{bold}\[?{name}\]?{bold},?(?:\s[-–—·|])?\s{{1,40}}{time}{gap}$"),
    # [9:00 AM] Ann, above the words
    ("headed", r"{time}\s{{1,9}}(?:[-–—|]\s)?{name}{gap}$"),
    # DR LEE (smiling): Come in
    ("colon", r"(?:>>\s?|-\s?)?{bold}{name}{aside}{bold}{colon}"),
    # [Ann]: Hello
    ("colon", r"\[{name}\]{colon}(?![\w.]+[:/]\S|[#/<])"),
    # [Ann] Hello
    ("weak", r"\[{name}\]\s+"),
    # Ann - Hello
    ("weak", r"{bold}{name}{bold}\s[-–—]\s+"),
    # HAMLET. Who's there?
    ("weak", r"(?P<name>(?!(?:MRS?|MS|DR|ST)\.)[A-Z]{{2,20}}(?: [A-Z]{{2,20}}){{0,2}}|[QA])\.\s+"),
    # ANN (V.O.), above the words
    ("bare", r"{bold}{name}{aside}{bold}\.?{gap}$"),
]
_PATTERNS = [(form, re.compile(("{gap}" + shape).format(**_PARTS))) for form, shape in _FORMS]
_SIGN = re.compile(r"[:：<\[]|\s[-–—]\s|[A-Z]\.\s")
"""Every form but the last has one of these. Most lines of prose have none."""
LEADING_TIME = re.compile(r"{gap}{time}(?:\s[-–—|](?=\s))?(?:\s+|$)".format(**_PARTS))
DATED = re.compile(rf"\W*{_DATE}")
_PARTICLES = frozenset("al bin da de del der di du la le of the van von".split())


class Label(NamedTuple):
    """The start of a line, if it turns out to name a speaker."""

    name: str
    form: str
    """`timed`, `nick`, `headed` (timed, above the words), `colon`, `weak` or `bare`."""
    end: int
    """Where the line's words begin."""

    @property
    def key(self) -> str:
        return self.name.casefold()


def label_of(line: str) -> Label | None:
    for form, pattern in _PATTERNS if _SIGN.search(line) else _PATTERNS[-1:]:
        if (found := pattern.match(line)) and _is_name(found["name"], form, line):
            name = " ".join(found["name"].strip("_\u200e\u202a\u202c").split())
            return Label(name, form, found.end())
    return None


def _is_name(name: str, form: str, line: str) -> bool:
    """People call their contacts anything, so a label in a dated chat has more freedom."""
    words = name.split()
    if form == "nick" or (form == "timed" and (DATED.match(line) or len(words) == 1)):
        return len(words) <= 6 and sum(w.islower() and w not in _PARTICLES for w in words) <= 2
    if name.islower():
        return form != "bare" and (
            sum(map(str.isalpha, words)) == 1 or (len(words) == 2 and is_first_name(words[0]))
        )
    inner = [word for word in words[1:-1] if word not in _PARTICLES]
    return not any(map(str.islower, [words[0], *inner, words[-1]]))
