"""Several algorithms' answers for one text, side by side."""

from collections.abc import Mapping
from typing import NamedTuple

from antecede.api.parts import Mention
from antecede.api.result import Result
from antecede.choices import RULES
from antecede.corpus.errors import check_choice
from antecede.corpus.formats.view import printable

LEARNED = "learned"
ALGORITHMS = (LEARNED, *RULES)
_WIDTH = 22


class Row(NamedTuple):
    """A mention that some algorithm links, and what each takes it to be."""

    mention: Mention
    answers: dict[str, str]
    differ: bool


def algorithms_in(given: list[str] | None) -> list[str]:
    """Each item may name several, with commas between them."""
    names = [name.strip().lower() for own in given or [LEARNED] for name in own.split(",")]
    for name in names:
        check_choice(name, ALGORITHMS, "set of rules")
    return list(dict.fromkeys(names))


def side_by_side(results: Mapping[str, Result]) -> list[Row]:
    """An answer is the first mention of the entity that the algorithm chose."""
    found = {name: {(m.start, m.end): m for m in own.mentions} for name, own in results.items()}
    rows = []
    for place, mention in sorted({k: m for own in found.values() for k, m in own.items()}.items()):
        answers = {name: _answer(results[name], own.get(place)) for name, own in found.items()}
        if any(answer not in ("new", "") for answer, _ in answers.values()):
            distinct = {
                (answer or "new", None) if at is None else at for answer, at in answers.values()
            }
            rows.append(
                Row(
                    mention,
                    {name: text or "new" for name, (text, _) in answers.items()},
                    len(distinct) > 1,
                )
            )
    return rows


def _answer(result: Result, mention: Mention | None) -> tuple[str, int | None]:
    """In words, and where the head of the phrase that it leads to is."""
    if mention is None or mention.entity is None or mention.status == "split":
        return (
            ""
            if mention is None
            else mention.type or (mention.entity and mention.entity.name) or "new"
        ), None
    if mention.antecedent is None:
        return "new", None
    first = mention.entity.mentions[0]
    return " ".join(first.text.split()), first.head


def as_table(rows: list[Row], names: list[str]) -> str:
    """A star marks the rows where they disagree."""

    def line(mark: str, cells: list[str]) -> str:
        cut = (cell if len(cell) < _WIDTH else f"{cell[: _WIDTH - 4]}..." for cell in cells)
        return f"{mark:2}{''.join(cell.ljust(_WIDTH) for cell in cut)}".rstrip()

    lines = [line("", ["mention", *names])]
    for mention, answers, differ in rows:
        place = f"{' '.join(mention.text.split())[:14]} at {mention.start}"
        lines.append(line("*" * differ, [place, *answers.values()]))
    return printable("\n".join([*lines, "* they disagree"]))
