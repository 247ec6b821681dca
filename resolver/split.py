"""Split antecedents: which plurals gather up earlier entities, and which entities those are."""

from collections.abc import Sequence

import numpy as np

from antecede.classifiers.learner import Learner, Recipe
from antecede.features.entities import supply_entity_features
from antecede.features.groups import supply_gathering, supply_membership
from antecede.features.mention import Mention
from antecede.features.registry import names_in
from antecede.features.tables import Indices, MentionTable, PairTable
from antecede.features.words import NUMBERS

DETECTOR = Recipe(
    [
        *names_in("gathering"),
        *("phrase_type", "pronoun_lemma", "stated_number", "length", "singular_personhood"),
        *("first_pass_best", "first_pass_anaphoricity", "same_head_earlier", "has_speaker"),
        *("words_after_head", "has_premodifiers", "first_pass_plural"),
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
    increasing=["alike_co_arguments", "mentions_since_plural", "mentions_since_plural_people"],
    decreasing=["first_pass_plural"],
)

RANKER = Recipe(
    [
        *names_in("membership", "entity-salience", "entity-kind"),
        *("entity_head_share", "entity_class_match", "entity_is_co_argument", "is_hypernym"),
        *("head_in_candidate", "word_overlap", "shared_hypernyms", "nested", "same_speaker"),
        *("paragraphs_apart", "candidate_is_local_subject"),
        *("anaphor.pronoun_lemma", "anaphor.stated_number", "anaphor.singular_personhood"),
        *("candidate.relation", "candidate.phrase_type", "candidate.depth"),
        *("candidate.singular_personhood", "candidate.length", "candidate.embedded"),
    ],
    rounds=300,
    settings={
        "learning_rate": 0.03,
        "num_leaves": 12,
        "min_data_in_leaf": 20,
        "feature_fraction": 0.4,
        "bagging_fraction": 0.8,
        "bagging_freq": 1,
        "lambda_l2": 5,
        "cat_smooth": 50,
    },
)

# As in Yu et al. 2020.
_CANDIDATE_MENTIONS = 250
_FEWEST, _MOST = 2, 5


def may_be_split(mention: Mention) -> bool:
    """A plural pronoun or a definite plural: *they*, *both*, *the two firms*, *the couple*."""
    if mention.pronoun:
        return mention.pronoun.number == "plural"
    if mention.is_clause or mention.is_coordination:
        return False
    is_plural = mention.head.xpos in ("NNS", "NNPS") or mention.head.lower in NUMBERS
    return is_plural and mention.words[0].lower in ("the", "these", "those", "both", "all")


def possible_anaphors(table: MentionTable, entities: Sequence[int]) -> tuple[Indices, MentionTable]:
    """The rows that the detector judges, and their table."""
    rows = np.flatnonzero([may_be_split(mention) for mention in table.mentions])
    anaphors = table.select(rows)
    supply_gathering(anaphors, rows, table.mentions, entities)
    return rows, anaphors


def member_pairs(
    table: MentionTable, anaphors: Sequence[int], entities: Sequence[int]
) -> PairTable:
    """Each anaphor with the latest mention of each entity that could be one of its members.

    A mention whose entity is negative does not refer.
    """
    pairs = []
    for anaphor in anaphors:
        recent = range(max(anaphor - _CANDIDATE_MENTIONS, 0), anaphor)
        latest = {entities[row]: row for row in recent if entities[row] >= 0}
        latest.pop(entities[anaphor], None)
        pairs += [(anaphor, row) for row in sorted(latest.values())]
    result = PairTable(table, *np.array(pairs, dtype=np.intp).reshape(-1, 2).T)
    if pairs:
        supply_entity_features(result, entities, RANKER.features)
        supply_membership(result)
    return result


def choose_members(pairs: PairTable, ranker: Learner) -> dict[int, list[int]]:
    """For each anaphor, a mention of each member: those above one half, or else the top two."""
    probabilities = ranker.probabilities(pairs)
    mentions = pairs.table.mentions
    members = {}
    for rows in np.split(np.arange(len(pairs)), pairs.starts[1:]) if len(pairs) else []:
        anaphor = int(pairs.anaphors[rows[0]])
        likely = int((probabilities[rows] > 0.5).sum())
        stated = int(pairs.table.column("stated_number")[anaphor])
        count = stated or min(max(likely, _FEWEST), _MOST)
        chosen: list[int] = []
        for row in pairs.candidates[rows[np.argsort(-probabilities[rows], kind="stable")]].tolist():
            if len(chosen) < count and not any(
                _overlap(mentions[row], mentions[c]) for c in chosen
            ):
                chosen.append(row)
        if len(chosen) >= _FEWEST:
            members[anaphor] = sorted(chosen)
    return members


def _overlap(one: Mention, other: Mention) -> bool:
    """A coordination and its own conjunct cannot both be members."""
    return any(
        whole.is_coordination and whole.start <= part.start and part.end <= whole.end
        for whole, part in ((one, other), (other, one))
    )
