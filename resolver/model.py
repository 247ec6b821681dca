"""A trained resolver, and the folder that holds it."""

import shutil
import tempfile
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

from antecede.classifiers import storage
from antecede.classifiers.boosting.learner import Learner, Scores
from antecede.classifiers.entity_types import TypeGuesser
from antecede.corpus.errors import ModelError
from antecede.features.context import KNOWLEDGE_FILES, Knowledge
from antecede.features.phrase import Phrase
from antecede.features.tables import MentionTable
from antecede.resolver import storage as destination
from antecede.resolver.neural import require_extra
from antecede.resolver.neural.settings import FILES as NEURAL_FILES
from antecede.resolver.neural.settings import FineTuning
from antecede.resolver.split.baselines import BASELINES
from antecede.resolver.split.detection import WORTH_A_READING, SplitDetector
from antecede.resolver.split.questions import Scorer
from antecede.resolver.split.scorers import PairScorer, SetScorer

if TYPE_CHECKING:
    from antecede.resolver.neural.fine_tuned import FineTuned
    from antecede.resolver.neural.storage import Neural

STAGES = (
    *("mention", "expletive", "clausal", "wording", "discourse_new", "first_pass"),
    *("second_pass", "second_pass_with_detectors", "split_gate", "split_detector"),
    *("split_ranker", "split_sets", "replacement"),
)
TYPES = ("predicate", "quantifier", "idiom", "incomplete")
FIRST_MENTIONS = ("inferrable", "known")
LEARNERS = (*STAGES, *TYPES, *FIRST_MENTIONS)
_UNTRAINED = Learner.certain(False)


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
    definite_link: float = 0.2
    """For a phrase with *the*, where the post-filter will undo the link if it is new."""
    speaker_link: float = 0.4
    """Higher, since a wrong *I*, *we* or *you* tends to merge two long chains."""
    noun_link: float = 0.6
    """For a common noun that only its meaning ties to another: "the vet ... the farmer"."""
    expletive: float = 0.4
    discourse_new: float = 0.7
    """For the post-filter to undo a link."""
    definite_new: float = 0.45
    """The same for a phrase with *the*, which the detector judges better than the ranker does."""
    pre_filter: float = 0.6
    """For the pre-filter to call a mention new."""
    split: float = 0.13
    """The share of a plural's likeliest members that is expected to be right."""
    replacement: float = 0.8
    """For a name to replace a pronoun, unless the user gives another confidence."""


