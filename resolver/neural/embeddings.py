"""Frozen vectors for each word: a pretrained encoder's, and GloVe's."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from math import inf
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray

from antecede.corpus.errors import InputError, ModelError
from antecede.corpus.io.atomic import replacing
from antecede.corpus.io.decoding import read_pieces
from antecede.resolver.neural.caching import cached_at

Vectors = NDArray[np.float16]

_WINDOW = 128
"""Word pieces that the encoder reads at once, in whole sentences where they fit."""
_BATCH = 16
_METHOD = 2
"""Raise it when `_encode` gives other vectors, so that the cached ones are not used."""


def device_named(name: str) -> torch.device:
    if name == "cuda" and not torch.cuda.is_available():
        raise ModelError(
            "torch finds no CUDA device here. Use --device cpu, or a GPU build of torch."
        )
    return torch.device("cuda" if name != "cpu" and torch.cuda.is_available() else "cpu")


def is_quick_in_bfloat16(device: torch.device) -> bool:
    """A device that lacks the instructions is slower at it."""
    if device.type == "cuda":
        return bool(torch.cuda.is_bf16_supported())
    has_instructions = getattr(torch.cpu, "_is_avx512_bf16_supported", bool)()
    return bool(has_instructions and torch.backends.mkldnn.is_available())


def quickly(device: torch.device) -> torch.autocast:
    return torch.autocast(device.type, torch.bfloat16, enabled=is_quick_in_bfloat16(device))


def pretrained(
    name: str, device: torch.device, revision: str | None = None, layers: int = 0, **options: str
) -> tuple[Any, Any]:
    """An encoder's tokenizer, and a new copy of the encoder, or of its first `layers`."""
    from huggingface_hub import hf_hub_download
    from transformers import AutoConfig, AutoModel, AutoTokenizer

    try:
        source = name if Path(name).is_dir() else _fetched(name, revision) or name
        config = AutoConfig.from_pretrained(source, revision=revision)
        config.num_hidden_layers = min(layers or inf, config.num_hidden_layers)
        tokenizer = AutoTokenizer.from_pretrained(source, revision=revision)
        if not Path(source).is_dir():  # With a progress bar, the first time.
            hf_hub_download(name, "model.safetensors", revision=revision)
        with _quiet_transformers():
            model = AutoModel.from_pretrained(
                source, config=config, revision=revision, use_safetensors=True, **options
            )
        return tokenizer, model.to(device).eval()
    except (OSError, ValueError) as error:
        cause = str(error).partition("\n")[0].rstrip(". ")
        raise ModelError(
            f'the encoder "{name}" could not be loaded ({cause}). It is fetched once from '
            "the Hugging Face hub: connect to the internet, or give --encoder a folder that has it."
        ) from error


def _fetched(name: str, revision: str | None) -> str | None:
    """Its folder in the cache. By name, transformers would try the hub for minutes when offline."""
    from huggingface_hub import try_to_load_from_cache

    files = "config.json", "tokenizer.json", "model.safetensors"
    found = [try_to_load_from_cache(name, file, revision=revision) for file in files]
    return str(Path(str(found[0])).parent) if all(isinstance(own, str) for own in found) else None


@contextmanager
def _quiet_transformers() -> Iterator[None]:
    """It would show a bar at every load, and warn of the weights that are not used."""
    from transformers import logging

    verbosity, had_bars = logging.get_verbosity(), logging.is_progress_bar_enabled()
    logging.set_verbosity_error()
    logging.disable_progress_bar()
    try:
        yield
    finally:
        logging.set_verbosity(verbosity)
        if had_bars:
            logging.enable_progress_bar()


_frozen = cache(pretrained)


def encoded(
    sentences: Sequence[Sequence[str]], name: str, layers: int, device: torch.device, *, keep: bool
) -> Vectors:
    """Each word's first piece in the last layers. With `keep`, they are cached on disk."""
    path = cached_at("embeddings", name, [_METHOD, _WINDOW, layers, sentences], ".npy")
    if path.exists():
        return np.load(path, mmap_mode="r", allow_pickle=False)
    vectors = _encode(sentences, *_frozen(name, device), layers)
    if not keep:
        return vectors
    with replacing(path) as unfinished, unfinished.open("xb") as file:
        np.save(file, vectors)
    return np.load(path, mmap_mode="r", allow_pickle=False)


def _encode(sentences: Sequence[Sequence[str]], tokenizer: Any, model: Any, layers: int) -> Vectors:
    windows: list[list[list[int]]] = [[]]
    for sentence in sentences:
        # To RoBERTa and its like, a word with no space before it is the end of another word.
        found = tokenizer([f" {word}" for word in sentence], add_special_tokens=False)["input_ids"]
        words = [pieces[:8] or [tokenizer.unk_token_id] for pieces in found]
        for place, word in enumerate(words):
            coming = len(word) if place else sum(map(len, words))
            if windows[-1] and sum(map(len, windows[-1])) + coming > _WINDOW - 2:
                windows.append([])
            windows[-1].append(word)
    parts = []
    for start in range(0, len(windows), _BATCH):
        batch = windows[start : start + _BATCH]
        pieces = [
            [tokenizer.cls_token_id, *(p for word in w for p in word), tokenizer.sep_token_id]
            for w in batch
        ]
        inputs = tokenizer.pad({"input_ids": pieces}, return_tensors="pt").to(model.device)
        with torch.no_grad(), quickly(model.device):
            states = model(**inputs, output_hidden_states=True).hidden_states[-layers:]
        for window, rows in zip(
            batch, torch.stack(states, dim=2).float().cpu().numpy(), strict=True
        ):
            parts.append(rows[np.cumsum([1, *map(len, window[:-1])])].astype(np.float16))
    return np.concatenate(parts)


@cache
def read_glove(path: str) -> dict[str, Vectors]:
    """A word and its numbers on each line. word2vec's first line, of two counts, is skipped."""
    vectors: dict[str, Vectors] = {}
    width = 0
    lines = (
        line
        for piece in read_pieces(Path(path), 1 << 22)
        for line in piece.removesuffix("\n").split("\n")
    )
    for number, line in enumerate(lines, 1):
        fields = line.split()
        if not fields or (not vectors and len(fields) == 2 and fields[0].isdigit()):
            continue
        width = width or len(fields) - 1
        try:
            vector = np.array(fields[-width:], np.float16).reshape(width)
        except ValueError:
            raise InputError.at(
                path, number, f"this is not a word and {width} numbers. Give GloVe's text format."
            ) from None
        vectors[" ".join(fields[:-width])] = vector
    if not vectors:
        raise InputError(f"{path}: there are no word vectors here. Give GloVe's text format.")
    return vectors


def looked_up(words: Sequence[str], path: str) -> Vectors:
    """Zeros for a word that the file lacks, and no columns without a file."""
    vectors = read_glove(path) if path else {"": np.zeros(0, np.float16)}
    unknown = np.zeros_like(next(iter(vectors.values())))
    return np.array([vectors.get(word, vectors.get(word.lower(), unknown)) for word in words])
