"""The file that each input's output goes to. A name chosen here replaces nothing of a user's."""

import filecmp
import os
import shutil
from collections.abc import Callable, Iterator
from itertools import count
from pathlib import Path, PurePath

from antecede.batch import destinations
from antecede.batch.inputs import Input
from antecede.console import say
from antecede.corpus.detection import MARKUP_SUFFIXES, suffix_of, uncompressed
from antecede.corpus.errors import UsageError
from antecede.corpus.io.authorship import is_free, mark_as_written, was_written
from antecede.corpus.writing import SUFFIXES

_OWN_SUFFIXES = {"text": MARKUP_SUFFIXES, "csv": (".tsv",)}
"""Inputs whose output is the same kind of file."""


def targets_in(folder: Path, inputs: list[Input], format: str) -> list[Path]:
    """Each input's name with the format's suffix, and a number if another input has that name."""
    taken: set[str] = set()  # In lower case, as Windows and macOS compare names.
    targets = []
    for source in inputs:
        path = folder / uncompressed(source.name)
        if suffix_of(path) not in _OWN_SUFFIXES.get(format, ()) or _is_file(path, source.path):
            path = path.with_suffix(SUFFIXES[format])
        targets.append(next(p for p in _numbered(path) if str(p).casefold() not in taken))
        taken.add(str(targets[-1]).casefold())
    return targets


def further_targets(first: Path, taken: set[str]) -> Iterator[Path]:
    """Numbered names for an input's later documents. Each is added to those that are taken."""
    for path in _numbered(first):
        if (key := str(path.resolve()).casefold()) not in taken and is_free(path):
            taken.add(key)
            yield path


def _is_file(path: Path, other: Path | None) -> bool:
    return bool(other and other.exists() and path.exists() and path.samefile(other))


def _numbered(path: Path) -> Iterator[Path]:
    yield path
    yield from (path.with_name(f"{path.stem}-{number}{path.suffix}") for number in count(2))


def refuse_foreign(targets: list[Path]) -> None:
    if foreign := [str(target) for target in targets if not is_free(target)]:
        listed = ", ".join(foreign[:10]) + f" and {len(foreign) - 10} more" * (len(foreign) > 10)
        raise UsageError(
            f"{listed} would be overwritten. What is there has been edited, or Antecede did not "
            "write it. Give another -o, or move what is in the way."
        )


def partial_for(target: Path) -> Path:
    """`all.partial.json` for `all.json`, with a number if the user has such a file."""
    stem = uncompressed(PurePath(target.name)).stem
    names = (f"{stem}.partial{f'-{n}' * (n > 1)}{target.name[len(stem) :]}" for n in count(1))
    return next(path for path in map(target.with_name, names) if is_free(path, partial=True))


def keep_earlier(target: Path, partial: Path, has_text: bool) -> None:
    """Take a partial output out of the way of a file that may be complete."""
    has_earlier = target.is_file() and target.stat().st_size > 0
    if not has_text:
        partial.unlink()
        if has_earlier:
            say(f"{target} is from an earlier run, and is left as it was.")
    elif has_earlier and not filecmp.cmp(target, partial, shallow=False):
        mark_as_written(aside := partial_for(target), partial, partial=True)
        shutil.move(partial, aside)
        say(f"{target} is from an earlier run, and is kept. This run's partial output is {aside}.")


def discard_partial(target: Path) -> None:
    partial_for(target).unlink(missing_ok=True)


def output_test(paths: list[str] | None, output: str | None, format: str) -> Callable[[Path], bool]:
    """Tells whether something in an input folder is this command's own output."""
    if not (given := destinations.path_of(output)):
        return lambda _: False
    place = given.resolve()
    in_place = any(Path(path).resolve() == place for path in paths or [])
    earlier = () if place.is_dir() else (place, partial_for(place))

    def is_output(path: Path) -> bool:
        path = Path(os.path.realpath(path))
        if path == place and place.is_dir():
            return True
        beside_inputs = in_place and place in path.parents and path.suffix == SUFFIXES[format]
        is_near = beside_inputs or path in earlier
        return is_near and (was_written(path) or was_written(path, partial=True))

    return is_output