@dataclass(slots=True)
class Model:
    knowledge: Knowledge
    types: TypeGuesser = field(default_factory=TypeGuesser)
    mention: Learner = _UNTRAINED
    expletive: Learner = _UNTRAINED
    clausal: Learner = _UNTRAINED
    wording: Learner = _UNTRAINED
    """It learns from silver data alone, and without any it says the same of every phrase."""
    discourse_new: Learner = _UNTRAINED
    first_pass: Learner = _UNTRAINED
    second_pass: Learner = _UNTRAINED
    second_pass_with_detectors: Learner = _UNTRAINED
    split_gate: Learner = _UNTRAINED
    split_detector: Learner = _UNTRAINED
    split_ranker: Learner = _UNTRAINED
    split_sets: Learner = _UNTRAINED
    replacement: Learner = _UNTRAINED
    """Without it, a replacement is as likely as the weakest link of its chain."""
    labellers: dict[str, Learner] = field(
        default_factory=lambda: dict.fromkeys((*TYPES, *FIRST_MENTIONS), _UNTRAINED)
    )
    """One for each of `TYPES` and `FIRST_MENTIONS`."""
    neural: "Neural | Path | None" = None
    """The torch scorer, or the folder that it is in until it is asked for."""
    thresholds: Thresholds = Thresholds()
    provenance: dict[str, Any] = field(default_factory=dict)
    """The seed, and the training data with its licences."""
    # The rest say how to use the model, and are not stored with it.
    integration: str = "post-filter"
    rules: str | None = None
    scorer: str = "sets"
    stand_ins: Mapping[str, Callable[[Phrase], bool]] = field(default_factory=dict)
    """Rules that answer for the `expletive` or the `discourse-new` detector."""

    @property
    def ranker(self) -> Learner:
        sees_detectors = self.integration == "features"
        return self.second_pass_with_detectors if sees_detectors else self.second_pass

    @property
    def split_detectors(self) -> SplitDetector:
        detector = SplitDetector(self.split_gate, self.split_detector)
        return replace(detector, least=WORTH_A_READING) if self.reader else detector

    @property
    def reader(self) -> "FineTuned | None":
        """The torch scorer, if it is in use and is the kind that also finds the split plurals."""
        is_reader = isinstance(getattr(self.neural, "settings", None), FineTuning)
        return cast("FineTuned", self.neural) if is_reader and self.scorer == "neural" else None

    @property
    def set_scorer(self) -> SetScorer:
        return SetScorer(self.split_ranker, self.split_sets)

    @property
    def member_scorer(self) -> Scorer:
        """What finds the members of a split anaphor."""
        if self.scorer == "neural":
            return self.reader.scorer(self.set_scorer) if self.reader else cast(Scorer, self.neural)
        scorers: dict[str, Scorer] = {
            "sets": self.set_scorer,
            "pairs": PairScorer(self.split_ranker),
        }
        return (scorers | BASELINES)[self.scorer]

    def split_scores(self, table: MentionTable) -> Scores:
        """For each mention, that it is split and that a given one of its members is right."""
        scores = self.split_detectors.probabilities(table, self.set_scorer)
        return self.reader.splits(table, self.set_scorer, scores) if self.reader else scores

    def with_scorer(self, name: str | None, device: str) -> "Model":
        """By default, the torch scorer if the model has one."""
        name = name or ("neural" if self.neural else "sets")
        if name == "neural" and self.neural is None:
            raise ModelError(
                "this model has no neural scorer. Make one with `antecede train --scorer neural`."
            )
        if name != "neural" or not isinstance(self.neural, Path):
            return replace(self, scorer=name)
        require_extra()
        from antecede.resolver.neural.storage import load_neural

        return replace(self, scorer=name, neural=load_neural(self.neural, device))

    @classmethod
    def load(cls, folder: Path) -> "Model":
        with storage.checked_manifest(folder) as manifest:
            entries = manifest["learners"]
            names = [name for name in LEARNERS if name in entries or name != "replacement"]
            learners = {name: storage.load_learner(folder, name, entries[name]) for name in names}
            return cls(
                Knowledge.load(folder),
                storage.load_types(folder),
                **{name: learners[name] for name in STAGES if name in names},  # type: ignore[arg-type]
                neural=folder if NEURAL_FILES[0] in manifest["files"] else None,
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
            storage.save_types(self.types, new)
            if isinstance(self.neural, Path):
                for name in NEURAL_FILES:
                    shutil.copyfile(self.neural / name, new / name)
            elif self.neural:
                from antecede.resolver.neural.storage import save_neural

                save_neural(self.neural, new)
            parts = {name: getattr(self, name) for name in STAGES} | self.labellers
            learners = {name: storage.save_learner(part, new, name) for name, part in parts.items()}
            settings = {"thresholds": asdict(self.thresholds), "learners": learners}
            storage.write_manifest(new, self.provenance | settings)
            if folder.exists():
                folder.rename(Path(scratch, "old"))
            new.rename(folder)


def check_destination(folder: Path) -> None:
    """A model may replace an empty folder or another model, and nothing else."""
    own = {storage.MANIFEST, *KNOWLEDGE_FILES, *storage.TYPE_FILES, *NEURAL_FILES}
    own |= {f"{name}.{suffix}" for name in LEARNERS for suffix in ("txt", "json")}
    destination.check_destination(folder, own)
