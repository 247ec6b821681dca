"""Mentions as opening and closing brackets on words, as the column formats write them."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from antecede.corpus import limits
from antecede.corpus.document import Span
from antecede.corpus.errors import InputError

T = TypeVar("T")


class OpenBrackets(Generic[T]):
    """The brackets that a reader has seen open and not yet close."""

    def __init__(self, source: str) -> None:
        self._source = source
        self._open: list[tuple[str, T, int]] = []

    def open(self, label: str, value: T, line: int) -> None:
        if len(self._open) >= limits.NESTING:
            raise InputError.at(
                self._source,
                line,
                f"more than {limits.NESTING} mentions are open here, which is the limit. Check "
                f"that entity {self._open[0][0]} from line {self._open[0][2]} is closed.",
            )
        self._open.append((label, value, line))

    def close(self, label: str | None, line: int) -> T:
        """Close the latest bracket with the label, or the latest of all."""
        for position in range(len(self._open) - 1, -1, -1):
            if label is None or self._open[position][0] == label:
                return self._open.pop(position)[1]
        if label is None:
            message = 'a mention is closed here but was never opened. Open it, or remove the ")".'
        else:
            message = (
                f"entity {label} is closed here but was never opened. "
                f'Add "({label}" to its first word, or remove "{label})".'
            )
        raise InputError.at(self._source, line, message)

    def finish(self) -> None:
        if self._open:
            label, _, line = self._open[0]
            raise InputError.at(
                self._source,
                line,
                f"a mention of {label} is opened here but never closed. Add a closing bracket "
                "to its last word. If there is none, the file may have been cut off.",
            )


@dataclass(slots=True)
class Brackets(Generic[T]):
    """What one word opens (outermost first), is alone in, and closes (innermost first)."""

    opening: list[T] = field(default_factory=list)
    single: list[T] = field(default_factory=list)
    closing: list[T] = field(default_factory=list)

    def spelled(self, label: Callable[[T], str], opening: Callable[[T], str]) -> list[str]:
        """A mention that ends here is closed before a longer one is opened."""
        opened = [f"({opening(value)}" for value in self.opening]
        single = [f"({opening(value)})" for value in self.single]
        closed = [f"{label(value)})" for value in self.closing]
        return closed + opened + single if opened else single + closed


def brackets_by_word(spans: Iterable[tuple[Span, T]]) -> dict[int, Brackets[T]]:
    words: dict[int, Brackets[T]] = defaultdict(Brackets)
    for (start, end), value in sorted(spans, key=lambda item: (item[0][0], -item[0][1])):
        if end - start == 1:
            words[start].single.append(value)
        else:
            words[start].opening.append(value)
            words[end - 1].closing.insert(0, value)
    return dict(words)


def joined(spans: Iterable[Span]) -> tuple[Span, ...]:
    """The same words in as few ranges as possible."""
    result: list[Span] = []
    for start, end in sorted(spans):
        if result and start <= result[-1][1]:
            result[-1] = (result[-1][0], max(end, result[-1][1]))
        else:
            result.append((start, end))
    return tuple(result)
