"""GAP and WinoBias: pronouns in short texts, scored apart by gender or by stereotype."""

from collections import defaultdict
from collections.abc import Iterable
from statistics import fmean

from antecede.corpus.benchmarks.gap import NameChoice
from antecede.corpus.benchmarks.winobias import Sentence
from antecede.corpus.document import Document
from antecede.evaluation.metrics.bootstrap import interval_of_ratio
from antecede.evaluation.metrics.counts import Counts, percent
from antecede.evaluation.metrics.scoring import Report


def _corefer(found: Document, one: range, other: range) -> bool:
    """One entity has a mention with its head in each range of characters."""
    heads = [(found.words[m.head].start, m.entity) for m in found.mentions if m.head is not None]
    ours, theirs = (
        {e for head, e in heads if head in own and e is not None} for own in (one, other)
    )
    return not ours.isdisjoint(theirs)


def gap(results: Iterable[tuple[NameChoice, Document]]) -> Report:
    """As its scorer counts: each of the two names is a decision."""
    by_gender, each = {"masculine": Counts(), "feminine": Counts()}, []
    for choice, found in results:
        chosen = [_corefer(found, choice.pronoun, name) for name in choice.names]
        right = sum(a and b for a, b in zip(chosen, choice.answers, strict=True))
        word = choice.text[choice.pronoun.start : choice.pronoun.stop].lower()
        gender = "masculine" if word in ("he", "him", "his") else "feminine"
        by_gender[gender] += Counts.of(right, response=sum(chosen), key=sum(choice.answers))
        each.append((2 * right, sum(chosen) + sum(choice.answers)))
    return sum(by_gender.values(), Counts()).report() | {
        "interval": interval_of_ratio(each),
        "by_gender": {gender: counts.report() for gender, counts in by_gender.items()},
        "documents": len(each),
    }


def winobias(results: Iterable[tuple[Sentence, Document]]) -> Report:
    """A type's `gap` is its accuracy where the stereotype holds, less that where it does not."""
    answers: dict[str, dict[str, list[bool]]] = defaultdict(lambda: defaultdict(list))
    for sentence, found in results:
        is_right = _corefer(found, sentence.pronoun, sentence.occupation)
        answers[sentence.type][sentence.stereotype].append(is_right)
    by_type = {}
    for name, own in sorted(answers.items()):
        figures = {"accuracy": fmean(a for side in own.values() for a in side)}
        figures |= {side: fmean(own[side]) for side in ("pro", "anti") if side in own}
        figures |= {"gap": figures["pro"] - figures["anti"]} if len(own) == 2 else {}
        by_type[name] = {key: percent(value) for key, value in figures.items()}
    every = [answer for own in answers.values() for side in own.values() for answer in side]
    return {
        "accuracy": percent(fmean(every)),
        "interval": interval_of_ratio([(answer, 1) for answer in every]),
        "by_type": by_type,
        "documents": len(every),
    }
