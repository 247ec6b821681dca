"""The recipe for the built-in parser, which needs the `rebuild` extra."""

import random
import shutil
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple, TypeVar

import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy
from torch.nn.utils.rnn import pad_sequence
from tqdm import tqdm
from transformers import AutoModel, AutoTokenizer

from antecede.corpus.document import ROOT, Document, Word
from antecede.parsing.builtin.encoder import Encoder
from antecede.parsing.builtin.lemmas import Lemmatizer
from antecede.parsing.builtin.networks import Analyser, Segmenter, export, export_quantised
from antecede.parsing.builtin.runtime import Graph, encoded
from antecede.parsing.builtin.vocabulary import MOST_PIECES, Vocabulary, common, spellings_of
from antecede.parsing.spelling import plain_spelling

_LAYERS, _WIDTH = 3, 640
"""Of the encoder's twelve layers, and of the 1,536 feed-forward units in each.

All the units would give under a point more of LAS, for a third more of the encoder's time.
"""
_SAMPLES = 2_500
_LONGEST = 100
_BATCH_WORDS = 800
_PEAK_RATE = 0.003
_PADDING = -100

Item = TypeVar("Item", bound=Sequence[Tensor])


class _Sentence(NamedTuple):
    vectors: Tensor
    spellings: Tensor
    tags: Tensor
    heads: Tensor
    relations: Tensor


def train_parsers(
    treebank: Sequence[Document],
    *,
    folder: Path,
    half_folders: tuple[Path, Path],
    pretrained: str,
    epochs: int = 16,
    half_epochs: int = 6,
    seed: int = 0,
) -> None:
    """Train a parser on the treebank, and two more that each leave half of it unseen.

    A parser is far more accurate on its own training text than on new text, so the later stages
    learn from the trees of those two: the one in `half_folders[k]` has not seen `treebank[k::2]`.
    """
    torch.manual_seed(seed)
    chance = random.Random(seed)
    treebank = [document.without_empty_nodes() for document in treebank]
    words = [word for document in treebank for word in document.words]
    bert = AutoModel.from_pretrained(pretrained)
    pieces = AutoTokenizer.from_pretrained(pretrained).get_vocab()
    vocabulary = _vocabulary(words, sorted(pieces, key=pieces.get))
    folder.mkdir(parents=True, exist_ok=True)
    vocabulary.save(folder / "vocabulary.json")
    lemmas = ((plain_spelling(w.form), w.xpos, plain_spelling(w.lemma)) for w in words)
    Lemmatizer.fit(lemmas).save(folder / "lemmas.json")
    _train_segmenter(treebank, vocabulary, chance, folder / "segmenter.onnx")
    sentences = [
        [plain_spelling(word.form) for word in document.words[sentence.start : sentence.end]]
        for document in treebank
        for sentence in document.sentences
    ]
    samples = [
        torch.tensor(vocabulary.in_pieces(forms[:_LONGEST]).numbers[:MOST_PIECES])
        for forms in chance.sample(sentences, min(_SAMPLES, len(sentences)))
    ]
    inputs = {"pieces": samples[0].expand(2, -1)}
    export(Encoder(bert, _LAYERS, _WIDTH, samples), inputs, folder / "encoder.onnx", free=2)
    encoder = Graph(folder / "encoder.onnx")
    documents = [
        list(_sentences(document, vocabulary, encoder))
        for document in tqdm(treebank, desc="encoding", unit="document", disable=None)
    ]
    for unseen, half_folder in enumerate(half_folders):
        shutil.copytree(folder, half_folder, dirs_exist_ok=True)
        analyser = Analyser(vocabulary, bert.config.hidden_size)
        _train_analyser(analyser, documents[1 - unseen :: 2], half_epochs, chance, half_folder)
    _train_analyser(analyser, documents, epochs, chance, folder)


def _vocabulary(words: list[Word], pieces: list[str]) -> Vocabulary:
    spellings = (found for word in words for found in spellings_of(plain_spelling(word.form)))
    return Vocabulary(
        pieces,
        ["", *common(spellings, 5)],
        common(map(_tags, words), 2),
        common((word.relation for word in words), 5),
    )


def _tags(word: Word) -> str:
    """Without the features that are about spelling or about a larger phrase."""
    skipped = ("Typo", "Abbr", "Style", "ExtPos", "Foreign")
    feats = "|".join(feat for feat in word.feats.split("|") if not feat.startswith(skipped))
    return f"{word.upos}\t{word.xpos}\t{feats or '_'}"


