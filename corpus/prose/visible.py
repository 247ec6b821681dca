"""The text that a reader sees, and where each part of it stands in the text as given."""

from array import array
from bisect import bisect_right
from io import StringIO


class Visible:
    """Built from left to right, out of ranges of `given` and of what others show as."""

    def __init__(self, given: str) -> None:
        self.given = given
        self._text = StringIO(newline="")
        self._places, self._starts, self._ends = array("q", [0]), array("q"), array("q")

    @property
    def text(self) -> str:
        return self._text.getvalue()

    @property
    def length(self) -> int:
        return self._places[-1]

    def add(self, start: int, end: int, shown: str | None = None) -> None:
        """A range of the given text, which shows as itself unless `shown` says otherwise."""
        if size := self._text.write(self.given[start:end] if shown is None else shown):
            self._places.append(self.length + size)
            self._starts.append(start)
            self._ends.append(end)

    def origin(self, start: int, end: int) -> tuple[int, int]:
        """The range of the given text that shows as this range."""
        return self._origin(start)[0], self._origin(max(start, end - 1))[1]

    def _origin(self, place: int) -> tuple[int, int]:
        piece = bisect_right(self._places, place, hi=len(self._starts)) - 1
        start, end, first = self._starts[piece], self._ends[piece], self._places[piece]
        if end - start != self._places[piece + 1] - first:
            return start, end
        return start + place - first, start + place - first + 1
