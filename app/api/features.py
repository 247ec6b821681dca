"""The catalogue of features, and a task's labelled matrix for other tools."""

from dataclasses import dataclass
from itertools import chain, groupby
from pathlib import Path
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray

from antecede import choices
from antecede.api.files import AnyPath, Paths, as_paths
from antecede.api.findings.tables import csv_line
from antecede.corpus.detection import suffix_of
from antecede.corpus.errors import AntecedeError, UsageError, check_choice
from antecede.corpus.io.saving import atomically
from antecede.features.registry import FEATURES, feature_of

_LEVELS = {
    "merge": "two entities that may be one",
    "quotation": "a quotation and a clue to its speaker or addressee",
    "mention": "a mention",
    "pair": "an anaphor and a candidate",
    "entity": "an anaphor and an entity",
    "replacement": "a pronoun and a name for it",
    "set": "an anaphor and a set of entities",
}


def catalogue() -> list[dict[str, str]]:
    """Each feature's name, group, level, kind, source and description, your own among them."""
    keys = ("name", "group", "level", "kind", "source", "description")
    return [{key: getattr(feature, key) for key in keys} for feature in FEATURES.values()]


def catalogue_page() -> str:
    """As Markdown."""
    lines = [
        "# Features",
        "",
        "Written by `antecede features`. A category is a word, and a bag is a list of words.",
    ]
    for group, found in groupby(
        sorted(catalogue(), key=lambda f: f["group"]), key=lambda f: f["group"]
    ):
        features = list(found)
        lines += ["", f"## {group}", "", f"Of {_LEVELS[features[0]['level']]}.", ""]
        for feature in features:
            facts = [
                feature[key] for key in ("kind", "source") if feature[key] not in ("number", "")
            ]
            aside = f" ({'; '.join(facts)})" if facts else ""
            lines.append(f"- `{feature['name']}`{aside}: {feature['description']}")
    return "\n".join(lines) + "\n"


@dataclass(frozen=True, slots=True, repr=False)
class FeatureMatrix:
    """A row for each instance of a task: where it is, its label, and each feature by name."""

    columns: dict[str, NDArray[Any]]
    """A category is a string, and a bag its strings joined by " | "."""
    features: list[str]

    def to_numpy(self) -> dict[str, NDArray[Any]]:
        """`X`, `y`, `groups` (documents) and `columns`. A category has a column of 0 and 1 for each
        value, and bags are left out."""
        found = {}
        for name in self.features:
            column, kind = self.columns[name], feature_of(name).kind
            if kind == "number":
                found[name] = column
            elif kind == "category":
                found |= {f"{name}={value}": column == value for value in sorted(set(column))}
        matrix = np.array(list(found.values()), np.float32).T
        groups = self.columns["document"].astype(str)
        return {
            "X": matrix,
            "y": self.columns["label"],
            "groups": groups,
            "columns": np.array(list(found)),
        }

    def to_frame(self) -> Any:
        """A pandas data frame."""
        try:
            import pandas
        except ImportError:
            raise AntecedeError(
                "a data frame needs pandas, which is not installed. Run: pip install pandas"
            ) from None
        return pandas.DataFrame(self.columns)

    def save(self, path: AnyPath) -> None:
        """As CSV; or, to a name that ends in `.npz`, the arrays of `to_numpy`."""
        path = Path(path)
        if path.suffix == ".npy":
            raise UsageError("named columns do not fit in .npy. Give a name that ends in .npz.")
        with atomically(path) as file:
            if suffix_of(path) == ".npz":
                arrays: Any = self.to_numpy()
                np.savez_compressed(file, **arrays)
            else:
                write_csv(self, file)

    def __repr__(self) -> str:
        return f"FeatureMatrix(rows={len(self.columns['label'])}, features={len(self.features)})"


def write_csv(matrix: FeatureMatrix, file: IO[bytes]) -> None:
    rows = zip(*(column.tolist() for column in matrix.columns.values()), strict=True)
    file.writelines(csv_line(row).encode() for row in chain([tuple(matrix.columns)], rows))


def feature_matrix(
    paths: Paths,
    task: str,
    *,
    setting: str = "own-trees",
    model: AnyPath | None = None,
    format: str | None = None,
    encoding: str | None = None,
    parser: str = "builtin",
) -> FeatureMatrix:
    """The rows that `antecede study` learns from."""
    from antecede.api.examples import read_in_setting
    from antecede.api.resolver import load_model
    from antecede.evaluation.studies.problems import problem_of

    check_choice(task, choices.TASKS, "task")
    examples = read_in_setting(as_paths(paths), setting, format, parser, encoding=encoding)
    problem = problem_of(task, examples, load_model(model, scorer="sets"))
    parts = [
        _places(example.parsed, table)
        | {"label": labels}
        | {name: _decoded(table, name) for name in problem.features}
        for example, table, labels in zip(examples, problem.tables, problem.labels, strict=True)
        if len(table)
    ]
    return FeatureMatrix(
        {name: np.concatenate([part[name] for part in parts]) for name in parts[0]},
        problem.features,
    )


def _places(document: Any, table: Any) -> dict[str, NDArray[Any]]:
    columns = {"document": np.full(len(table), document.id, object)}
    sides = (
        {"anaphor": "anaphor.", "candidate": "candidate."}
        if hasattr(table, "anaphors")
        else {"mention": ""}
    )
    for name, side in sides.items():
        spans = zip(*(table.column(side + end).tolist() for end in ("start", "end")), strict=True)
        offsets = [document.offsets(span) for span in spans]
        columns[f"{name}_start"] = np.array([start for start, _ in offsets])
        columns[name] = np.array([document.text[start:end] for start, end in offsets], object)
    return columns


def _decoded(table: Any, name: str) -> NDArray[Any]:
    column, kind = table.column(name), feature_of(name).kind
    if kind == "bag":
        return np.array([" | ".join(bag) for bag in column], object)
    return (
        np.array(list(table.symbols), object)[column]
        if kind == "category"
        else column.astype(float)
    )
