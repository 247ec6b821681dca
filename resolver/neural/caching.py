"""Files in the user's cache folder, for what an encoder is slow to make."""

import hashlib
import json
from pathlib import Path

from antecede.corpus.io.cache import cache_folder


def cached_at(kind: str, encoder: str, made_from: object, suffix: str) -> Path:
    """`made_from` is all that the file depends on besides the encoder, as JSON can hold it."""
    # A folder may be given other weights under the same name.
    stamps = [path.stat().st_mtime_ns for path in sorted(Path(encoder).glob("*.safetensors"))]
    key = hashlib.sha256(json.dumps([encoder, stamps, made_from]).encode()).hexdigest()
    return cache_folder() / kind / f"{key}{suffix}"
