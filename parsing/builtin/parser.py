"""The built-in parser: spaCy's tokenizer, and the networks that `training` makes."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from itertools import pairwise
from pathlib import Path

import numpy as np
import spacy

from antecede.corpus.document import ROOT
from antecede.corpus.errors import ModelError
from antecede.parsing.builtin.arcs import best_heads
from antecede.parsing.builtin.lemmas import Lemmatizer
from antecede.parsing.builtin.runtime import Graph
from antecede.parsing.builtin.vocabulary import Vocabulary
from antecede.parsing.parser import Parser, Token
from antecede.parsing.spelling import EMOJI, plain_spelling

# The tokenizer is quadratic in a run without spaces, and the networks in a sentence's length.
_RUN = re.compile(rf"{EMOJI.pattern}|(?:(?!{EMOJI.pattern})\S){{1,200}}")
_LONGEST_PASSAGE = 500
_MOST_PIECES = 500
"""In one run of the encoder, which has no more positions."""
_LONGEST_SENTENCE = 40
"""Words to a stop, on average, in text that is taken to be punctuated."""
_SENTENCE_END = (".", "?", "!")

Offsets = list[tuple[int, int]]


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
        self._tokenizer = spacy.blank("en").tokenizer
        self._tags = [tags.split("\t") for tags in self._vocabulary.tags]
        known = frozenset(self._vocabulary.pieces)
        self._lemma = lru_cache(maxsize=50_000)(partial(lemmatizer.lemma, known=known))

    def parse_sentences(self, sentences: Sequence[list[str]]) -> Iterator[list[Token]]:
        return map(self._parse, sentences)

    def parse_texts(self, texts: Sequence[str]) -> Iterator[tuple[int, list[Token]]]:
        for number, text in enumerate(texts):
            for passage in _passages(text, self._tokenize(text)):
                # An emoji says nothing about the syntax, so the networks do not see it.
                spoken = [n for n, span in enumerate(passage) if not EMOJI.match(text, span[0])]
                spoken = spoken or list(range(len(passage)))
                forms = [plain_spelling(text[slice(*passage[n])]) for n in spoken]
                starts = self._sentence_starts(forms)
                cuts = [0, *(spoken[start] for start in starts[1:]), len(passage)]
                for (start, end), cut in zip(
                    pairwise([*starts, len(forms)]), pairwise(cuts), strict=True
                ):
                    parsed = [passage[n] for n in spoken[start:end]]
                    tokens = self._parse(forms[start:end])
                    yield number, _placed(tokens, parsed, passage[slice(*cut)])

    def _sentence_starts(self, forms: list[str]) -> list[int]:
        """Where the writer uses stops, no sentence ends between two words without a mark."""
        (odds,) = self._segmenter(spellings=self._vocabulary.spelled(forms)[:, None])
        starts = (np.flatnonzero(odds[1:] > 0) + 1).tolist()
        if sum([form in _SENTENCE_END for form in forms]) * _LONGEST_SENTENCE >= len(forms):
            starts = [n for n in starts if not (forms[n - 1].isalnum() and forms[n].isalnum())]
        return [0, *starts]

    def _parse(self, forms: list[str]) -> list[Token]:
        """One sentence at a time, so that its tree does not depend on what else is in a batch."""
        pieces, firsts = self._vocabulary.in_pieces(forms)
        if len(pieces) > _MOST_PIECES:
            half = len(forms) // 2
            return self._parse(forms[:half]) + [
                token if token.head == ROOT else token._replace(head=token.head + half)
                for token in self._parse(forms[half:])
            ]
        (vectors,) = self._encoder(pieces=pieces, firsts=firsts)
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
            head, relation = (ROOT, "root") if head == place else (head, relations[label])
            tokens.append(Token(self._lemma(form, xpos), upos, xpos, feats, head, relation))
        return tokens

    def _tokenize(self, text: str) -> Offsets:
        runs = list(_RUN.finditer(text))
        spaced = " ".join("." if EMOJI.match(run[0]) else run[0] for run in runs)
        tokens = iter(self._tokenizer(spaced))
        offsets = []
        for run in runs:
            start = run.start()
            while start < run.end():
                size = len(next(tokens))
                end = run.end() if EMOJI.match(text, start) else start + size
                offsets.append((start, end))
                start = end
        return offsets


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


def _placed(tokens: list[Token], parsed: Offsets, offsets: Offsets) -> list[Token]:
    """The tokens with their offsets, and with the emoji between them put back."""
    places = {span: place for place, span in enumerate(offsets)}
    root = next(places[span] for span, t in zip(parsed, tokens, strict=True) if t.head == ROOT)
    placed = [Token("_", "SYM", "NFP", "_", root, "discourse", *span) for span in offsets]
    for token, span in zip(tokens, parsed, strict=True):
        head = ROOT if token.head == ROOT else places[parsed[token.head]]
        placed[places[span]] = Token(*token[:4], head, token.relation, *span)
    return placed
