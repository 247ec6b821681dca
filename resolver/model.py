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

STAGES = (
    *("mention", "expletive", "clausal", "discourse_new", "first_pass", "second_pass"),
    *("second_pass_with_detectors", "split_detector", "split_ranker"),
)
TYPES = ("predicate", "quantifier", "idiom", "incomplete")
FIRST_MENTIONS = ("inferrable", "known")
LEARNERS = (*STAGES, *TYPES, *FIRST_MENTIONS)


@dataclass(frozen=True, slots=True)
class Thresholds:
    """The probability that each decision needs."""

    candidate: float = 0.1
    """To be considered as a mention."""
    singleton: float = 0.5
    """To be reported as a mention though nothing links it."""
    link: float = 0.3
    pronoun_link: float = 0.2
    """Lower, since *he*, *she*, *it* and *they* seldom introduce anything."""
    expletive: float = 0.4
    discourse_new: float = 0.8
    """For the post-filter to undo a link."""
    pre_filter: float = 0.6
    """For the pre-filter to call a mention new."""
    split: float = 0.2


@dataclass(slots=True)
class Model:
    knowledge: Knowledge
    mention: Learner
    expletive: Learner
    clausal: Learner
    discourse_new: Learner
    first_pass: Learner
    second_pass: Learner
    second_pass_with_detectors: Learner
    split_detector: Learner
    split_ranker: Learner
    labellers: dict[str, Learner]
    """One for each of `TYPES` and `FIRST_MENTIONS`."""
    thresholds: Thresholds = Thresholds()
    provenance: dict[str, Any] = field(default_factory=dict)
    """The seed, and the training data with its licences."""
    integration: str = "post-filter"
    rules: str | None = None
    """This and `integration` say how to use the model, and are not stored with it."""

    @classmethod
    def load(cls, folder: Path) -> "Model":
        with storage.checked_manifest(folder) as manifest:
            entries = manifest["learners"]
            learners = {
                name: storage.load_learner(folder, name, entries[name]) for name in LEARNERS
            }
            return cls(
                Knowledge.load(folder),
                **{name: learners[name] for name in STAGES},  # type: ignore[arg-type]
                labellers={name: learners[name] for name in (*TYPES, *FIRST_MENTIONS)},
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
            for path in self.knowledge.files():
                shutil.copyfile(path, new / path.name)
            parts = {name: getattr(self, name) for name in STAGES} | self.labellers
            learners = {name: storage.save_learner(part, new, name) for name, part in parts.items()}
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
