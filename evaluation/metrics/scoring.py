"""Score a response against a key, as the official scorers do."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import replace
from statistics import fmean
from typing import Any

from antecede.corpus.document import Document, Markable
from antecede.corpus.errors import InputError
from antecede.evaluation.metrics.anaphors import Comparison
from antecede.evaluation.metrics.bootstrap import interval_of_f1
from antecede.evaluation.metrics.coreference import Chain, Entity, compare
from antecede.evaluation.metrics.counts import Counts, percent
from antecede.evaluation.metrics.matching import Match, align
from antecede.evaluation.metrics.pairing import on_words_of

_CONLL = ("muc", "bcub", "ceafe")

Report = dict[str, Any]
"""Percentages and the settings behind them, ready to be written as JSON."""


def score_documents(
    pairs: Iterable[tuple[Document, Document]],
    *,
    match: Match | None = None,
    singletons: bool = False,
    split: bool | None = None,
) -> Report:
    """Score (key, response) pairs.

    Without `match`, mentions match by head if their heads are known, and else exactly. Without
    `split`, split antecedents count where the Universal Anaphora scorer would be the official
    one: for a CoNLL-UA key, with singletons.
    """
    ready = [prepared(key, response) for key, response in pairs]
    headless = [
        key.id
        for key, response in ready
        if any(mention.head is None for mention in key.mentions + response.mentions)
    ]
    match = match or ("exact" if headless else "head")
    if match != "exact":
        ready = [_with_cores(key, response, match) for key, response in ready]
    if split is None:
        split = singletons and all(key.format == "conll-ua" for key, _ in ready)
    totals: dict[str, Counts] = defaultdict(Counts)
    types: dict[str, Counts] = defaultdict(Counts)
    by_document = []
    for key, response in ready:
        comparison = Comparison(key, response, match)
        counts = _coreference(key, response, match, singletons, split)
        by_document.append([counts[name] for name in _CONLL])
        counts["lenient"], counts["strict"] = comparison.split()
        counts["na"], counts["coref"] = comparison.descriptions()
        for name, value in counts.items():
            totals[name] += value
        for name, value in comparison.non_referring().items():
            types[name] += value
    settings = {"documents": len(ready), "match": match, "singletons": singletons}
    return (
        settings
        | {"split_counted": split}
        | _report(totals, types)
        | {"interval": interval_of_f1(by_document)}
    )


def conll_counts(key: Document, response: Document) -> list[Counts]:
    """MUC, B-cubed and CEAFe alone, by head match and without singletons."""
    sides = _with_cores(*prepared(key, response), "head")
    counts = _coreference(*sides, "head", singletons=False, split=False)
    return [counts[name] for name in _CONLL]


def split_report(lenient: Counts, strict: Counts) -> Report:
    return {
        "anaphors": int(strict.key),
        "lenient": lenient.report(),
        "strict": percent(strict.recall),
    }


def _report(totals: dict[str, Counts], types: dict[str, Counts]) -> Report:
    report: Report = {
        name: totals[name].report() for name in ("muc", "bcub", "ceafe", "ceafm", "lea")
    }
    halves = [totals["blanc_links"], totals["blanc_non_links"]]
    halves = [half for half in halves if half.key or half.response] or [Counts()]
    report["blanc"] = {
        name: percent(fmean(getattr(half, name) for half in halves))
        for name in ("precision", "recall", "f1")
    }
    report["conll"] = percent(fmean(totals[name].f1 for name in _CONLL))
    report["mentions"] = totals["mentions"].report()
    report["non_referring"] = {
        name: counts.report() | {"key": int(counts.key)} for name, counts in sorted(types.items())
    }
    report["split"] = split_report(totals["lenient"], totals["strict"])
    report["descriptions"] = {
        "na": totals["na"].report(),
        "coref": totals["coref"].report(),
        "combined": (totals["na"] + totals["coref"]).report(),
    }
    return report


def prepared(key: Document, response: Document) -> tuple[Document, Document]:
    """Both over the key's words, with heads from whichever has trees."""
    if key.format == "conllu":  # GUM links an extraposed "it" to its clause; the others do not.
        response = response.as_in_gum()
    elif key.format == "conll-ua":  # There, what does not refer is in no entity.
        mentions = [replace(m, entity=None) if m.type else m for m in response.mentions]
        response = replace(response, mentions=mentions)
    same_words = len(key.words) == len(response.words)
    key = key.with_heads().with_heads(response if same_words else None)
    return key, on_words_of(key, response.with_heads()).with_heads(key)


def _with_cores(key: Document, response: Document, match: Match) -> tuple[Document, Document]:
    """Where no tree gives heads, the last word of a minimal span stands in for one."""
    sides = []
    for side, document in (("key", key), ("response", response)):
        unknown = [m for m in document.mentions if m.head is None and m.end - m.start > 1]
        if unknown and not any(m.minimal for m in unknown) and (side == "key" or match == "head"):
            raise InputError(
                f"{document.source}: the {side} gives no heads, minimal spans or trees for "
                f"{document.id}, so it cannot be scored by {match} match. Use --match exact."
            )
        mentions = [
            replace(m, head=(m.minimal or m.spans[-1])[1] - 1) if m.head is None else m
            for m in document.mentions
        ]
        sides.append(replace(document, mentions=mentions) if match == "head" else document)
    return sides[0], sides[1]


def _coreference(
    key: Document, response: Document, match: Match, singletons: bool, split: bool
) -> dict[str, Counts]:
    wanted, found = (_scored_mentions(side, singletons, split) for side in (key, response))
    aligned = align(wanted, found, match)
    labels = [aligned.get(number, -1 - number) for number in range(len(found))]
    counts = compare(
        _entities(wanted, range(len(wanted)), key.members if split else {}),
        _entities(found, labels, response.members if split else {}),
    )
    return counts | {"mentions": Counts.of(len(aligned), response=len(found), key=len(wanted))}


def _scored_mentions(document: Document, singletons: bool, split: bool) -> list[Markable]:
    """A mention that is listed twice counts once, as in the CoNLL-2012 scorer."""
    grouped = {e for plural, members in document.members.items() for e in (plural, *members)}
    unique: dict[object, Markable] = {}
    for entity, mentions in document.entities().items():
        if singletons or len(mentions) > 1 or (split and entity in grouped):
            for mention in mentions:
                unique.setdefault((mention.spans, mention.head), mention)
    return list(unique.values())


def _entities(
    mentions: Sequence[Markable], labels: Iterable[Hashable], members: dict[str, list[str]]
) -> list[Entity]:
    """Plurals with the same members, once nested plurals are opened, are one entity."""
    chains: dict[str, set[Hashable]] = defaultdict(set)
    for mention, label in zip(mentions, labels, strict=True):
        chains[mention.entity or ""].add(label)
    entities, plurals = [], defaultdict[frozenset[Chain], set[Hashable]](set)
    for entity, chain in chains.items():
        seen, waiting = set(), list(members.get(entity, []))
        while waiting:
            if (member := waiting.pop()) not in seen:
                seen.add(member)
                waiting += members.get(member, [])
        leaves = frozenset(frozenset(chains[m]) for m in seen if m in chains and not members.get(m))
        if leaves:
            plurals[leaves] |= chain
        else:
            entities.append(Entity(frozenset(chain)))
    return entities + [Entity(frozenset(chain), leaves) for leaves, chain in plurals.items()]
