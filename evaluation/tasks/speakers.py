"""Who speaks: in whole novels, with their casts, and in LitBank's openings."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from statistics import fmean
from typing import NamedTuple

from antecede.corpus.benchmarks.novels import Novel
from antecede.corpus.document import Document, Span
from antecede.evaluation.metrics.bootstrap import interval_of_ratio
from antecede.evaluation.metrics.counts import Counts, percent
from antecede.evaluation.metrics.scoring import Report
from antecede.evaluation.tasks.links import counterparts

_ARTICLES = ("the ", "a ", "an ")
_PARTS = 10


class _Name(NamedTuple):
    character: str
    entity: str | None
    tenth: int


def in_novels(results: Iterable[tuple[Novel, Document]]) -> Report:
    """`accuracy` is for each quotation's first *I*, *me* or *my*, and `names` is B-cubed."""
    said: dict[str, list[tuple[int, bool]]] = {}
    named: dict[str, list[tuple[int, float, float]]] = {}
    for novel, found in results:
        names = list(_names(novel, found))
        said[novel.id], named[novel.id] = list(_speakers(novel, found, names)), _b_cubed(names)
    every_said, every_named = [*chain(*said.values())], [*chain(*named.values())]
    by_tenth = [
        _figures([r for r in every_said if r[0] == n], [r for r in every_named if r[0] == n])
        for n in range(_PARTS)
    ]
    return _figures(every_said, every_named) | {
        "interval": interval_of_ratio([(right, 1) for _, right in every_said] or [(0, 1)]),
        "by_novel": {name: _figures(said[name], named[name]) for name in said},
        "by_tenth": by_tenth,
        "documents": len(said),
    }


def _figures(said: Sequence[tuple[int, bool]], named: Sequence[tuple[int, float, float]]) -> Report:
    precision, recall = (fmean([row[side] for row in named] or [0]) for side in (1, 2))
    f1 = 2 * precision * recall / (precision + recall or 1)
    return {
        "accuracy": percent(fmean([right for _, right in said] or [0])),
        "quotations": len(said),
        "names": {"precision": percent(precision), "recall": percent(recall), "f1": percent(f1)},
    }


def _key(name: str) -> str:
    return " ".join(name.lower().split()).removesuffix("'s").removesuffix("’s")


def _names(novel: Novel, found: Document) -> Iterator[_Name]:
    """The mentions that are exactly an alias of one character, aliases with an article aside."""
    bearers = defaultdict(set)
    for character, aliases in novel.aliases.items():
        for alias in map(_key, aliases):
            if not alias.startswith(_ARTICLES):
                bearers[alias].add(character)
    for mention in found.mentions:
        start, end = found.offsets((mention.start, mention.end))
        if mention.entity and len(own := bearers.get(_key(found.text[start:end]), ())) == 1:
            yield _Name(min(own), mention.entity, _PARTS * start // len(found.text))


def _b_cubed(names: list[_Name]) -> list[tuple[int, float, float]]:
    both = Counter((name.character, name.entity) for name in names)
    characters, entities = Counter(n.character for n in names), Counter(n.entity for n in names)
    return [(tenth, both[c, e] / entities[e], both[c, e] / characters[c]) for c, e, tenth in names]


def _speakers(novel: Novel, found: Document, names: list[_Name]) -> Iterator[tuple[int, bool]]:
    commonest = {e: c for (c, e), _ in reversed(Counter(name[:2] for name in names).most_common())}
    entities = {m.start: m.entity for m in found.mentions if m.end - m.start == 1}
    firsts = [n for n, word in enumerate(found.words) if word.form.lower() in ("i", "me", "my")]
    starts = [found.words[n].start for n in firsts]
    for parts, speaker in novel.quotations:
        inside = (
            firsts[bisect_left(starts, part.start) : bisect_left(starts, part.stop)]
            for part in parts
        )
        if (first := next((own[0] for own in inside if own), None)) is not None:
            tenth = _PARTS * found.words[first].start // len(found.text)
            yield tenth, commonest.get(entities.get(first)) == speaker


def in_openings(results: Iterable[tuple[Document, dict[Span, str], Document]]) -> Report:
    """From each key, its speakers and a response over its words.

    A marked quotation is right if its speaker's commonest gold entity is the marked one.
    """
    each, finding = [], Counts()
    for key, speakers, found in results:
        votes = Counter((m.entity, own.entity) for m, own in counterparts(key, found).items())
        meant = {ours: theirs for (ours, theirs), _ in reversed(votes.most_common()) if ours}
        given = {own.start: own for own in found.quotations}
        pairs = [
            (given.get(key.offsets(span)[0]), key.offsets(span)[1], e)
            for span, e in speakers.items()
        ]
        each.append(
            (
                sum(q is not None and meant.get(q.speaker or "") == e for q, _, e in pairs),
                len(pairs),
            )
        )
        right = sum(q is not None and q.end == end for q, end, _ in pairs)
        finding += Counts.of(right, response=len(given), key=len(pairs))
    right, count = map(sum, zip(*each, strict=True))
    return {
        "accuracy": percent(right / max(count, 1)),
        "interval": interval_of_ratio(each),
        "quotations": count,
        "finding": finding.report(),
        "documents": len(each),
    }
