"""What every parser does, whichever library is behind it."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from antecede.corpus.document import ROOT, Document, Paragraph, Sentence, Word
from antecede.parsing.spelling import plain_spelling, plain_text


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
        return self._reparse(document) if document.words else self._parse_text(document)

    def _reparse(self, document: Document) -> Document:
        """Keep the words and sentences. Enhanced dependencies go with the trees they enhanced."""
        document = document.without_empty_nodes()
        given = [document.words[sentence.start : sentence.end] for sentence in document.sentences]
        forms = [[plain_spelling(word.form) for word in words] for words in given]
        words: list[Word] = []
        for old, tokens in zip(given, self.parse_sentences(forms), strict=True):
            first = len(words)
            for word, token in zip(old, _with_one_root(tokens), strict=True):
                words.append(_word(word.form, word.start, word.end, token, first))
                words[-1].columns = {k: v for k, v in word.columns.items() if k != "deps"}
        return replace(document, words=words)

    def _parse_text(self, document: Document) -> Document:
        paragraphs: list[Paragraph] = document.paragraphs
        plain = [plain_text(document.text[p.start : p.end]) for p in paragraphs]
        words: list[Word] = []
        sentences = []
        for number, tokens in self.parse_texts([text for text, _ in plain]):
            paragraph, origins, first = paragraphs[number], plain[number][1], len(words)
            for token in _with_one_root(tokens):
                start, end = (paragraph.start + origins[at] for at in (token.start, token.end))
                words.append(_word(document.text[start:end], start, end, token, first))
            sentences.append(
                Sentence(first, len(words), number, paragraph.heading, paragraph.speaker)
            )
        return replace(document, words=words, sentences=sentences, paragraphs=[])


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
