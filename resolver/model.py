"""A trained resolver, and the folder that holds it."""

import shutil
import tempfile
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from antecede.classifiers import storage
from antecede.classifiers.learner import Learner
from antecede.corpus.errors import ModelError
from antecede.features.context import KNOWLEDGE_FILES, Knowledge

LEARNERS = (
    *("mention", "expletive", "discourse_new", "first_pass", "second_pass"),
    *("split_detector", "split_ranker"),
)


@dataclass(frozen=True, slots=True)
class Thresholds:
    """The probability that each decision needs."""

    candidate: float = 0.1
    """To be considered as a mention."""
    singleton: float = 0.5
    """To be reported as a mention though nothing links it."""
    link: float = 0.4
    expletive: float = 0.4
    discourse_new: float = 0.8
    """For the post-filter to undo a link."""
    split: float = 0.2


@dataclass(slots=True)
class Model:
    knowledge: Knowledge
    mention: Learner
    expletive: Learner
    discourse_new: Learner
    first_pass: Learner
    second_pass: Learner
    split_detector: Learner
    split_ranker: Learner
    thresholds: Thresholds = Thresholds()
    provenance: dict[str, Any] = field(default_factory=dict)
    """The seed, and the training data with its licences."""

    @classmethod
    def load(cls, folder: Path) -> "Model":
        with storage.checked_manifest(folder) as manifest:
            entries = manifest["learners"]
            return cls(
                Knowledge.load(folder),
                **{name: storage.load_learner(folder, name, entries[name]) for name in LEARNERS},
                thresholds=Thresholds(**{k: float(v) for k, v in manifest["thresholds"].items()}),
                provenance={key: manifest[key] for key in ("seed", "training_data")},
            )

    def save(self, folder: Path) -> None:
        """Replace the folder whole, or not at all. It gets its own copy of the counts."""
        check_destination(folder)
        folder = folder.resolve()
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent, prefix=".") as scratch:
            new = Path(scratch, "new")
            new.mkdir()
            for name in KNOWLEDGE_FILES:
                shutil.copyfile(self.knowledge.folder / name, new / name)
            learners = {
                name: storage.save_learner(getattr(self, name), new, name) for name in LEARNERS
            }
            settings = {"thresholds": asdict(self.thresholds), "learners": learners}
            storage.write_manifest(new, self.provenance | settings)
            if folder.exists():
                folder.rename(Path(scratch, "old"))
            new.rename(folder)


def check_destination(folder: Path) -> None:
    """A model may replace an empty folder or another model, and nothing else."""
    own = {storage.MANIFEST, *KNOWLEDGE_FILES}
    own |= {f"{name}.{suffix}" for name in LEARNERS for suffix in ("txt", "json")}
    if folder.is_file() or (folder.is_dir() and {path.name for path in folder.iterdir()} - own):
        raise ModelError(
            f"{folder}: this holds something other than a model, which would be lost. Give a new "
            "or empty folder."
        )
