"""The built-in parser: the spaCy pipeline that `training` makes."""

import re
from collections.abc import Iterable, Iterator, Sequence, Sized
from itertools import pairwise
from pathlib import Path
from typing import Any, TypeVar

import spacy
from spacy.tokens import Doc, Span
from thinc.api import use_ops
from threadpoolctl import ThreadpoolController

from antecede.corpus.document import ROOT
from antecede.corpus.errors import ModelError
from antecede.parsing.parser import Parser, Token
from antecede.parsing.spelling import EMOJI, plain_spelling

# The tokenizer is quadratic in a run without spaces, and the parser's memory grows with a passage.
_RUN = re.compile(rf"{EMOJI.pattern}|(?:(?!{EMOJI.pattern})\S){{1,200}}")
_LONGEST_PASSAGE = 500
_LONGEST_SENTENCE = 40
"""Words to a stop, on average, in text that is taken to be punctuated."""
_BATCH_WORDS = 2_000
_SENTENCE_END = (".", "?", "!")
_IN_NO_DOUBT = ("compound", "flat", "nmod:desc", "amod", "obj", "iobj")

Offsets = list[tuple[int, int]]
Passage = TypeVar("Passage", bound=Sized)


class BuiltinParser(Parser):
    def __init__(self, folder: Path) -> None:
        try:
            # NumPy's matrix products parse a third faster than those that spaCy would choose.
            with use_ops("numpy", use_blis=False):
                self._nlp = spacy.load(folder)
        except Exception as error:  # spaCy passes on whatever its many file readers raise.
            raise ModelError(
                f"{folder}: the built-in parser is missing or damaged ({type(error).__name__}). "
                "Install Antecede again."
            ) from error
        self._threads = ThreadpoolController()

    def parse_sentences(self, sentences: Sequence[list[str]]) -> Iterator[list[Token]]:
        docs = (
            Doc(self._nlp.vocab, forms, sent_starts=[place == 0 for place in range(len(forms))])
            for forms in sentences
        )
        return (_tokens(doc[:]) for doc in self._pipe(docs))

    def parse_texts(self, texts: Sequence[str]) -> Iterator[tuple[int, list[Token]]]:
        passages = [
            (number, passage)
            for number, text in enumerate(texts)
            for passage in _passages(text, self._tokenize(text))
        ]
        # An emoji says nothing about the syntax, so the parser does not see it.
        spoken = [
            [span for span in passage if not EMOJI.match(texts[number], span[0])] or passage
            for number, passage in passages
        ]
        docs = (
            self._doc(texts[number], spans)
            for (number, _), spans in zip(passages, spoken, strict=True)
        )
        for (number, passage), spans, doc in zip(passages, spoken, self._pipe(docs), strict=True):
            places = {span: place for place, span in enumerate(passage)}
            sentences = list(doc.sents)
            cuts = [0, *(places[spans[sentence.start]] for sentence in sentences[1:]), len(passage)]
            for sentence, start, end in zip(sentences, cuts, cuts[1:], strict=False):
                parsed = spans[sentence.start : sentence.end]
                yield number, _placed(_tokens(sentence), parsed, passage[start:end])

    def _doc(self, text: str, spans: Offsets) -> Doc:
        """Where the writer uses stops, no sentence ends between two words without a mark."""
        forms = [plain_spelling(text[slice(*span)]) for span in spans]
        starts: list[Any] = [None] * len(forms)
        if sum(form in _SENTENCE_END for form in forms) * _LONGEST_SENTENCE >= len(forms):
            for place in range(1, len(forms)):
                starts[place] = (
                    False if forms[place - 1].isalnum() and forms[place].isalnum() else None
                )
        return Doc(self._nlp.vocab, forms, sent_starts=starts)

    def _tokenize(self, text: str) -> Offsets:
        runs = list(_RUN.finditer(text))
        spaced = " ".join("." if EMOJI.match(run[0]) else run[0] for run in runs)
        tokens = iter(self._nlp.tokenizer(spaced))
        offsets = []
        for run in runs:
            start = run.start()
            while start < run.end():
                size = len(next(tokens))
                end = run.end() if EMOJI.match(text, start) else start + size
                offsets.append((start, end))
                start = end
        return offsets

    def _pipe(self, docs: Iterable[Doc]) -> Iterator[Doc]:
        for batch in batches(docs, _BATCH_WORDS):
            with self._threads.limit(limits=1):  # The matrices are too small to share out.
                parsed = list(self._nlp.pipe(batch, batch_size=len(batch)))
            yield from parsed


def batches(passages: Iterable[Passage], words: int) -> Iterator[list[Passage]]:
    """Groups that have just reached that many words."""
    batch: list[Passage] = []
    size = 0
    for passage in passages:
        batch.append(passage)
        size += len(passage)
        if size >= words:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _passages(text: str, offsets: Offsets) -> Iterator[Offsets]:
    """Cut a long paragraph at a sentence's likely end, or anywhere if it has none."""
    start = 0
    while start < len(offsets):
        end = start + _LONGEST_PASSAGE
        if end < len(offsets):
            likely = (
                place
                for place in range(end, start, -1)
                if text[slice(*offsets[place - 1])] in _SENTENCE_END
                and text[offsets[place][0]].isupper()
            )
            end = next(likely, end)
        yield offsets[start:end]
        start = end


def _tokens(sentence: Span) -> list[Token]:
    tokens = [
        Token(
            token.lemma_,
            token.pos_ or "X",
            token.tag_,
            str(token.morph),
            ROOT if token.head.i == token.i else token.head.i - sentence.start,
            token.dep_ or "dep",
        )
        for token in sentence
    ]
    return _with_whole_names(tokens)


def _with_whole_names(tokens: list[Token]) -> list[Token]:
    """Two proper nouns side by side, parsed as unlike sisters, are more often than not one name."""
    heads = {token.head for token in tokens}
    for place, (first, second) in enumerate(pairwise(tokens)):
        are_sisters = first.upos == second.upos == "PROPN" and first.head == second.head != ROOT
        if (
            are_sisters
            and place not in heads
            and first.relation not in (second.relation, *_IN_NO_DOUBT)
        ):
            tokens[place] = first._replace(head=place + 1, relation="compound")
    return tokens


def _placed(tokens: list[Token], parsed: Offsets, offsets: Offsets) -> list[Token]:
    """The tokens with their offsets, and with the emoji between them put back."""
    places = {span: place for place, span in enumerate(offsets)}
    root = next(places[span] for span, t in zip(parsed, tokens, strict=True) if t.head == ROOT)
    placed = [Token("_", "SYM", "NFP", "_", root, "discourse", *span) for span in offsets]
    for token, span in zip(tokens, parsed, strict=True):
        head = ROOT if token.head == ROOT else places[parsed[token.head]]
        placed[places[span]] = Token(*token[:4], head, token.relation, *span)
    return placed
