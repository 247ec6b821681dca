"""What each detector looks at: is this a mention, is it expletive, is it new to the discourse."""

from antecede.classifiers.learner import Recipe
from antecede.features.registry import names_in

DESCRIPTION_GROUPS = (
    *("direct-anaphora", "predicative", "proper-name", "functionality"),
    *("position", "surface", "antecedent"),
)
"""The 25 features of Poesio et al."""
EVANS_GROUPS = (
    *("evans-position", "evans-surface", "evans-lemmas"),
    *("evans-tags", "evans-patterns", "evans-proximity"),
)

MENTION = Recipe(
    [
        *names_in("form", "syntax", "neighbours", "vocabulary", "proper-name", "predicative"),
        *("length", "noun_class", "same_head_earlier", "same_head_later", "the_share_head"),
    ],
    rounds=120,
    settings={"learning_rate": 0.1, "num_leaves": 31, "feature_fraction": 0.7},
)

EXPLETIVE = Recipe(
    [*names_in(*EVANS_GROUPS, "bergsma-lexical", "bergsma-counts", "construction"), "relation"],
    rounds=300,
    settings={
        "learning_rate": 0.03,
        "num_leaves": 8,
        "min_data_in_leaf": 10,
        "feature_fraction": 0.3,
        "lambda_l2": 5,
    },
    increasing=["fits_a_construction", "has_clausal_subject", "frame_words", "it_to_they_in_frame"],
)

DISCOURSE_NEW = Recipe(
    names_in(*DESCRIPTION_GROUPS, "form", "syntax", "meaning", "discourse", "vocabulary", "stage"),
    rounds=200,
    settings={
        "learning_rate": 0.05,
        "num_leaves": 24,
        "min_data_in_leaf": 40,
        "feature_fraction": 0.5,
        "cat_smooth": 50,
    },
)
