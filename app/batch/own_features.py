"""Run the files that `--features` names."""

import runpy
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from antecede.corpus.errors import InputError, line_in
from antecede.features.registry import FEATURES


def define_features(files: Iterable[Path]) -> None:
    for file in files:
        _define(file.resolve())


@cache
def _define(file: Path) -> None:
    if not file.is_file():
        raise InputError(f"{file}: there is no such file. Give a Python file with your features.")
    before = dict(FEATURES)
    try:
        runpy.run_path(str(file), run_name=f"features_of_{file.stem}")
    except Exception as error:
        line = line_in(str(file), error) or getattr(error, "lineno", None)
        raise InputError.at(
            str(file), line or 1, f"{type(error).__name__}: {error}. Correct the file."
        ) from error
    if before == FEATURES:
        raise InputError(
            f"{file}: this file declares no feature. Put @antecede.feature above a function."
        )
