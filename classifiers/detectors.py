"""What each detector looks at: is this a mention, is it expletive, is it new to the discourse."""

from dataclasses import replace

from antecede.classifiers.boosting.learner import Recipe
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

NADA_COUNTS = tuple(f"count_4gram_{gap}_{word}" for gap in range(1, 5) for word in ("it", "they"))
"""All that a compact count table holds."""

_OUTLINE = (
    *("phrase_type", "opening", "head_tag", "relation", "preposition", "governor_tag", "length"),
    *("words_after_head", "words_into_sentence", "noun_class", "head_frequency"),
    *("same_head_earlier", "same_head_later", "tag_before", "tag_after"),
)
"""What the resolver's detectors see of any mention. The rankers need it too, so it costs little."""

MENTION = Recipe(
    [*_OUTLINE, "phrase_words", "is_first_conjunct", "capitalised_head", "capitalised_premodifier"],
    rounds=120,
    settings={"learning_rate": 0.1, "num_leaves": 31, "feature_fraction": 0.7},
)

EXPLETIVE = Recipe(
    [
        *names_in("evans-position", "evans-surface", "evans-patterns", "evans-proximity"),
        *names_in("bergsma-counts", "construction", "it-patterns"),
        *("relation", "from_treebank"),
    ],
    rounds=400,
    settings={
        "learning_rate": 0.04,
        "num_leaves": 20,
        "extra_trees": True,
        "min_data_in_leaf": 10,
        "feature_fraction": 0.4,
        "lambda_l2": 2,
    },
    increasing=[
        *("fits_a_construction", "has_clausal_subject", "signs_of_extraposition"),
        *("frame_words", "it_patterns", "it_to_they_in_frame"),
    ],
)

WORDING = Recipe(
    [
        *("wording", "phrase_type", "opening", "head_tag", "relation", "length", "noun_class"),
        *("words_after_head", "words_into_sentence", "head_frequency", "the_to_a_head"),
        *("tag_before", "tag_after", "personhood"),
    ],
    rounds=60,
    settings={"learning_rate": 0.15, "num_leaves": 31},
    increasing=["wording"],
    level=None,
)
"""Whether a noun phrase sounds new, whatever came before its sentence."""

CLAUSAL = Recipe(
    [
        *names_in("evans-position", "evans-tags", "vocabulary"),
        *("it_share", "they_share", "other_pronoun_share", "rare_word_share"),
        *("pronoun_lemma", "predicate_tag", "frame_words", "conversational"),
    ],
    rounds=150,
    settings={"learning_rate": 0.05, "num_leaves": 6, "feature_fraction": 0.4, "lambda_l2": 5},
)
"""Whether *it*, *this* or *that* points at a clause or an event, and not at a noun phrase."""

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

NEWNESS = replace(
    DISCOURSE_NEW,
    features=[
        *_OUTLINE,
        *names_in("stage"),
        *("direct_anaphora", "premodifiers_in_antecedent", "the_to_a_head", "predication"),
        *("personhood", "singular_personhood", "neuter", "collective", "conversational"),
    ],
)
"""The resolver's own. With the first pass in view, the rest of the 25 features add nothing."""

_ANY_MENTION = names_in(*DESCRIPTION_GROUPS, "form", "syntax", "meaning", "discourse", "vocabulary")

ANTECEDENTHOOD = replace(DISCOURSE_NEW, features=[*_ANY_MENTION, *names_in("referring")])

INFORMATION_STATUS = replace(
    DISCOURSE_NEW,
    features=_ANY_MENTION,
    rounds=80,
    settings={**DISCOURSE_NEW.settings, "learning_rate": 0.1},
)

KIND_OF_NEW = replace(
    INFORMATION_STATUS,
    features=[*_OUTLINE, "phrase_words", "the_to_a_head", "personhood", "singular_personhood"],
)
"""The resolver's own, for a first mention."""

NON_REFERRING = replace(
    INFORMATION_STATUS,
    features=[
        *names_in("form", "syntax", "neighbours", "vocabulary", "predicative", "referring"),
        *("length", "noun_class", "construction", "fits_a_construction"),
    ],
    settings={**INFORMATION_STATUS.settings, "min_data_in_leaf": 15, "lambda_l2": 3},
)
