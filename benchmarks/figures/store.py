"""Finished steps' results, each under the checksum of the models that it was measured with."""

import json
from collections.abc import Container
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from antecede.corpus.io.saving import atomically
from antecede.features.context import LEXICON_FILE
from antecede.features.resources import counts
from antecede.rebuild.inputs import checksum
from antecede.shipped import MODELS, RESOLVER


@cache
def checksum_of_models(*, with_resolver: bool = True) -> str:
    """The resolver's manifest has the checksums of its files."""
    own = ["manifest.json"] if with_resolver else [LEXICON_FILE, *counts.FILES]
    return checksum([*(MODELS / "parser").iterdir(), *(RESOLVER / name for name in own)])[:12]


@dataclass(frozen=True)
class Store:
    folder: Path
    training: Container[str]
    """The steps that train what they measure."""

    def _path(self, step: str) -> Path:
        models = checksum_of_models(with_resolver=step not in self.training)
        return self.folder / f"{step}-{models}.json"

    def has(self, step: str) -> bool:
        return self._path(step).exists()

    def keep(self, step: str, result: object) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        with atomically(self._path(step)) as file:
            file.write(json.dumps(result).encode())

    def __getitem__(self, step: str) -> Any:
        return json.loads(self._path(step).read_bytes())
