"""Find the lines that a mail program puts above a quoted message, and the writer whom they name."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from antecede.corpus.prose.english import is_first_name

MARKS = re.compile(r"(?m)^(?: {0,3}>(?!From ))+")
"""Those before a quoted line."""

_ADDRESS = re.compile(r"<\s*[^\s<>@]+@[^<>]+>+|[^\s<>@]+@[\w.-]+\w")
_TIME = re.compile(r"(?<![\d.])\d\d?[:.h]\d\d(?!\.?\d)(?::\d\d)?(?:\s?(?i:[ap]\.?m\b\.?)| Uhr)?")
_DATE = re.compile(r"(?<!\d)(?:(?:19|20)\d\d|\d\d?[./-]\d\d?[./-]\d\d)(?!\d)")
_WROTE = re.compile(
    r"""(?mx)^[ ]*(?:
        On[ ].{0,80}\d(?:\s?[AaPp][Mm])?,?\s
        ([^\d<]{1,80}<[^<>]{1,200}>|[^\d<\n]{1,80}|\S+@\S+)\s+wrote
      | ([^<\n]{1,80}<[^<>]{1,200}>)\s+(?:wrote|writes)
    ):[ ]*$"""
)
_LEADS_IN = re.compile(r"(?m)[:：][ ]*$")
_PROSE = re.compile(
    r"\b(?:I|(?i:the|this|that|what|here|below|you|your|my|our|with|from|said|says|sent|see))\b"
)
"""Words of the sender's own sentence, which no program's formula has."""
_CAPITALISED = r"[A-ZÀ-ÞĀ-ſΑ-ΩЀ-Я][^\s,:<(\"]*"
_NAME = re.compile(
    rf"(?<![^\s,\"]){_CAPITALISED}(?: (?:(?:van|von|de[rnl]?|d[aiu]|l[ae]) )*{_CAPITALISED})*"
    r"|[\u0590-\u1fff\u3040-\ud7af]+"  # Scripts without capitals.
)
_FROM = re.compile(
    r"""(?mx)^[ ]*(?P<rule>(?:[-_]{3}.{0,60}|Begin[ ]forwarded[ ]message:)\s{1,9})?
    \*?(?:From|Von|De|Da|Van|Från|Fra|Od|Lähettäjä|Feladó|Kimden|Dari|От|Від|Από|发件人|寄件者|差出人
    |보낸[ ]사람)\s?[:：]\*?[ ]*(?P<sender>\S.{0,300})"""
)
_HEADER = re.compile(
    r"\n(?P<gap>(?: *\n){0,3}) *\*?(?P<label>[\w-]+(?: \w+)?)\s?[:：].*(?:\n[^\n:]*[@;].*){0,50}"
)
"""With the lines that a long list of recipients runs on to."""
_ENGLISH_LABELS = ("Sent", "Date", "To", "Cc", "Reply-To", "Subject", "Importance", "Attachments")


class Attribution(NamedTuple):
    start: int
    end: int
    writer: str


def name_in(address: str) -> str:
    """Bo Lund for `"Lund, Bo" <bo@example.org>`, and the address where it has no name."""
    name, _, rest = re.sub(r"^\s*\S+@\S+ \((.+)\)\s*$|\[mailto:.*", r"\1", address).partition("<")
    name = " ".join(name.replace("\\", "").strip("\"' \t\n").split()) or rest.partition(">")[0]
    family, comma, given = name.partition(", ")
    return f"{given} {family}" if comma and is_first_name(given.split()[0]) else name


def depth_at(text: str, line_start: int) -> int:
    return marks[0].count(">") if (marks := MARKS.match(text, line_start)) else 0


def depth_after(text: str, place: int) -> int:
    """That of the next line with words."""
    following = re.compile(r"(?m)^[> \t]*[^>\s]").search(text, place)
    return depth_at(text, following.start()) if following else 0


def attributions(text: str, clean: str) -> Iterator[Attribution]:
    """In order. `clean` is the text with spaces for its marks."""
    english = [
        Attribution(*own.span(), name_in(own[1] or own[2])) for own in _WROTE.finditer(clean)
    ]
    done = 0
    for found in sorted([*english, *_headers(clean), *_by_shape(text, clean)], key=_longest_first):
        if found.start >= done:
            yield found
            done = found.end


def _longest_first(found: Attribution) -> tuple[int, int]:
    return found.start, -found.end


def _headers(clean: str) -> Iterator[Attribution]:
    """Those of Outlook's replies and of forwarded messages, but not "From: Oslo", "To: Bergen"."""
    for found in _FROM.finditer(clean):
        end, labels = found.end(), list[str]()
        is_spaced = bool((first := _HEADER.match(clean, end)) and first["gap"])
        while len(labels) < 7 and (header := _HEADER.match(clean, end)):
            is_known = header["label"] in _ENGLISH_LABELS
            is_prose = "Subject" in labels or header[0].endswith(".")
            if header["gap"] and (not is_spaced or (is_prose and not is_known)):
                break
            end, labels = header.end(), [*labels, header["label"]]
        is_full = {"Sent", "Subject"} & {*labels} or (
            labels[2:] and _TIME.search(clean, found.end(), end)
        )
        is_mail = found["rule"] or "@" in found["sender"] or (is_full and "Date" not in labels[1:])
        if labels and (is_mail or "Subject" in labels):
            yield Attribution(found.start(), end, name_in(found["sender"]))


def _by_shape(text: str, clean: str) -> Iterator[Attribution]:
    """In any language: a name with a time or an address, and then a colon and a quotation."""
    for colon in _LEADS_IN.finditer(clean):
        last = clean.rfind("\n", 0, colon.start()) + 1
        for start in (last, clean.rfind("\n", 0, max(last - 1, 0)) + 1):  # It may be wrapped.
            line = " ".join(clean[start : colon.start()].split())
            if len(line) > 250 or _PROSE.search(_ADDRESS.sub("", line)):
                break
            address, is_dated = _ADDRESS.search(line), _TIME.search(line) and _DATE.search(line)
            is_deeper = depth_after(text, colon.end()) > depth_at(text, start)
            if is_dated and (address or is_deeper) and (writer := _writer(line, address)):
                yield Attribution(start, colon.end(), writer)
                break


def _writer(line: str, address: re.Match[str] | None) -> str:
    """The name before the address, or else the one after the date, or else the one before it."""
    lead = _TIME.sub("0", line[: address.start()] if address else line)
    pieces = re.split(r"(?:\S*\d\S*)(?: [A-Z]{3,4}\b)?", lead)
    if quoted := re.search(r'"[^"]+"', lead):
        return name_in(quoted[0])
    names = _NAME.findall(pieces[-1]) or ([] if address else _NAME.findall(pieces[0])[:1])
    if len(names) == 2 and ", ".join(names) in lead:
        return name_in(", ".join(names))
    return max(names, key=len, default=name_in(address[0]).strip() if address else "")
