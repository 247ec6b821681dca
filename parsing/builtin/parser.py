"""The built-in parser: spaCy's tokenizer, and the networks that `training` makes."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import islice, pairwise, tee
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from antecede.corpus.document import ROOT, Document
from antecede.corpus.errors import ModelError
from antecede.parsing.builtin.arcs import best_heads
from antecede.parsing.builtin.lemmas import Lemmatizer
from antecede.parsing.builtin.runtime import Graph, encoded
from antecede.parsing.builtin.tokens import SENTENCE_END, Offsets, Tokenizer, passages
from antecede.parsing.builtin.vocabulary import MOST_PIECES, Pieces, Vocabulary
from antecede.parsing.parser import Parser, Token
from antecede.parsing.spelling import EMOJI, plain_spelling

_LONGEST_SENTENCE = 40
"""Words to a stop, on average, in text that is taken to be punctuated."""
_AT_ONCE = 200
"""Sentences that are encoded before they are analysed. It bounds a long document's memory."""


class BuiltinParser(Parser):
    def __init__(self, folder: Path) -> None:
        try:
            self._vocabulary = Vocabulary.load(folder / "vocabulary.json")
            lemmatizer = Lemmatizer.load(folder / "lemmas.json")
            self._segmenter, self._encoder, self._analyser, self._labeller = (
                Graph(folder / f"{name}.onnx")
                for name in ("segmenter", "encoder", "analyser", "labeller")
            )
        except Exception as error:  # ONNX Runtime's errors have no nearer base class.
            raise ModelError(
                f"{folder}: the built-in parser is missing or damaged ({type(error).__name__}). "
                "Install Antecede again."
            ) from error
        self._tokenizer = Tokenizer()
        self._tags = [tags.split("\t") for tags in self._vocabulary.tags]
        known = frozenset(self._vocabulary.pieces)
        self._lemma = lru_cache(maxsize=50_000)(partial(lemmatizer.lemma, known=known))

    def parse_all(self, documents: Sequence[Document]) -> list[Document]:
        """A sentence's tree does not depend on what else is in a batch, so they can share them."""
        return self._parse_together(documents)

    def parse_sentences(self, sentences: Iterable[list[str]]) -> Iterator[list[Token]]:
        waiting = iter(sentences)
        while some := list(islice(waiting, _AT_ONCE)):
            parts = [list(self._parts(forms)) for forms in some]
            vectors = iter(encoded(self._encoder, [pieces for own in parts for _, pieces in own]))
            for own in parts:
                tokens: list[Token] = []
                for forms, _ in own:
                    tokens += self._analysed(forms, next(vectors), len(tokens))
                yield tokens

    def parse_texts(self, texts: Sequence[str]) -> Iterator[tuple[int, list[Token]]]:
        found, again = tee(
            (n, *own) for n, text in enumerate(texts) for own in self._sentences(text)
        )
        parsed = self.parse_sentences(forms for _, forms, _, _ in again)
        for (number, _, spoken, offsets), tokens in zip(found, parsed, strict=True):
            yield number, _placed(tokens, spoken, offsets)

    def _sentences(self, text: str) -> Iterator[tuple[list[str], Offsets, Offsets]]:
        """Each one's words, their offsets, and those with its emoji, which are not parsed."""
        has_emoji = EMOJI.search(text)
        for passage in passages(text, self._tokenizer.offsets(text)):
            spoken: Sequence[int] = range(len(passage))
            if has_emoji:
                spoken = [n for n in spoken if not EMOJI.match(text, passage[n][0])] or spoken
            spans = [passage[n] for n in spoken]
            forms = [plain_spelling(text[start:end]) for start, end in spans]
            starts = self._sentence_starts(forms)
            cuts = pairwise([0, *(spoken[start] for start in starts[1:]), len(passage)])
            for (start, end), cut in zip(pairwise([*starts, len(forms)]), cuts, strict=True):
                yield forms[start:end], spans[start:end], passage[slice(*cut)]

    def _sentence_starts(self, forms: list[str]) -> list[int]:
        """Where the writer uses stops, no sentence ends between two words without a mark."""
        (odds,) = self._segmenter(spellings=self._vocabulary.spelled(forms)[:, None])
        starts = (np.flatnonzero(odds[1:] > 0) + 1).tolist()
        if sum([form in SENTENCE_END for form in forms]) * _LONGEST_SENTENCE >= len(forms):
            starts = [n for n in starts if not (forms[n - 1].isalnum() and forms[n].isalnum())]
        return [0, *starts]

    def _parts(self, forms: list[str]) -> Iterator[tuple[list[str], Pieces]]:
        """The sentence, or if it is too long for the encoder, its halves."""
        if len((pieces := self._vocabulary.in_pieces(forms)).numbers) <= MOST_PIECES:
            yield forms, pieces
        else:
            yield from self._parts(forms[: len(forms) // 2])
            yield from self._parts(forms[len(forms) // 2 :])

    def _analysed(self, forms: list[str], vectors: NDArray[np.float32], first: int) -> list[Token]:
        tags, arcs, dependents, governors = self._analyser(
            vectors=vectors[:, None], spellings=self._vocabulary.spelled(forms)[:, None]
        )
        heads = best_heads(arcs[0])
        (labels,) = self._labeller(dependents=dependents[0], heads=governors[0, heads])
        relations = self._vocabulary.relations
        labels[:, relations.index("root")] = -np.inf
        chosen = (scores.argmax(axis=1).tolist() for scores in (tags[0], labels))
        tokens = []
        for place, (form, head, tag, label) in enumerate(zip(forms, heads, *chosen, strict=True)):
            upos, xpos, feats = self._tags[tag]
            head, relation = (ROOT, "root") if head == place else (first + head, relations[label])
            tokens.append(Token(self._lemma(form, xpos), upos, xpos, feats, head, relation))
        return tokens


def _placed(tokens: list[Token], parsed: Offsets, offsets: Offsets) -> list[Token]:
    """The tokens with their offsets, and with the emoji between them put back."""
    if len(parsed) == len(offsets):
        return [Token(*token[:6], *span) for token, span in zip(tokens, offsets, strict=True)]
    places = {span: place for place, span in enumerate(offsets)}
    root = next(places[span] for span, t in zip(parsed, tokens, strict=True) if t.head == ROOT)
    placed = [Token("_", "SYM", "NFP", "_", root, "discourse", *span) for span in offsets]
    for token, span in zip(tokens, parsed, strict=True):
        head = ROOT if token.head == ROOT else places[parsed[token.head]]
        placed[places[span]] = Token(*token[:4], head, token.relation, *span)
    return placed
