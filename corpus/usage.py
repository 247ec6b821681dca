"""The error for options that make no sense."""

from antecede.corpus.errors import AntecedeError


class UsageError(AntecedeError, ValueError):
    """The options do not make sense, whatever the input."""
