"""Named rules, for constructions that settle a link and are too rare for the trees to learn."""

# Importing declares them.
from antecede.resolver.rules import bindings, constraints, traits  # noqa: F401
