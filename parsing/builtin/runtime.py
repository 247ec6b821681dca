"""Run a network from its ONNX file, on one thread."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from antecede.parsing.builtin.vocabulary import Pieces

_BATCH_PIECES = 192


class Graph:
    def __init__(self, path: Path) -> None:
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.enable_cpu_mem_arena = False  # It would keep what the longest sentence needed.
        options.log_severity_level = 3
        self._session = onnxruntime.InferenceSession(
            path,
            options,
            ["CPUExecutionProvider"],
            # The fused operator takes several times as long as the two that it replaces.
            disabled_optimizers=["SkipLayerNormFusion"],
        )

    def __call__(self, **inputs: NDArray[Any]) -> list[NDArray[Any]]:
        return self._session.run(None, inputs)


def encoded(encoder: Graph, sentences: Sequence[Pieces]) -> list[NDArray[np.float32]]:
    """For each sentence, a vector for each word: that of its first piece.

    Only sentences of one length share a batch, since padding would change their last digits.
    """
    by_length, vectors = defaultdict(list), {}
    for place, sentence in enumerate(sentences):
        by_length[len(sentence.numbers)].append(place)
    for length, places in by_length.items():
        size = max(_BATCH_PIECES // length, 1)
        for batch in (places[start : start + size] for start in range(0, len(places), size)):
            rows = [sentences[place].numbers for place in batch]
            (states,) = encoder(pieces=np.array(rows, np.int64))
            for place, own in zip(batch, states, strict=True):
                vectors[place] = own.take(sentences[place].firsts, axis=0)
    return [vectors[place] for place in range(len(sentences))]
