"""Silver data for the detectors: sentences of raw text, which a teacher model has labelled."""

import random
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from antecede.classifiers.boosting.learner import Scores
from antecede.corpus.document import Document, Markable
from antecede.corpus.formats.plain import from_text
from antecede.features.context import Knowledge
from antecede.features.tables import MentionTable
from antecede.parsing.parser import Parser
from antecede.resolver.stages.mentions import mention_table, rows_of_nouns
from antecede.resolver.training.labels import gold_expletives

_SENTENCE = re.compile(r'(?:(?<=[.!?] )|(?<=["“]))[A-Z][^.!?\n“”"]{10,180}[.!?]')
_SENTENCES_TO_A_DOCUMENT = 100


class SoftLabels(NamedTuple):
    """Mentions, and a teacher's log odds for each."""

    table: MentionTable
    scores: Scores


@dataclass(frozen=True, slots=True)
class Silver:
    expletive: Sequence[SoftLabels] = ()
    """Of `its_of` each document."""
    newness: Sequence[SoftLabels] = ()
    """Of `nouns_of` each document."""


NO_SILVER = Silver()


def its_of(document: Document, knowledge: Knowledge) -> MentionTable:
    given = [Markable(((index, index + 1),)) for index in gold_expletives(document)]
    return mention_table(document, knowledge, given)


def nouns_of(document: Document, knowledge: Knowledge) -> MentionTable:
    table = mention_table(document, knowledge)
    return table.select(rows_of_nouns(table))


def sentences_with(
    word: str, texts: Iterable[str], parser: Parser, *, most: int, seed: int
) -> Iterator[Document]:
    """A sample of the short sentences that have the word, parsed, each as a paragraph."""
    wanted = re.compile(rf"\b(?:{word}|{word.capitalize()})\b")
    found = (sentence for text in texts for sentence in _SENTENCE.findall(text))
    sentences = list(dict.fromkeys(filter(wanted.search, found)))
    random.Random(seed).shuffle(sentences)
    del sentences[most:]
    for start in range(0, len(sentences), _SENTENCES_TO_A_DOCUMENT):
        text = "\n\n".join(sentences[start : start + _SENTENCES_TO_A_DOCUMENT])
        yield parser.parse(from_text(text, f"silver-{word}-{start}"))
