"""Named features by group, with the word lists and counts behind them."""

# Importing a module registers its features.
from antecede.features import (  # noqa: F401
    attributes,
    bergsma,
    chains,
    constructions,
    descriptions,
    entities,
    evans,
    gathering,
    groups,
    it_patterns,
    membership,
    pairs,
    phrase,
    referring,
    rivals,
    stages,
    wording,
)
