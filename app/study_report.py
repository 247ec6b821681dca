"""A study's tables, with the record of how they were made, and the folder that holds them."""

import base64
import hashlib
import json
import platform
from dataclasses import asdict, dataclass, replace
from importlib.metadata import version
from pathlib import Path
from typing import Any

import antecede
from antecede import shipped, study_tables
from antecede.corpus.reading import files_under
from antecede.destinations import atomically
from antecede.evaluation.studies.findings import Chart, Findings, Row, Table
from antecede.features.registry import FEATURES
from antecede.files import AnyPath
from antecede.options import UsageError
from antecede.viewer.page import TEMPLATES

FORMAT = 1
_INDEX = "studies.json"
_LIBRARIES = ("lightgbm", "scikit-learn", "numpy", "scipy", "spacy")
_MOST_ON_A_PAGE = 3_000


@dataclass(frozen=True, slots=True, repr=False)
class Study:
    """Tables of findings. `print` shows them, and `record` says how they were made."""

    kind: str
    _findings: Findings
    record: dict[str, Any]

    @property
    def tables(self) -> dict[str, list[Row]]:
        """Each table's rows, as dictionaries."""
        return {name: table.rows for name, table in self._findings.items()}

    @property
    def rows(self) -> list[Row]:
        """Those of the main table, which `KIND.csv` holds."""
        return next(iter(self.tables.values()))

    def save(self, folder: AnyPath) -> None:
        """Write CSV, LaTeX, SVG and `report.html`, which also keeps the folder's other kinds."""
        from antecede.study_charts import as_svg

        folder = Path(folder)
        studies = check_destination(folder)
        files: dict[str, str] = {}
        for name, table in self._findings.items():
            stem = name if self.kind in (name, "reproduce") else f"{self.kind}-{name}"
            files |= {
                f"{stem}.csv": study_tables.as_csv(table),
                f"{stem}.tex": study_tables.as_latex(table),
            }
            files |= {_chart_file(self.kind, chart): as_svg(table, chart) for chart in table.charts}
        outdated = set(studies.get(self.kind, {}).get("files", [])) - set(files)
        studies[self.kind] = {
            "record": self.record,
            "files": list(files),
            "tables": [asdict(t) for t in self._findings.values()],
        }
        files[_INDEX] = json.dumps({"format": FORMAT, "studies": studies})
        for name, text in files.items():
            _write(folder / name, text)
        _write(folder / "report.html", _report(studies, folder))
        for name in outdated:
            (folder / Path(name).name).unlink(missing_ok=True)

    def __str__(self) -> str:
        return "\n\n".join(map(study_tables.as_text, self._findings.values()))

    def __repr__(self) -> str:
        return f"Study({self.kind!r}, tables={list(self._findings)})"


def _write(path: Path, text: str) -> None:
    with atomically(path) as file:
        file.write(text.encode(errors="replace"))


def _chart_file(kind: str, chart: Chart) -> str:
    return f"{kind}.svg" if chart.name == kind else f"{kind}-{chart.name}.svg"


def check_destination(folder: Path) -> dict[str, Any]:
    """The studies that the folder holds. Files of the same names that are not theirs are safe."""
    if not (folder / _INDEX).is_file():
        ours = (".csv", ".tex", ".svg", ".html")
        if folder.is_file() or (
            folder.is_dir() and any(path.suffix in ours for path in folder.iterdir())
        ):
            raise UsageError(
                f"{folder} holds files that a study might overwrite. Give a new folder."
            )
        return {}
    try:
        index = json.loads((folder / _INDEX).read_bytes())
        if index["format"] <= FORMAT:
            return dict(index["studies"])
    except (ValueError, LookupError, TypeError):
        pass
    raise UsageError(f"{folder / _INDEX} is damaged, or from a newer Antecede. Give a new folder.")


def _report(studies: dict[str, Any], folder: Path) -> str:
    sections = []
    for kind, study in studies.items():
        tables = []
        for stored in study["tables"]:
            table = Table(stored["title"], stored["rows"], stored["note"])
            charts = [Chart(**chart) for chart in stored["charts"]]
            figures = [
                (chart.axis, base64.b64encode(path.read_bytes()).decode())
                for chart in charts
                if (path := folder / _chart_file(kind, chart)).is_file()
            ]
            tables.append(
                (
                    table,
                    figures,
                    *study_tables.cells(replace(table, rows=table.rows[:_MOST_ON_A_PAGE])),
                )
            )
        # The long list of errors follows its summaries.
        sections.append(
            (kind, study["record"], tables[1:] + tables[:1] if kind == "errors" else tables)
        )
    return TEMPLATES.get_template("report.html").render(sections=sections)


def record_of(
    settings: dict[str, Any], data: dict[str, list[Path]], model: AnyPath | None
) -> dict[str, Any]:
    record = dict(settings)
    for role, paths in data.items():
        if paths:
            record |= {role: ", ".join(map(str, paths)), f"{role} SHA-256": _checksum(paths)}
    record["model"] = str(model or "shipped")
    record["model SHA-256"] = _checksum([Path(model or shipped.RESOLVER) / "manifest.json"])
    if own := [name for name, feature in FEATURES.items() if feature.is_users]:
        record["own features"] = ", ".join(own)
    versions = {"antecede": antecede.__version__, "python": platform.python_version()} | {
        name: version(name) for name in _LIBRARIES
    }
    return record | {"versions": ", ".join(f"{name} {number}" for name, number in versions.items())}


def _checksum(paths: list[Path]) -> str:
    """Of the files' contents end to end, in the order that they are read."""
    digest = hashlib.sha256()
    for file in (file for path in paths for file in files_under(path)):
        # An MMAX2 project's words and levels are in other files.
        parts = sorted(file.parent.rglob(f"{file.stem}_*.xml")) if file.suffix == ".mmax" else []
        for part in (file, *parts):
            digest.update(part.read_bytes())
    return digest.hexdigest()
