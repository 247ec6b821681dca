"""Each rule acts on its construction and not on a control, and the record names it."""

import numpy as np
import pytest

import antecede
from antecede.api.resolver import load_model, with_trees
from antecede.corpus.formats.plain import from_text
from antecede.features.tables import PairTable
from antecede.resolver.explain.explanation import RULES as DESCRIPTIONS
from antecede.resolver.options import DEFAULTS
from antecede.resolver.pipeline import resolution_of
from antecede.resolver.rules.registry import RULES
from antecede.resolver.stages.integration import filter_links
from antecede.resolver.stages.linking import Limits, Links, bind, link
from antecede.resolver.stages.ranking import Ranking

BARRED = [
    (
        "contrasting_modifiers",
        "I saw the red car. I took the {} car.",
        "blue",
        "old",
        "the red car",
        "the {} car",
    ),
    ("clause_mates", "Susan saw {}.", "her", "herself", "susan", "{}"),
    ("reflexive_skips_subject", "Susan told Mary to wash {}.", "herself", "her", "susan", "{}"),
    ("different_callings", "A baker came. The {} left.", "pilot", "man", "a baker", "the {}"),
    ("fellow_conjuncts", "Tom {} I left.", "and", "said", "tom", "i"),
    ("object_describes_subject", "Susan came. She {} a vet.", "met", "is", "susan", "a vet"),
]
BOUND = [
    ("quoted_speaker", '"{} am tired," said Helen.', "I", "You"),
    ("reflexive", "Susan cut {}.", "herself", "himself"),
    ("cataphora", "When {} got home, Daniel made tea.", "he", "she"),
    ("speaking_for_others", "My wife and {} came. We ate.", "I", "Tom"),
]


@pytest.fixture(scope="module")
def model():
    return load_model(None)


def table_of(model, text):
    return resolution_of(model, with_trees(from_text(text, "a"), "builtin")).evidence.ranking.table


def pair_of(table, antecedent, anaphor):
    texts = [mention.text for mention in table.mentions]
    rows = np.array([[len(texts) - 1 - texts[::-1].index(anaphor)], [texts.index(antecedent)]])
    return PairTable(table, *rows, table.column("first_pass_label"))


def test_every_rule_has_a_description_and_a_case():
    assert all(DESCRIPTIONS.values())
    assert {name for name, *_ in BARRED + BOUND} == {n for n in RULES if RULES[n].kind != "trait"}


@pytest.mark.parametrize(("rule", "text", "word", "control", "antecedent", "anaphor"), BARRED)
def test_a_constraint_bars_a_link(model, rule, text, word, control, antecedent, anaphor):
    def overruled(word):
        pairs = pair_of(table_of(model, text.format(word)), antecedent, anaphor.format(word))
        ranking = Ranking(pairs, np.array([0.99]), model.second_pass)
        limits = filter_links(ranking, DEFAULTS, model.thresholds)
        return [
            *link(
                pairs, ranking.probabilities, Limits(limits.least, {}, limits.barred)
            ).overruled.values()
        ]

    assert (overruled(word), overruled(control)) == ([rule], [])


@pytest.mark.parametrize(
    ("text", "first", "second", "overruled"),
    [
        ("He came. She left.", "he", "she", ["one_gender"]),
        ("He came. He left.", "he", "he", []),
        ("ANN: I came.\nBO: I left.", "i", "i", ["one_speaker"]),
        ("ANN: I came. I left.\nBO: Why?", "i", "i", []),
    ],
)
def test_a_trait_keeps_two_entities_apart(model, text, first, second, overruled):
    pairs = pair_of(table := table_of(model, text), first, second)
    links = link(pairs, np.array([0.9]), Limits(np.full(len(table), 0.5)))
    assert [*links.overruled.values()] == overruled


@pytest.mark.parametrize(("rule", "text", "word", "control"), BOUND)
def test_a_binding_makes_a_link(model, rule, text, word, control):
    def made_by(word):
        size = len(mentions := table_of(model, text.format(word)).mentions)
        return [*bind(mentions, Links([-1] * size, [0] * size, range(size))).made_by.values()]

    assert (made_by(word), made_by(control)) == ([rule], [])


def test_an_explanation_names_the_rule(resolve):
    never = antecede.load(thresholds={"link": 0.999})
    bound = never.resolve("When he got home, Daniel made tea.").explain("Daniel")
    assert (bound.outcome, bound.rule, bound.overruled_by) == ('old: "he"', "cataphora", None)
    assert "A rule made the link. cataphora: A pronoun in an opening clause" in str(bound)
    barred = resolve("I saw the red car. I took the blue car.").explain("the blue car")
    assert ("the red car", "contrasting_modifiers") in [
        (c.text, c.barred_by) for c in barred.candidates
    ]
