"""How the value of a numeric feature is put into words."""

# For numbers: the sentence from each least value on, the highest first. {a} is the anaphor, {c} the
# candidate, {it} whichever one the feature is of, and {n} the value.
SCALES: dict[str, tuple[tuple[float, str], ...]] = {
    "sentences_apart": (
        (2, "{c} is {n} sentences back"),
        (1, "{c} is in the last sentence"),
        (0, "{c} is in the same sentence"),
    ),
    "mentions_apart": ((2, "{c} is {n} mentions back"), (0, "{c} is the nearest mention")),
    "words_apart": (
        (2, "{c} is {n} words back"),
        (0, "{c} comes just before"),
        (-1e9, "{a} is inside {c}"),
    ),
    "paragraphs_apart": (
        (1, "{c} is in an earlier paragraph"),
        (0, "{c} is in the same paragraph"),
    ),
    "rivals_between": (
        (0.5, "something else that agrees with {a} comes between"),
        (0, "nothing between agrees with {a}"),
    ),
    "subjects_between": (
        (1, "another subject comes between"),
        (0, "no other subject comes between"),
    ),
    "own_lemmas_between": ((1, "another {a} comes between"), (0, "no other {a} comes between")),
    "same_heads_between": (
        (1, "their head noun is also used in between"),
        (0, "{c} is the last with that head"),
        (-1, "their heads differ"),
    ),
    "head_match": (
        (2, "{a} and {c} have the same head"),
        (1, "their heads begin alike"),
        (0, "{a} and {c} have different heads"),
    ),
    "same_text": ((1, "{a} and {c} are the same words"), (-1, "their words differ")),
    "same_core": (
        (1, "they have the same modifiers and head"),
        (-1, "their modifiers or heads differ"),
    ),
    "word_overlap": (
        (0.99, "they have the same content words"),
        (0.01, "they share some words"),
        (0, "they share no content word"),
    ),
    "words_new_in_anaphor": ((1, "{a} has words that {c} lacks"), (0, "{a} adds no word to {c}")),
    "words_dropped": ((1, "{c} has words that {a} lacks"), (0, "{a} has all the words of {c}")),
    "modifiers_new_in_anaphor": (
        (1, "{a} has a modifier that {c} lacks"),
        (0, "{a} adds no modifier"),
    ),
    "name_included": (
        (0.99, "one name is a part of the other"),
        (0, "their names differ"),
        (-1, "they are not both names"),
    ),
    "number_difference": (
        (0.5, "{a} is plural, and {c} is not"),
        (0, "{a} and {c} agree in number"),
        (-1, "{c} is plural, and {a} is not"),
    ),
    "personhood_difference": (
        (0.5, "one is a person, and the other is not"),
        (0, "they agree in being a person or not"),
    ),
    "type_fit": (
        (0.5, "{a} and {c} are the same type of thing"),
        (0.2, "{a} and {c} may be the same type of thing"),
        (0, "{a} and {c} are different types of thing"),
    ),
    "is_hypernym": (
        (1, "{a} is another word, or a wider one, for {c}"),
        (0, "{a} is no wider word for {c}"),
    ),
    "nested": ((1, "{a} is inside {c}"), (0, "{a} is not inside {c}")),
    "disjoint": (
        (1, "{c} is the subject, and {a} its plain object"),
        (0, "they are not subject and object of one verb"),
    ),
    "same_governor": ((1, "both depend on one word"), (0, "they depend on different words")),
    "same_clause": ((1, "both are in one clause"), (0, "they are in different clauses")),
    "candidate_is_local_subject": (
        (1, "{c} is the subject of the clause of {a}"),
        (0, "{c} is not the subject of the clause of {a}"),
    ),
    "describes_candidate": (
        (1, "one is said to be the other"),
        (0, "neither is said to be the other"),
    ),
    "same_relation": (
        (1, "{a} and {c} have the same role"),
        (-1, "{a} and {c} have different roles"),
    ),
    "same_governor_lemma": (
        (1, "they go with the same verb or noun"),
        (-1, "they go with different words"),
    ),
    "same_participant": (
        (1, "both stand for one party to the talk"),
        (0, "they stand for different parties"),
        (-1, "they are not both parties to the talk"),
    ),
    "entity_size": ((2, "{c} has had {n} mentions"), (0, "{c} has been mentioned once")),
    "entity_salience": (
        (1.3, "{c} has lately been prominent"),
        (0, "{c} has not lately been prominent"),
    ),
    "sentences_since_entity": (
        (2, "{c} was last mentioned {n} sentences ago"),
        (0, "{c} has just been mentioned"),
    ),
    "words_since_entity": ((0, "{c} was last mentioned {n} words ago"),),
    "entity_head_share": (
        (0.01, "{c} has been called by the head of {a}"),
        (0, "{c} has never been called by the head of {a}"),
    ),
    "entity_said_share": (
        (0.01, "{c} has been called {a} before"),
        (0, "{c} has not been called {a} before"),
    ),
    "entity_subject_share": (
        (0.5, "{c} has mostly been a subject"),
        (0, "{c} has seldom been a subject"),
    ),
    "is_latest_of_entity": (
        (1, "{c} is its entity's latest mention"),
        (0, "its entity has a later mention than {c}"),
    ),
    "first_pass_bridge": (
        (0.1, "a later phrase fits both {a} and {c}"),
        (0, "no later phrase fits both"),
    ),
    "first_pass_followers": (
        (0.5, "a later phrase seems to take up {it}"),
        (0, "little else seems to take up {it}"),
    ),
    "first_pass_anaphoricity": (
        (0.5, "{it} seems to take up something earlier"),
        (0, "{it} seems to be a first mention"),
    ),
    "first_pass_best": (
        (0.5, "an earlier phrase fits {it} well"),
        (0, "no earlier phrase fits {it} well"),
    ),
    "first_pass_plural": ((0.5, "an earlier plural fits {it}"), (0, "no earlier plural fits {it}")),
    "lemma_anaphoricity": (
        (0.5, "elsewhere here, the head of {it} mostly refers back"),
        (0, "the head of {it} seldom refers back elsewhere here"),
    ),
    "lemma_entities": (
        (0.7, "each use of the head of {it} seems to be of another thing"),
        (0, "the head of {it} keeps meaning one thing"),
    ),
    "mention_score": ((0.5, "{it} looks like a mention"), (0, "{it} hardly looks like a mention")),
    "wording_score": (
        (0, "{it} is worded like something new"),
        (-1e9, "{it} is worded like something known"),
    ),
    "clause_score": (
        (0.3, "{it} seems to point at a clause"),
        (0, "{it} does not seem to point at a clause"),
    ),
    "expletive_score": ((0.3, "{it} may be expletive"), (0, "{it} does not look expletive")),
    "people_score": ((0.5, "{it} is of people"), (0, "{it} is not of people")),
    "abstract_score": ((0.5, "{it} is abstract"), (0, "{it} is concrete")),
    "personhood": ((0.5, "{it} is a person"), (0, "{it} is no single person")),
    "neuter": ((0.5, "{it} is a thing"), (0, "{it} is no single thing")),
    "plural": ((1, "{it} is plural"), (0, "{it} is singular")),
    "length": ((2, "{it} has {n} words"), (0, "{it} is one word")),
    "words_into_sentence": ((1, "{it} does not open its sentence"), (0, "{it} opens its sentence")),
    "depth": ((3, "{it} is deep in its sentence"), (0, "{it} is near the top of its sentence")),
    "same_head_earlier": (
        (1, "the head of {it} has been used before"),
        (0, "the head of {it} has not been used before"),
    ),
    "same_head_later": (
        (1, "the head of {it} is used again later"),
        (0, "the head of {it} is not used again"),
    ),
    "sentences_in_text": ((8, "the text is long"), (0, "the text is short")),
    "sentences_before": ((8, "much text comes before"), (0, "little text comes before")),
    "link_source": ((0, "links are drawn as in the main corpus"),),
    "best_head_match": (
        (2, "the likeliest antecedent has the head of {it}"),
        (0, "the likeliest antecedent has another head"),
    ),
    "best_words_new_in_anaphor": (
        (1, "{it} has words that its likeliest antecedent lacks"),
        (0, "{it} adds no word to its likeliest antecedent"),
    ),
    "words_new_to_entity": (
        (1, "{a} has words that no mention of {c} has"),
        (0, "{a} adds no word to the mentions of {c}"),
    ),
    "entity_has_same_core": (
        (1, "{c} has had the modifiers and head of {a}"),
        (0, "{c} has never had the modifiers and head of {a}"),
    ),
    "head_frequency": (
        (1_000, "the head of {it} is a common word"),
        (0, "the head of {it} is a rare word"),
    ),
    # Pronouns.
    **{
        name: (
            (0.2, f"what is said of {{a}} is often said of {what}"),
            (-0.2, f"what is said of {{a}} is sometimes said of {what}"),
            (-1e9, f"what is said of {{a}} is seldom said of {what}"),
        )
        for name, what in {
            "noun_fits_frame": "the noun in {c}",
            "class_fits_frame": "things like {c}",
            "kind_fits_frame": "the kind of thing that {c} is",
        }.items()
    },
    "said_of_people": (
        (0.3, "what is said of {it} is often said of people"),
        (0, "what is said of {it} is mostly said of things"),
    ),
    "entity_played_that_part": (
        (1, "{c} has had the role of {a}, with the same word"),
        (0, "{c} has not had the role of {a} with the same word"),
    ),
    "candidate_commands": (
        (1, "{c} is the subject or object of a clause that holds {a}"),
        (0, "{c} is not the subject or object of a clause that holds {a}"),
    ),
    "candidate_is_outer_subject": (
        (1, "{c} is the subject of the clause around that of {a}"),
        (0, "{c} is not the subject of the clause around that of {a}"),
    ),
    "entity_is_local_subject": (
        (2, "{a} is an object, and {c} is its subject"),
        (1, "{c} is the subject of the clause that {a} is in"),
        (0, "{c} is not the subject of the clause that {a} is in"),
    ),
    "main_subjects_between": (
        (1, "the subject of a main clause comes between"),
        (0, "no subject of a main clause comes between"),
    ),
    "plurals_between_them": ((1, "a plural comes between"), (0, "no plural comes between")),
    "entity_opened_the_text": (
        (1, "{c} is what the text began with"),
        (0, "{c} is not what the text began with"),
    ),
    "entity_main_subjects": (
        (2, "{c} has been the subject of several sentences"),
        (1, "{c} has been the subject of one sentence"),
        (0, "{c} has not been the subject of a sentence"),
    ),
    "entity_has_that_lemma": (
        (1, "{c} was last called by a form of {a}"),
        (0, "{c} was last called by another word than {a}"),
    ),
    "is_main_subject": (
        (1, "{it} is the subject of its sentence"),
        (0, "{it} is not the subject of its sentence"),
    ),
    "animal_score": ((0.3, "{it} may be an animal"), (0, "{it} does not seem to be an animal")),
    "organisation_score": (
        (0.3, "{it} may be a firm or the like"),
        (0, "{it} does not seem to be a firm or the like"),
    ),
    # Expletive "it".
    "fits_a_construction": (
        (2, "{it} is in a pattern that is nearly always expletive"),
        (1, "{it} is in a pattern that is often expletive"),
        (0, "{it} is in none of the usual expletive patterns"),
    ),
    "has_clausal_subject": (
        (1, "a later clause seems to be the real subject"),
        (0, "no later clause seems to be the real subject"),
    ),
    "signs_of_extraposition": (
        (2, "there are {n} signs that {it} stands in for a later clause"),
        (0, "little says that {it} stands in for a later clause"),
    ),
    "it_share": ((0, "in raw text, the share of {it} between these words is {n}"),),
    # An entity as a member of a plural.
    "fitting_salience_rank": (
        (1.5, "other things that fit {a} are more prominent than {c}"),
        (0, "{c} is one of the two most prominent things that fit {a}"),
    ),
    "fitting_entities_between": (
        (1.5, "other things that fit {a} come after {c}"),
        (0, "{c} is one of the two nearest things that fit {a}"),
    ),
    "people_between": (
        (1.5, "several other people come after {c}"),
        (0, "at most one other person comes after {c}"),
    ),
    "recency_rank": (
        (2, "{n} other things have been mentioned since {c}"),
        (0, "{c} is one of the last two things mentioned"),
    ),
    "salience_rank": (
        (2, "{n} other things are more prominent than {c}"),
        (0, "{c} is one of the two most prominent things"),
    ),
    "fellow_conjuncts": ((1, "{c} was last in a list"), (0, "{c} was not last in a list")),
    "type_likeness": (
        (0.7, "{a} could be of the type of {c}"),
        (0, "{a} is hardly of the type of {c}"),
    ),
    "entity_personhood": ((0.5, "{c} is a person"), (0, "{c} is no single person")),
    "entity_plural_share": ((0.5, "{c} is a plural itself"), (0, "{c} is one thing")),
    # A plural as split.
    "best_set": ((-1e9, "the likeliest members score {n} as a set"),),
    "best_precision": (
        (0.5, "its likeliest members stand out from the rest"),
        (0, "no members stand out from the rest"),
    ),
    "best_all_are_people": (
        (0.5, "its likeliest members are all people"),
        (0, "its likeliest members are not all people"),
    ),
    "best_he_and_she": (
        (0.5, "its likeliest members are a he and a she"),
        (0, "its likeliest members are not clearly a he and a she"),
    ),
    "best_subject_and_partner": (
        (1, "one of its likeliest members has done something to or with another"),
        (0, "its likeliest members have not acted together"),
    ),
    "best_alike_in_setting": (
        (2, "its likeliest members were mentioned in like ways"),
        (0, "its likeliest members were mentioned in unlike ways"),
    ),
    "acts_together": (
        (1, "what is said of {it} is done together"),
        (0, "nothing after {it} speaks of acting together"),
    ),
    "only_counts": (
        (1, "{it} says only how many there are"),
        (0, "{it} does not just say how many there are"),
    ),
    "stated_number": ((2, "{it} says that there are {n}"), (0, "{it} states no number")),
}
SCALES["entity_type_fit"] = SCALES["type_fit"]
