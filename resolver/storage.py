"""Where a model may be written. This is checked before training, and again before saving."""

import json
from collections.abc import Collection
from pathlib import Path

from antecede.classifiers.storage import MANIFEST
from antecede.corpus.errors import ModelError
from antecede.corpus.io.atomic import check_writable


def check_destination(folder: Path, own_names: Collection[str]) -> None:
    """A model may replace an empty folder or another model, and nothing else."""
    try:
        place = folder.resolve()
        if place.exists() and not (place.is_dir() and _holds_only_a_model(place, own_names)):
            raise ModelError(
                f"{folder}: this holds something other than a model, which would be lost. Give a "
                "new or empty folder."
            )
        check_writable(place.parent)  # The model is made beside the folder, and then moved.
        if place.exists():
            check_writable(place)
    except OSError as error:
        raise ModelError(
            f"{folder}: a model cannot be written here ({error.filename}: {error.strerror}). Give "
            "another folder."
        ) from None
    if place.is_mount():
        raise ModelError(f"{folder}: a mount point cannot be replaced. Give a folder inside it.")


def _holds_only_a_model(folder: Path, own_names: Collection[str]) -> bool:
    """A file's name proves nothing: it is a model's only if a model's manifest lists it."""
    paths = list(folder.iterdir())
    try:
        manifest = json.loads((folder / MANIFEST).read_bytes())
        is_model = {"format", "learners", "thresholds"} <= manifest.keys()
        listed = {MANIFEST, *manifest["files"]}.intersection(own_names)
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return not paths
    return is_model and all(path.name in listed and path.is_file() for path in paths)
