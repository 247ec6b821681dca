"""What one stage of the resolver tells a later one."""

from antecede.features.registry import supplied

_OF_MENTIONS = {
    "mention_score": "The mention filter's probability.",
    "expletive_score": "The expletive detector's probability.",
    "people_score": "The probability that it is of a person or of people.",
    "abstract_score": "The probability that it is of something abstract or of an event.",
    "clause_score": "The probability that *it*, *this* or *that* points at a clause.",
    "wording_score": "The log odds that a noun phrase is new, from its own sentence alone.",
    "first_pass_anaphoricity": "The first pass's probability that it has an antecedent.",
    "first_pass_best": "The first pass's probability for its likeliest entity.",
    "first_pass_plural": "The first pass's probability for antecedents that *they* could take up.",
    "lemma_anaphoricity": "The mean of that probability over the other mentions with its lemma.",
    "lemma_entities": "The first pass's entities with its lemma, for each mention with it.",
    "first_pass_followers": "The first pass's expected number of mentions that link to it.",
}
BEST_CANDIDATE = (
    *(
        "head_match",
        "adjectives_clash",
        "words_new_in_anaphor",
        "word_overlap",
    ),
    *(
        "sentences_apart",
        "same_possessor_entity",
        "describes_candidate",
        "entity_size",
        "entity_type_fit",
    ),
)
_OF_MENTIONS |= {
    f"best_{name}": f"`{name}` for the first pass's likeliest antecedent."
    for name in BEST_CANDIDATE
}
_OF_PAIRS = {
    "first_pass": "The first pass's probability for the pair.",
    "first_pass_entity": "The first pass's probability for all mentions of the candidate's entity.",
    "first_pass_share": "That, as a share of the probability of all the anaphor's candidates.",
    "first_pass_rank": "How many of the anaphor's candidates the first pass likes better.",
    "first_pass_bridge": "How far later mentions are drawn to both of the two.",
    "is_latest_of_entity": "The candidate is the last mention of its entity before the anaphor.",
    "same_possessor_entity": "Their possessors are one entity in the first pass; -1 without two.",
}
for _name, _description in _OF_MENTIONS.items():
    supplied(_name, _description, group="stage", level="mention")
supplied(
    "discourse_new_score",
    "The discourse-new detector's probability.",
    group="late-stage",
    level="mention",
)
supplied(
    "likely_type",
    "Its likeliest type of entity: `person`, `place`, `event`...",
    group="stage",
    level="mention",
    kind="category",
)
supplied(
    "from_treebank",
    "In training, the label is a treebank's `expl`, which leaves out idioms and times.",
    group="training",
    level="mention",
)
for _name, _description in _OF_PAIRS.items():
    supplied(_name, _description, group="pair-stage", level="pair")
