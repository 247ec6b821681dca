"""The teachers that label silver data: linear models over a frozen encoder's view of a sentence.

They are far too slow to resolve with, and do not ship. The detectors learn from their labels.
"""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import torch
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from transformers import AutoModel, AutoTokenizer

from antecede.classifiers.boosting.learner import Matrix, Scores
from antecede.corpus.document import Document
from antecede.features.context import Knowledge
from antecede.features.tables import MentionTable
from antecede.parsing.builtin.training.descent import quickly
from antecede.resolver.training.labels import Example, gold_expletives, gold_newness
from antecede.resolver.training.silver import its_of, nouns_of

_BATCH = 24
_PLAIN = str.maketrans("‘’“”\n", "''\"\" ")
_TREEBANK = 10
"""The flag for a treebank's labels. It is large, so that the penalty on weights spares it."""


class _Reader:
    """Some of an encoder's layers, side by side. It sees one sentence at a time."""

    def __init__(self, pretrained: str, *layers: int) -> None:
        self._tokenizer = AutoTokenizer.from_pretrained(pretrained)
        self._encoder = AutoModel.from_pretrained(pretrained).eval()
        self._encoder.encoder.layer = self._encoder.encoder.layer[: max(layers)]
        self._layers = [min(layer, len(self._encoder.encoder.layer)) for layer in layers]
        self._width = len(layers) * self._encoder.config.hidden_size

    def vectors(self, document: Document, table: MentionTable, *columns: str) -> Matrix:
        """For each mention, those of the words whose places are in the columns."""
        states = np.zeros((len(document.words), self._width), np.float32)
        sentences = [document.sentences[n] for n in sorted({m.sentence for m in table.mentions})]
        spans = sorted((slice(s.start, s.end) for s in sentences), key=lambda s: s.stop - s.start)
        for first in range(0, len(spans), _BATCH):
            batch = spans[first : first + _BATCH]
            for span, found in zip(batch, self._read(document, batch), strict=True):
                states[span] = found
        return np.hstack([states[table.column(name).astype(np.intp)] for name in columns])

    def _read(self, document: Document, spans: list[slice]) -> Iterator[Matrix]:
        """A word has the vector of its first piece."""
        sentences = [document.words[span] for span in spans]
        texts = [document.text[own[0].start : own[-1].end].translate(_PLAIN) for own in sentences]
        pieces = self._tokenizer(texts, padding=True, truncation=True, return_tensors="pt")
        with torch.inference_mode(), quickly():
            layers = self._encoder(**pieces, output_hidden_states=True).hidden_states
        states = torch.cat([layers[layer] for layer in self._layers], -1).float().numpy()
        for row, words in enumerate(sentences):
            offsets = (word.start - words[0].start for word in words)
            yield states[row, [pieces.char_to_token(row, offset) or 0 for offset in offsets]]


class ExpletiveTeacher:
    def __init__(self, examples: Sequence[Example], knowledge: Knowledge, pretrained: str) -> None:
        self._reader, self._knowledge = _Reader(pretrained, 4, 6), knowledge
        labels = [list(gold_expletives(example.gold).values()) for example in examples]
        vectors = np.concatenate([self._vectors(example.parsed) for example in examples])
        flags = np.repeat([not e.gold.mentions for e in examples], list(map(len, labels)))
        self._scaler = StandardScaler().fit(vectors)
        self._model = LogisticRegression(C=0.002, max_iter=300).fit(
            self._rows(vectors, flags), np.concatenate(labels)
        )

    def scores(self, document: Document) -> Scores:
        """Log odds for `its_of` the document, as a coreference corpus would label them."""
        vectors = self._vectors(document)
        return np.asarray(
            self._model.decision_function(self._rows(vectors, np.zeros(len(vectors))))
        )

    def _vectors(self, document: Document) -> Matrix:
        return self._reader.vectors(document, its_of(document, self._knowledge), "position")

    def _rows(self, vectors: Matrix, from_treebank: Any) -> Matrix:
        return np.column_stack([self._scaler.transform(vectors), _TREEBANK * from_treebank])


class NewnessTeacher:
    def __init__(self, examples: Sequence[Example], knowledge: Knowledge, pretrained: str) -> None:
        self._reader, self._knowledge = _Reader(pretrained, 4), knowledge
        vectors, labels = [], []
        for example in (example for example in examples if example.gold.mentions):
            table = nouns_of(example.parsed, knowledge)
            vectors.append(self._vectors(example.parsed, table))
            labels.append(gold_newness(table.mentions, example.gold))
        self._model = make_pipeline(StandardScaler(), LogisticRegression(C=0.0003, max_iter=100))
        self._model.fit(np.concatenate(vectors), np.concatenate(labels))

    def scores(self, document: Document) -> Scores:
        """Log odds for `nouns_of` the document."""
        vectors = self._vectors(document, nouns_of(document, self._knowledge))
        return np.asarray(self._model.decision_function(vectors))

    def _vectors(self, document: Document, table: MentionTable) -> Matrix:
        return self._reader.vectors(document, table, "position", "start")
