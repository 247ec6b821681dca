"""Run a network from its ONNX file, on one thread."""

from pathlib import Path
from typing import Any

import onnxruntime
from numpy.typing import NDArray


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
