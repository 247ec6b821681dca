"""The objects in a JSON file, whether one to a line, indented, or in an array."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from antecede.corpus.errors import InputError

Record = dict[str, Any]

_VALUE = re.compile(r"[^\s\ufeff]")
_UNPRINTABLE = re.compile("[\x7f-\x9f\u2028\u2029\ud800-\udfff]")


def records(text: str, source: str) -> Iterator[tuple[int, Record]]:
    """Each object, with the line on which it or its array begins."""
    decoder, position, counted, line = json.JSONDecoder(), 0, 0, 1
    while found := _VALUE.search(text, position):
        line += text.count("\n", counted, found.start())
        counted = found.start()
        try:
            value, position = decoder.raw_decode(text, found.start())
        except json.JSONDecodeError as error:
            # A line that was cut off shows as an error at the start of the next one.
            where = max(line, error.lineno - (error.colno == 1))
            cause = error.msg.removesuffix(" at").removesuffix(" starting").lower()
            raise InputError.at(
                source, where, f"the JSON is broken ({cause}). Repair it, or write it again."
            ) from None
        except (RecursionError, ValueError):
            raise InputError.at(
                source, line, "the JSON is nested too deeply or has a huge number. Simplify it."
            ) from None
        for record in value if isinstance(value, list) else [value]:
            if not isinstance(record, dict):
                raise InputError.at(
                    source, line, 'a document is a JSON object, such as {"text": "..."}.'
                )
            yield line, record


def dump(record: Record) -> str:
    """One line of JSON, with nothing in it that a terminal obeys or that splits the line."""
    line = json.dumps(record, ensure_ascii=False, check_circular=False)
    if line.isprintable():
        return line + "\n"
    return _UNPRINTABLE.sub(lambda found: f"\\u{ord(found[0]):04x}", line) + "\n"


@contextmanager
def shaped_as(description: str, source: str, line: int) -> Iterator[None]:
    """Report a record whose keys or values are not what its format says."""
    try:
        yield
    except (KeyError, IndexError, TypeError, ValueError, AttributeError) as error:
        cause = f"{error} is missing or unknown" if isinstance(error, KeyError) else str(error)
        raise InputError.at(
            source,
            line,
            f"this record is not valid {description} ({cause}). Correct it, or name another "
            "format with --from.",
        ) from None


def string(value: object) -> str:
    if not isinstance(value, str):
        raise TypeError(f"{value!r:.40} should be a string")
    return value


def index(value: object, size: int) -> int:
    if type(value) is not int or not 0 <= value < size:
        raise ValueError(f"{value!r:.40} should be a whole number from 0 to {size - 1}")
    return value
