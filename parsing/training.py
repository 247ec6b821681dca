"""The recipe for the built-in parser: a spaCy pipeline trained on Universal Dependencies."""

import random
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import spacy
from numpy.typing import NDArray
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.vectors import Vectors
from thinc.api import Adam, NumpyOps, fix_random_seed, set_current_ops
from tqdm import tqdm

from antecede.corpus.document import ROOT, Document, Sentence
from antecede.parsing.builtin import batches
from antecede.parsing.spelling import plain_spelling

SPACY_VERSIONS = ">=3.7.5,<4"

_WIDTH = 96
_ENCODER = {
    "@architectures": "spacy.Tok2Vec.v2",
    "embed": {
        "@architectures": "spacy.MultiHashEmbed.v2",
        "width": _WIDTH,
        "attrs": ["NORM", "PREFIX", "SUFFIX", "SHAPE"],
        "rows": [5000, 500, 2500, 1000],
        "include_static_vectors": True,
    },
    "encode": {
        "@architectures": "spacy.MaxoutWindowEncoder.v2",
        "width": _WIDTH,
        "depth": 4,
        "window_size": 1,
        "maxout_pieces": 3,
    },
}
_LISTENER = {"@architectures": "spacy.Tok2VecListener.v1", "width": _WIDTH, "upstream": "*"}
_TAGGER = {"@architectures": "spacy.Tagger.v2", "tok2vec": _LISTENER}
_PARSER = {
    "@architectures": "spacy.TransitionBasedParser.v2",
    "state_type": "parser",
    "extra_state_tokens": False,
    "hidden_width": 96,
    "maxout_pieces": 2,
    "use_upper": True,
    "tok2vec": _LISTENER,
}
_BATCH_WORDS = 1000
_PEAK_RATE = 0.002


def train_parsers(
    treebank: Sequence[Document],
    words: list[str],
    vectors: NDArray[np.float32],
    *,
    folder: Path,
    half_folders: tuple[Path, Path],
    epochs: int = 22,
    half_epochs: int = 12,
    seed: int = 0,
) -> None:
    """Train a parser on the treebank, and two more that each leave half of it unseen.

    A parser is far more accurate on its own training text than on new text, so the later stages
    learn from the trees of those two: the one in `half_folders[k]` has not seen `treebank[k::2]`.
    """
    set_current_ops(NumpyOps(use_blis=False))  # NumPy's matrix products train a third faster.
    for unseen, half_folder in enumerate(half_folders):
        nlp = _new_pipeline(treebank, words, vectors, seed)
        _train(nlp, treebank[1 - unseen :: 2], half_epochs, seed)
        _save(nlp, half_folder)
    _train(nlp, treebank, epochs, seed)
    _save(nlp, folder)


def _new_pipeline(
    treebank: Sequence[Document], words: list[str], vectors: NDArray[np.float32], seed: int
) -> Language:
    """An untrained pipeline that knows the treebank's labels and the words' vectors."""
    fix_random_seed(seed)
    nlp = spacy.blank("en")
    keys = [nlp.vocab.strings.add(word) for word in words]
    nlp.vocab.vectors = Vectors(strings=nlp.vocab.strings, data=vectors, keys=keys, attr="LOWER")
    nlp.add_pipe("tok2vec", config={"model": _ENCODER})
    nlp.add_pipe("tagger", config={"model": _TAGGER, "label_smoothing": 0.05})
    nlp.add_pipe("morphologizer", config={"model": _TAGGER, "label_smoothing": 0.05})
    nlp.add_pipe("trainable_lemmatizer", config={"model": _TAGGER})
    nlp.add_pipe("parser", config={"model": _PARSER, "update_with_oracle_cut_size": 30})
    examples = _examples(nlp, treebank, random.Random(seed))
    nlp.initialize(lambda: examples)
    return nlp


def _train(nlp: Language, treebank: Sequence[Document], epochs: int, seed: int) -> None:
    """Train in place. The learning rate rises briefly, then falls in a line to zero."""
    fix_random_seed(seed)
    chance = random.Random(seed)
    optimizer = Adam(_PEAK_RATE, L2=0.01, grad_clip=1.0, use_averages=False)
    total = epochs * sum(not word.empty for document in treebank for word in document.words)
    seen = 0
    with tqdm(total=total, desc="training the parser", unit="word", disable=None) as progress:
        for _ in range(epochs):
            for batch in batches(_examples(nlp, treebank, chance), _BATCH_WORDS):
                size = sum(map(len, batch))
                seen += size
                optimizer.learn_rate = _PEAK_RATE * min(30 * seen / total, 1.01 - seen / total)
                nlp.update(batch, sgd=optimizer, drop=0.1)
                progress.update(size)


def _save(nlp: Language, folder: Path) -> None:
    nlp.meta.update(name="antecede", version="1.0.0", spacy_version=SPACY_VERSIONS)
    nlp.to_disk(folder)


def _examples(nlp: Language, treebank: Sequence[Document], chance: random.Random) -> list[Example]:
    """Runs of one to four sentences, cut anew each time, so that the parser learns their ends."""
    examples = []
    for document in treebank:
        document = document.without_empty_nodes()
        start = 0
        while start < len(document.sentences):
            end = start + chance.randint(1, 4)
            examples.append(_example(nlp, document, document.sentences[start:end]))
            start = end
    chance.shuffle(examples)
    return examples


def _example(nlp: Language, document: Document, sentences: Sequence[Sentence]) -> Example:
    offset = sentences[0].start
    words = document.words[offset : sentences[-1].end]
    forms = [plain_spelling(word.form) for word in words]
    annotation: dict[str, Any] = {
        "lemmas": [plain_spelling(word.lemma) for word in words],
        "pos": [word.upos for word in words],
        "tags": [word.xpos for word in words],
        "morphs": [_core_features(word.feats) for word in words],
        "heads": [i if word.head == ROOT else word.head - offset for i, word in enumerate(words)],
        "deps": ["ROOT" if word.head == ROOT else word.relation for word in words],
    }
    return Example(Doc(nlp.vocab, words=forms), Doc(nlp.vocab, words=forms, **annotation))


def _core_features(feats: str) -> str:
    """Leave out the features that are about spelling or about a larger phrase."""
    skipped = ("Typo", "Abbr", "Style", "ExtPos", "Foreign")
    return "|".join(feat for feat in feats.split("|") if not feat.startswith(skipped)) or "_"
