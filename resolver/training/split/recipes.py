"""What each learner of split antecedents looks at, and its settings."""

from dataclasses import replace

from antecede.classifiers.boosting.learner import Recipe
from antecede.features.registry import names_in

GATE = Recipe(
    [
        *names_in("gathering", "rivals", "extent"),
        *("anaphor_role", "phrase_type", "stated_number", "length", "people_score"),
        *("first_pass_best", "first_pass_anaphoricity", "first_pass_plural", "same_head_earlier"),
        *("has_speaker", "words_after_head", "has_premodifiers", "in_quotation", "conversational"),
        *("said_of_things", "said_of_people"),
    ],
    rounds=150,
    settings={
        "learning_rate": 0.04,
        "num_leaves": 6,
        "min_data_in_leaf": 15,
        "feature_fraction": 0.6,
        "lambda_l2": 2,
        "min_data_per_group": 20,
    },
    increasing=[
        *("alike_co_arguments", "mentions_since_plural", "mentions_since_plural_people"),
        *("distributes", "only_counts", "acts_together"),
    ],
    decreasing=["first_pass_plural", "words_after_head", "said_of_things"],
)
DETECTOR = replace(
    GATE,
    features=[
        *GATE.features,
        *names_in("best-set"),
        *("opening", "abstract_score", "best_head_match", "lemma_anaphoricity", "said_of"),
    ],
    rounds=300,
    settings={
        **GATE.settings,
        "learning_rate": 0.05,
        "num_leaves": 24,
        "min_data_in_leaf": 10,
        "feature_fraction": 0.6,
        "lambda_l2": 5,
        "max_bin": 63,
    },
    increasing=[
        *GATE.increasing,
        *("best_set", "best_members_score", "best_weakest_member_score", "best_alike_in_type"),
        *("best_alike_in_head", "best_fit_to_head", "best_co_arguments", "singles_with_its_head"),
        "best_precision",
    ],
    decreasing=[*GATE.decreasing, "best_sentences_spanned", "best_we_without_speaker"],
)
PAIRS = Recipe(
    [
        *names_in("membership", "entity-salience"),
        *("entity_plural_share", "entity_personhood", "entity_is_people", "entity_speech_share"),
        *("entity_type_fit", "entity_head_share", "entity_class_match", "word_overlap", "nested"),
        *("anaphor.anaphor_role", "anaphor.people_score", "anaphor.abstract_score"),
        *("candidate.relation", "candidate.phrase_type", "candidate.depth", "candidate.length"),
        *("candidate.abstract_score", "candidate.enclosing_phrases", "paragraphs_apart"),
        *("entity_age", "candidate_is_local_subject", "same_clause", "anaphor.opening"),
        *("anaphor.relation", "candidate.preposition", "candidate.pronoun_lemma"),
        *("candidate.likely_type", "candidate.collective", "candidate.words_into_sentence"),
    ],
    rounds=200,
    settings={
        "extra_trees": True,
        "learning_rate": 0.1,
        "num_leaves": 16,
        "min_data_in_leaf": 20,
        "feature_fraction": 0.4,
        "lambda_l2": 5,
        "max_delta_step": 2,
        "max_bin": 31,
        "cat_smooth": 50,
    },
    increasing=[
        *("entity_salience", "entity_size", "entity_type_fit", "entity_head_share", "word_overlap"),
        *("named_in_anaphor", "has_anaphor_word_class", "entity_class_match", "fellow_conjuncts"),
    ],
    decreasing=[
        *("recency_rank", "salience_rank", "salience_rank_in_type", "fitting_entities_between"),
        *("sentences_since_entity", "paragraphs_apart", "nested", "candidate.enclosing_phrases"),
    ],
    level="entity",
)
SETS = Recipe(
    [
        *names_in("set-size", "set-likeness", "set-fit", "set-syntax"),
        *("weakest_member_score", "likelier_left_out", "anaphor.anaphor_role"),
    ],
    rounds=200,
    settings={
        "extra_trees": True,
        "learning_rate": 0.08,
        "num_leaves": 10,
        "min_data_in_leaf": 1,
        "min_sum_hessian_in_leaf": 1,
        "feature_fraction": 0.5,
        "lambda_l2": 3,
        "max_delta_step": 2,
        "max_bin": 15,
    },
    increasing=[
        *("alike_in_type", "alike_in_form", "alike_in_head", "alike_in_meaning", "alike_in_role"),
        *("fit_to_head", "co_arguments", "joined_by_with", "grouped_before"),
        *("alike_in_words", "alike_in_setting", "one_possesses_another"),
        *("subject_and_other", "subject_and_partner", "all_were_subjects"),
    ],
    decreasing=[
        *("number_misfit", "unlike_in_animacy", "unlike_in_number", "unlike_in_length"),
        *("we_without_speaker", "they_with_speaker", "conjuncts_left_out", "one_inside_another"),
        *("sentences_spanned", "likeness_left_out", "unlike_in_depth", "unlike_in_naming"),
    ],
    level="set",
)
"""Its trees add to `members_score`, so that with no trees the members are independent."""
