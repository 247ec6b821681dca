"""Named rules, for constructions that settle a link and are too rare for the trees to learn."""

from antecede.resolver.rules import bindings, constraints  # noqa: F401  Importing declares them.
