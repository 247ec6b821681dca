"""What every parser does, whichever library is behind it."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, chain, islice, pairwise, starmap

import numpy as np

from antecede.corpus.document import Document, Sentence
from antecede.corpus.marks import cut_at_marks, with_mentions
from antecede.corpus.vocabulary import Integers
from antecede.corpus.words import ROOT, Words
from antecede.parsing.passage import PLACEHOLDER, Passage, passages_in
from antecede.parsing.repairs import repaired
from antecede.parsing.spelling import plain_spelling

LEMMA_OF_CODE = "software"
"""The lexicon then knows code for a thing, which "it" can take up."""


class Parser(ABC):
    """Gives a document Universal Dependencies trees, and words and sentences if it has none."""

    paragraphs_at_once: int | None = None
    """It bounds a long document's memory, where no tree depends on what else is in the batch."""

    @abstractmethod
    def parse_texts(self, texts: Sequence[str]) -> tuple[Words, Integers]:
        """Their words in one table, and the number of the text that each has its offsets in."""

    @abstractmethod
    def parse_sentences(self, words: Words) -> Words:
        """The tags and trees for those forms, in those sentences."""

    def parse(self, document: Document) -> Document:
        return self.parse_all([document])[0]

    def parse_all(self, documents: Sequence[Document]) -> list[Document]:
        given = self._reparse([own for own in documents if own.words])
        plain = map(self._with_mentions, self._parse_plain([d for d in documents if not d.words]))
        return [next(given if document.words else plain) for document in documents]

    def _with_mentions(self, parsed: Document) -> Document:
        """A marked text's. Where a mark ends inside a token, that is cut and parsed again."""
        if parsed.marks is None:
            return parsed
        cut = cut_at_marks(parsed)
        return with_mentions(parsed if cut is parsed else next(self._reparse([cut])))

    def _reparse(self, documents: list[Document]) -> Iterator[Document]:
        """Keep the words and sentences. Enhanced dependencies go with the trees they enhanced."""
        documents = [document.without_empty_nodes() for document in documents]
        given = Words.joined([document.words for document in documents])
        shown = given.form.changed(plain_spelling).where(~given.verbatim, PLACEHOLDER)
        parsed = self.parse_sentences(given.with_columns(form=shown))
        kept = {name: getattr(given, name) for name in ("form", "start", "end", "verbatim")}
        tables = finished(parsed.with_columns(**kept)).split([len(d.words) for d in documents])
        for document, words in zip(documents, tables, strict=True):
            extras = {name: own for name, own in document.words.extras.items() if name != "deps"}
            yield replace(document, words=words.with_columns(extras))

    def _parse_plain(self, documents: list[Document]) -> Iterator[Document]:
        passages = chain.from_iterable(map(passages_in, documents))
        batches = iter(lambda: [*islice(passages, self.paragraphs_at_once)], [])
        parts = [*map(self._parse_passages, batches)]
        counts = [count for _, own in parts for count in own]
        words, numbers = Words.joined([own for own, _ in parts]), np.arange(len(counts))
        del parts
        numbers, edges = numbers.repeat(counts), np.cumsum([0, *counts])
        firsts = [0, *accumulate(len(document.paragraphs) for document in documents)]
        starts = np.flatnonzero(np.diff(words.sentence, prepend=-1))
        of_sentences = iter(numbers[starts].tolist())
        tables = words.split(np.diff(edges[firsts]).tolist())
        for document, own, first in zip(documents, tables, firsts, strict=False):
            sizes = np.bincount(own.sentence).tolist()
            paragraphs = [number - first for number in islice(of_sentences, len(sizes))]
            yield with_words(document, _in_the_text(document, own), sizes, paragraphs)

    def _parse_passages(self, passages: list[Passage]) -> tuple[Words, list[int]]:
        """Their words, and how many each has."""
        words, numbers = self.parse_texts([passage.text for passage in passages])
        edges = numbers.searchsorted(np.arange(len(passages) + 1))
        return finished(_placed(words, passages, edges.tolist())), np.diff(edges).tolist()


def with_words(
    document: Document, words: Words, sizes: Sequence[int], paragraphs: Sequence[int]
) -> Document:
    """Plain text with its words, given each sentence's size and the number of its paragraph."""
    layout, sentences = document.paragraphs, []
    for (start, end), number in zip(pairwise([0, *accumulate(sizes)]), paragraphs, strict=True):
        own = layout[number]
        sentences.append(Sentence(start, end, number, own.heading, own.speaker, aside=own.aside))
    return replace(document, words=words, sentences=sentences, paragraphs=[], visible=None)


def finished(words: Words) -> Words:
    """With one root to a sentence, which is its first that is no mark, and a lemma for code."""
    is_root = words.head == ROOT
    roots = np.flatnonzero(is_root)
    roots = roots[np.lexsort((words.upos[roots].among(("PUNCT", "SYM")), words.sentence[roots]))]
    main = roots[np.diff(words.sentence[roots], prepend=-1) > 0]
    head = np.where(is_root, main[words.sentence], words.head)
    head[main] = ROOT
    relation = words.relation.where(~is_root, "parataxis")
    relation = relation.where(~is_root | (words.upos != "PUNCT"), "punct")
    lemma = words.lemma.where(~words.verbatim, LEMMA_OF_CODE)
    relation = relation.where(head != ROOT, "root")
    return repaired(words.with_columns(lemma=lemma, head=head, relation=relation))


def _placed(words: Words, passages: list[Passage], edges: list[int]) -> Words:
    """The words between each two edges are a passage's. They get the paragraph's spelling."""
    forms: list[str] = []
    offsets, verbatim = np.array([words.start, words.end]), np.zeros(len(words), bool)
    for passage, part in zip(passages, starmap(slice, pairwise(edges)), strict=True):
        own, offsets[:, part], verbatim[part] = passage.words(offsets[:, part])
        forms += own
    return words.with_columns(form=forms, start=offsets[0], end=offsets[1], verbatim=verbatim)


def _in_the_text(document: Document, words: Words) -> Words:
    """With offsets into the markup or the captions, in place of those into what shows of them."""
    if not (document.visible and words):
        return words
    origins = map(document.visible.origin, words.start.tolist(), words.end.tolist())
    starts, ends = zip(*origins, strict=True)
    return words.with_columns(start=starts, end=ends)
