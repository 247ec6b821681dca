"""Where downloads, and files that are slow to make, are kept."""

import os
from pathlib import Path

from platformdirs import user_cache_path


def cache_folder() -> Path:
    return Path(os.environ.get("ANTECEDE_CACHE") or user_cache_path("antecede"))
