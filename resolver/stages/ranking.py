"""Rank antecedents in two passes: mention against mention, then with whole entities in view."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from antecede.classifiers.boosting.learner import Learner, Recipe, Scores
from antecede.classifiers.boosting.ranking import softmax
from antecede.features.links.first_pass import supply
from antecede.features.phrase import Phrase
from antecede.features.registry import names_in
from antecede.features.tables import Indices, MentionTable, PairTable

PAIR_GROUPS = ("distance", "string", "agreement", "binding", "parallelism", "speech")
ENTITY_GROUPS = ("entity-salience", "entity-history", "entity-kind", "entity-fit")


def of_both(*names: str) -> list[str]:
    return [f"{side}.{name}" for side in ("anaphor", "candidate") for name in names]


FIRST_PASS = Recipe(
    [
        *names_in(*PAIR_GROUPS),
        *of_both("phrase_type", "pronoun_lemma", "relation", "noun_class", "length", "plural"),
        *of_both("personhood", "neuter", "likely_type", "predication", "same_head_earlier"),
        *of_both("mention_score", "wording_score", "words_into_sentence", "head_frequency"),
        *("anaphor.opening", "anaphor.clause_score", "anaphor.the_to_a_head"),
        *("anaphor.contrasting", "candidate.singular_personhood", "candidate.depth"),
    ],
    rounds=100,
    settings={
        "learning_rate": 0.15,
        "num_leaves": 63,
        "min_data_in_leaf": 50,
        "min_sum_hessian_in_leaf": 2,
        "lambda_l2": 20,
        "max_delta_step": 3,
        "feature_fraction": 0.6,
        "max_bin": 63,
        "cat_smooth": 30,
    },
    increasing=["gender_fit", "type_fit", "is_hypernym", "acronym"],
    decreasing=["adjectives_clash", "disjoint", "modifiers_new_in_anaphor", "words_new_in_anaphor"],
    level="pair",
)
SECOND_PASS = Recipe(
    [
        *FIRST_PASS.features,
        *names_in(*ENTITY_GROUPS, "pair-stage"),
        *of_both("first_pass_anaphoricity", "first_pass_followers"),
        *of_both("lemma_anaphoricity", "lemma_entities", "same_head_later", "collective"),
        *of_both("tag_before", "tag_after", "head_tag", "governor_tag", "preposition"),
        *of_both("words_after_head", "copular", "people_score", "abstract_score"),
        *("anaphor.conversational", "anaphor.singular_personhood", "anaphor.first_pass_best"),
    ],
    rounds=320,
    settings={
        **FIRST_PASS.settings,
        "learning_rate": 0.06,
        "cat_l2": 50,
        "cat_smooth": 100,
        "max_cat_threshold": 8,
        "path_smooth": 50,
        "num_leaves": 40,
        "feature_fraction": 0.25,
    },
    increasing=[
        *FIRST_PASS.increasing,
        "first_pass",
        "first_pass_entity",
        "first_pass_share",
        "entity_gender_fit",
        "entity_type_fit",
    ],
    decreasing=FIRST_PASS.decreasing,
    level="entity",
)

SECOND_PASS_WITH_DETECTORS = replace(
    SECOND_PASS,
    features=[*SECOND_PASS.features, *of_both("expletive_score", "discourse_new_score")],
)
"""For the integration that shows the ranker the detectors' scores."""

_FIRST_LINK = 0.4
_MOST_KEPT = 8
_LEAST_KEPT = 0.003


@dataclass(slots=True)
class Links:
    """For each mention, its best antecedent (or -1) and the probability of that entity."""

    antecedents: list[int]
    strengths: list[float]
    entities: list[int]
    """Each mention's entity, named by the number of its first mention."""


def link(pairs: PairTable, probabilities: Scores, least: Scores) -> Links:
    """Left to right, join each mention to its likeliest entity if that reaches its `least`.

    An entity's probability is the sum over its mentions, which would otherwise split the vote.
    No entity is both *he* and *she*, or the *I* of two speakers.
    """
    mentions, size = pairs.table.mentions, len(pairs.table)
    links = Links([-1] * size, [0.0] * size, list(range(size)))
    traits, entities = [_traits(m) if m.is_pronoun else {} for m in mentions], links.entities
    candidates, values, needed = pairs.candidates.tolist(), probabilities.tolist(), least.tolist()
    bounds = pairwise([*pairs.starts.tolist(), len(pairs)])
    for anaphor, (start, end) in zip(pairs.anaphors[pairs.starts].tolist(), bounds, strict=True):
        totals: dict[int, float] = {}
        likeliest: dict[int, int] = {}
        possible, own = 1.0, traits[anaphor]
        for row in range(start, end):
            entity = entities[candidates[row]]
            if own and (other := traits[entity]) and own | other != other | own:
                possible -= values[row]
            elif entity not in totals:
                totals[entity], likeliest[entity] = values[row], row
            else:
                totals[entity] += values[row]
                if values[row] > values[likeliest[entity]]:
                    likeliest[entity] = row
        if not totals:
            continue
        best = max(totals, key=totals.__getitem__)
        links.strengths[anaphor] = totals[best] / max(possible, totals[best], 1e-9)
        if links.strengths[anaphor] >= needed[anaphor]:
            links.antecedents[anaphor], entities[anaphor] = candidates[likeliest[best]], best
            traits[best] |= own
    return links


def _traits(mention: Phrase) -> dict[str, str]:
    if mention.lemma in ("he", "she"):
        return {"gender": mention.lemma}
    if mention.lemma == "i" and not mention.voice.quotation:
        return {"speaker": mention.voice.speaker}
    return {}


def first_pass(table: MentionTable, blocks: Iterable[PairTable], ranker: Learner) -> PairTable:
    """The pairs that are worth a second look, with what the first pass made of them."""
    anaphors, candidates, kept = [np.zeros(0, np.intp)], [np.zeros(0, np.intp)], [np.zeros(0)]
    for block in blocks:
        probabilities = softmax(ranker.scores(block), block.starts)
        rows = _best_rows(block, probabilities)
        anaphors.append(block.anaphors[rows])
        candidates.append(block.candidates[rows])
        kept.append(probabilities[rows])
    pairs = PairTable(table, np.concatenate(anaphors), np.concatenate(candidates))
    pairs.supply("first_pass", np.concatenate(kept))
    links = first_links(pairs)
    table.supply("first_pass_label", np.array(links.entities, dtype=np.intp))
    table.supply("first_pass_best", np.array(links.strengths))
    pairs.supply_entities(links.entities)
    supply(pairs)
    return pairs


def first_links(pairs: PairTable) -> Links:
    return link(pairs, pairs.column("first_pass"), np.full(len(pairs.table), _FIRST_LINK))


def _best_rows(pairs: PairTable, probabilities: Scores) -> Indices:
    is_likely = (pairs.ranks(probabilities) < _MOST_KEPT) & (probabilities >= _LEAST_KEPT)
    return np.flatnonzero(is_likely)
