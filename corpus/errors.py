"""The errors and the warning that Antecede raises. Each gives the fault, its cause and a remedy."""

from collections.abc import Collection
from traceback import extract_tb


class AntecedeError(Exception):
    """Something that the user can put right."""


class InputError(AntecedeError):
    """A text or corpus cannot be read, or cannot be used for what was asked."""

    @classmethod
    def at(cls, source: str, line: int, message: str) -> "InputError":
        """An error that begins with the place of the fault, as a compiler's does."""
        return cls(f"{source}:{line}: {message}")


class UsageError(AntecedeError, ValueError):
    """The options do not make sense, whatever the input."""


class ModelError(AntecedeError):
    """A model or parser is missing, damaged or too new."""


class InputWarning(UserWarning):
    """The input was read, but the result may not be what the user expects."""


def check_choice(value: str, choices: Collection[str], what: str) -> None:
    if value not in choices:
        raise UsageError(f'"{value}" is not a {what}. Choose one of: {", ".join(choices)}.')


def refuse(conflicts: dict[str, object]) -> None:
    """Raise the first message whose condition holds."""
    for message, holds in conflicts.items():
        if holds:
            raise UsageError(message)


def how_to_install(extra: str) -> str:
    """The remedy for a missing extra. An install from a wheel or a URL has no folder to name."""
    from importlib.metadata import requires

    listed = (own.partition(";") for own in requires("antecede") or ())
    needed = " ".join(f'"{name}"' for name, _, marker in listed if f'"{extra}"' in marker)
    return f'In a clone, run: pip install ".[{extra}]"\nWithout one, run: pip install {needed}'


def line_in(file: str, error: BaseException) -> int | None:
    """The last line of a user's Python file that the error passed through."""
    lines = [frame.lineno for frame in extract_tb(error.__traceback__) if frame.filename == file]
    return lines[-1] if lines else None