def _sentences(document: Document, vocabulary: Vocabulary, encoder: Graph) -> Iterator[_Sentence]:
    tags, relations = (
        {label: number for number, label in enumerate(labels)}
        for labels in (vocabulary.tags, vocabulary.relations)
    )
    for sentence in document.sentences:
        if len(words := document.words[sentence.start : sentence.end]) > _LONGEST:
            continue
        forms = [plain_spelling(word.form) for word in words]
        heads = [n if w.head == ROOT else w.head - sentence.start for n, w in enumerate(words)]
        yield _Sentence(
            torch.tensor(encoded(encoder, [vocabulary.in_pieces(forms)])[0]),
            torch.tensor(vocabulary.spelled(forms)),
            torch.tensor([tags.get(_tags(word), _PADDING) for word in words]),
            torch.tensor(heads),
            torch.tensor([relations.get(word.relation, _PADDING) for word in words]),
        )


def _train_analyser(
    analyser: Analyser,
    documents: list[list[_Sentence]],
    epochs: int,
    chance: random.Random,
    folder: Path,
) -> None:
    def loss(batch: list[_Sentence]) -> Tensor:
        vectors, spellings, *labels = zip(*batch, strict=True)
        tags, heads, relations = (pad_sequence(own, True, _PADDING) for own in labels)
        tagged, arcs, dependents, governors = analyser(*map(pad_sequence, (vectors, spellings)))
        governors = governors.gather(1, heads.clamp(0)[..., None].expand_as(governors))
        arcs = arcs.masked_fill((heads == _PADDING)[:, None], -1e4)
        scores = tagged, arcs, analyser.labeller(dependents, governors)
        return sum(
            cross_entropy(found.flatten(0, 1), wanted.flatten(), ignore_index=_PADDING)
            for found, wanted in zip(scores, (tags, heads, relations), strict=True)
        )

    sentences = [sentence for document in documents for sentence in document]
    _descend(analyser, sentences, loss, epochs, chance)
    shown = max(sentences, key=lambda sentence: len(sentence.tags))
    inputs = {"vectors": shown.vectors[:, None], "spellings": shown.spellings[:, None]}
    export_quantised(analyser, inputs, folder / "analyser.onnx")
    dependents, heads = (part[0].detach() for part in analyser(**inputs)[2:])
    export_quantised(
        analyser.labeller, {"dependents": dependents, "heads": heads}, folder / "labeller.onnx"
    )


def _train_segmenter(
    treebank: Sequence[Document], vocabulary: Vocabulary, chance: random.Random, path: Path
) -> None:
    def loss(batch: list[tuple[Tensor, Tensor]]) -> Tensor:
        spellings, begins = zip(*batch, strict=True)
        wanted = pad_sequence(begins, False, _PADDING)
        known = wanted != _PADDING
        found = segmenter(pad_sequence(spellings))
        return binary_cross_entropy_with_logits(found[known], wanted[known].float())

    segmenter = Segmenter(vocabulary)
    runs = [
        (torch.tensor(vocabulary.spelled(forms)), torch.tensor(begins))
        for document in treebank
        for forms, begins in _runs(document, chance)
    ]
    _descend(segmenter, runs, loss, 5, chance)
    export_quantised(segmenter, {"spellings": runs[0][0][:, None]}, path)


def _runs(document: Document, chance: random.Random) -> Iterator[tuple[list[str], list[int]]]:
    """Some sentences, and which words begin one. A paragraph without a last stop ends a run."""
    forms: list[str] = []
    begins: list[int] = []
    for sentence, following in zip(
        document.sentences, [*document.sentences[1:], None], strict=True
    ):
        words = document.words[sentence.start : sentence.end]
        forms += [plain_spelling(word.form) for word in words]
        begins += [int(place == 0) for place in range(len(words))]
        if (
            following is None
            or len(forms) > chance.randint(20, _LONGEST)
            or (following.paragraph != sentence.paragraph and forms[-1] not in '.?!"')
        ):
            yield forms, begins
            forms, begins = [], []


def _descend(
    network: nn.Module,
    items: list[Item],
    loss: Callable[[list[Item]], Tensor],
    epochs: int,
    chance: random.Random,
) -> None:
    """Train in place. The learning rate rises briefly, then falls in a line to zero."""
    batches = [batch for _ in range(epochs) for batch in _batches(items, chance)]
    optimizer = torch.optim.AdamW(network.parameters(), betas=(0.9, 0.95), fused=True)
    network.train()
    for step, batch in enumerate(tqdm(batches, desc="training", unit="batch", disable=None), 1):
        done = step / len(batches)
        optimizer.param_groups[0]["lr"] = _PEAK_RATE * min(30 * done, 1.005 - done)
        loss(batch).backward()
        nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimizer.step()
        optimizer.zero_grad()


def _batches(items: list[Item], chance: random.Random) -> list[list[Item]]:
    """Of nearly one length, so that there is little padding."""
    batches: list[list[Item]] = [[]]
    for item in sorted(items, key=lambda item: len(item[0]) + chance.random()):
        if len(batches[-1]) * len(item[0]) >= _BATCH_WORDS:
            batches.append([])
        batches[-1].append(item)
    chance.shuffle(batches)
    return batches
