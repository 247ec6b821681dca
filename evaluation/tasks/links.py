"""Single links: how often a pronoun's is right, and how well `link_score` is calibrated."""

from collections.abc import Sequence
from itertools import pairwise

from antecede.corpus.document import Document, Markable
from antecede.corpus.errors import InputError
from antecede.evaluation.metrics.bootstrap import interval_of_ratio
from antecede.evaluation.metrics.classification import calibration
from antecede.evaluation.metrics.counts import percent
from antecede.evaluation.metrics.matching import align
from antecede.evaluation.metrics.pairing import mentions_on_words_of
from antecede.evaluation.metrics.scoring import Report
from antecede.features.resources.words import PRONOUNS

Pairs = Sequence[tuple[Document, Document]]
_THIRD_PERSON = ("he", "she", "it", "they")


def counterparts(key: Document, response: Document) -> dict[Markable, Markable]:
    """For each of the response's mentions, the key's with its head."""
    moved = mentions_on_words_of(key, response.with_heads())
    kept = [number for number, mention in enumerate(moved) if mention.spans]
    aligned = align(key.mentions, [moved[number] for number in kept], "head")
    return {response.mentions[kept[own]]: key.mentions[theirs] for own, theirs in aligned.items()}


def judged_pronouns(key: Document, response: Document) -> list[tuple[str, bool]]:
    """Each third-person pronoun with an earlier gold mention, and whether it is linked to one."""
    gold = counterparts(key, response)
    at = {(m.start, m.end): gold.get(m) for m in response.mentions}
    chosen = {own: at.get(m.antecedent) for m, own in gold.items() if m.antecedent}
    later = (mention for chain in key.entities().values() for mention in chain[1:])
    return [
        (lemma, (found := chosen.get(mention)) is not None and found.entity == mention.entity)
        for mention in later
        if (lemma := _pronoun(key, mention)) in _THIRD_PERSON
    ]


def pronouns(pairs: Pairs) -> Report:
    answers = [judged_pronouns(key, response) for key, response in pairs]
    if not (every := [answer for own in answers for answer in own]):
        raise InputError("these files have no pronoun with an antecedent. Give a corpus that has.")
    by_pronoun = {lemma: [right for own, right in every if own == lemma] for lemma in _THIRD_PERSON}
    return {
        "accuracy": percent(sum(right for _, right in every) / len(every)),
        "interval": interval_of_ratio(
            [(sum(right for _, right in own), len(own)) for own in answers]
        ),
        "pronouns": len(every),
        "by_pronoun": {
            name: percent(sum(own) / len(own)) for name, own in by_pronoun.items() if own
        },
    }


def _pronoun(key: Document, mention: Markable) -> str:
    found = PRONOUNS.get(key.words[mention.start].form.lower())
    return found.lemma if found and mention.end - mention.start == 1 else ""


def link_calibration(pairs: Pairs) -> Report:
    """For the mentions that are called `old`. Nothing, if the responses have no link scores."""
    judged = []
    for key, response in pairs:
        scored = [
            (earlier, mention)
            for chain in response.entities().values()
            for earlier, mention in pairwise(chain)
            if mention.status == "old" and mention.link_score is not None
        ]
        gold = {m: own.entity for m, own in counterparts(key, response).items()} if scored else {}
        judged += [
            (gold.get(m) is not None and gold[m] == gold.get(e), m.link_score) for e, m in scored
        ]
    return calibration(*zip(*judged, strict=True)) if judged else {}
