"""What every parser does, whichever library is behind it."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from antecede.corpus.document import ROOT, Document, Sentence, Word
from antecede.corpus.prose.hyphenation import Hyphenation
from antecede.parsing.passage import PLACEHOLDER, Passage
from antecede.parsing.spelling import plain_spelling

_PASSAGE = re.compile(r"\S(?:.{0,2000}\Z|.{0,2000}[.?!](?=\s)|.{0,2000}(?=\s)|.{2000})", re.DOTALL)
_LEMMA_OF_CODE = "software"
"""The lexicon then knows code for a thing, which "it" can take up."""


class Token(NamedTuple):
    """A parser's view of a word. `head` is a place in the sentence, or `ROOT`."""

    lemma: str
    upos: str
    xpos: str
    feats: str
    head: int
    relation: str
    start: int = 0
    end: int = 0


class Parser(ABC):
    """Gives a document Universal Dependencies trees, and words and sentences if it has none."""

    @abstractmethod
    def parse_texts(self, texts: Sequence[str]) -> Iterator[tuple[int, list[Token]]]:
        """Each sentence, after the number of the text that it is in."""

    @abstractmethod
    def parse_sentences(self, sentences: Sequence[list[str]]) -> Iterator[list[Token]]:
        """One token for each word given."""

    def parse(self, document: Document) -> Document:
        parsed = self._reparse(document) if document.words else self._parse_text(document)
        for word in parsed.words:
            if word.verbatim:
                word.lemma = _LEMMA_OF_CODE
        return parsed

    def parse_all(self, documents: Sequence[Document]) -> list[Document]:
        return list(map(self.parse, documents))

    def _reparse(self, document: Document) -> Document:
        """Keep the words and sentences. Enhanced dependencies go with the trees they enhanced."""
        document = document.without_empty_nodes()
        given = [document.words[sentence.start : sentence.end] for sentence in document.sentences]
        forms = [
            [PLACEHOLDER if word.verbatim else plain_spelling(word.form) for word in words]
            for words in given
        ]
        words: list[Word] = []
        for old, tokens in zip(given, self.parse_sentences(forms), strict=True):
            first = len(words)
            for word, token in zip(old, _with_one_root(tokens), strict=True):
                words.append(_word(word.form, word.start, word.end, token, first))
                words[-1].columns = {k: v for k, v in word.columns.items() if k != "deps"}
                words[-1].verbatim = word.verbatim
        return replace(document, words=words)

    def _parse_text(self, document: Document) -> Document:
        visible = document.visible
        text = (visible or document).text
        hyphenation = Hyphenation(text)
        passages = [Passage(text, paragraph, hyphenation) for paragraph in document.paragraphs]
        parsed = with_sentences(document, self.parse_texts([p.text for p in passages]))
        for sentence in parsed.sentences:
            passage = passages[sentence.paragraph]
            for word in parsed.words[sentence.start : sentence.end]:
                word.form, word.start, word.end, word.verbatim = passage.word(word.start, word.end)
                if visible:
                    word.start, word.end = visible.origin(word.start, word.end)
        return parsed


def with_sentences(document: Document, parsed: Iterable[tuple[int, list[Token]]]) -> Document:
    """Plain text with its words. Each sentence comes after the number of its paragraph."""
    words: list[Word] = []
    sentences = []
    for number, tokens in parsed:
        paragraph, first = document.paragraphs[number], len(words)
        for token in _with_one_root(tokens):
            words.append(
                _word(document.text[token.start : token.end], token.start, token.end, token, first)
            )
        sentences.append(Sentence(first, len(words), number, paragraph.heading, paragraph.speaker))
    return replace(document, words=words, sentences=sentences, paragraphs=[], visible=None)


def passages_of(texts: Sequence[str]) -> list[tuple[int, re.Match[str]]]:
    """A library's memory may be quadratic in a sentence's length, and text need not have stops."""
    return [
        (number, found) for number, text in enumerate(texts) for found in _PASSAGE.finditer(text)
    ]


def _with_one_root(tokens: list[Token]) -> list[Token]:
    roots = [place for place, token in enumerate(tokens) if token.head == ROOT]
    main = min(roots, key=lambda place: tokens[place].upos in ("PUNCT", "SYM"))
    for place in roots:
        relation = "punct" if tokens[place].upos == "PUNCT" else "parataxis"
        head, relation = (ROOT, "root") if place == main else (main, relation)
        tokens[place] = tokens[place]._replace(head=head, relation=relation)
    return tokens


def _word(form: str, start: int, end: int, token: Token, first: int) -> Word:
    head = ROOT if token.head == ROOT else first + token.head
    lemma, upos, xpos, feats = (value or "_" for value in token[:4])
    return Word(form, start, end, lemma, upos, xpos, feats, head, token.relation)
