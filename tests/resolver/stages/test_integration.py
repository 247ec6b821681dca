"""Who has the last word, under each way to integrate the detectors."""

from dataclasses import replace

import numpy as np
import pytest
from trees import parsed

import antecede
from antecede import choices
from antecede.api.resolver import load_model
from antecede.resolver.classic.by_rules import RULES
from antecede.resolver.stages.detection import gather
from antecede.resolver.stages.entities import decide
from antecede.resolver.stages.integration import INTEGRATIONS

BUS = "A/DT/2/det bus/NN/0/root\nIt/PRP/0/root"


@pytest.fixture(scope="module")
def model():
    return load_model(None)


@pytest.mark.parametrize(
    ("ranker", "new", "expletive", "expected"),
    [
        # post-filter, pre-filter, features, ilp, none
        (0.9, 0.1, 0.0, "old old old old old"),
        (0.999, 0.95, 0.0, "new new old old old"),
        (0.5, 0.99, 0.0, "new new old new old"),
        (0.1, 0.01, 0.0, "new old new old new"),
        (0.01, 0.3, 0.0, "new old new new new"),
        (0.99, 0.1, 0.6, "non-referring non-referring old old old"),
        (0.1, 0.9, 0.9, "non-referring non-referring non-referring non-referring new"),
    ],
)
def test_when_the_ranker_and_the_detectors_disagree(model, ranker, new, expletive, expected):
    evidence = gather(model, parsed(BUS))
    evidence = replace(evidence, antecedent=np.array([ranker]), discourse_new=np.array([0.99, new]))
    evidence.table.supply("expletive_score", np.array([0, expletive]))
    models = [replace(model, integration=name) for name in INTEGRATIONS]
    found = [decide(m, evidence, model.thresholds).mentions[-1].status for m in models]
    assert found == expected.split()


def test_the_command_offers_every_integration_and_rule():
    assert (tuple(INTEGRATIONS), tuple(RULES)) == (choices.INTEGRATIONS, choices.RULES)


@pytest.mark.parametrize("integration", INTEGRATIONS)
def test_each_resolves_a_pronoun_and_an_empty_text(integration):
    resolver = antecede.load(integration=integration)
    assert resolver.resolve("Susan lost her map.").find("her").entity.name == "Susan"
    assert resolver.resolve("").mentions == []


def test_the_rules_are_a_whole_resolver():
    text = (
        "Susan showed Robert the red car. He liked it. It is good to agree. She took the blue car."
    )
    direct, same_head = (antecede.load(rules=name).resolve(text) for name in RULES)
    assert [direct.find(word).entity.name for word in ("He", "it")] == ["Robert", "the red car"]
    assert direct.find("It").type == "expletive"
    assert [result.find("the blue car").status for result in (direct, same_head)] == ["new", "old"]


@pytest.mark.parametrize(("article", "expected"), [("The", "new"), ("That", "old")])
def test_the_post_filter_needs_less_to_undo_the_link_of_a_phrase_with_the(model, article, expected):
    evidence = gather(model, parsed(f"A/DT/2/det bus/NN/0/root\n{article}/DT/2/det bus/NN/0/root"))
    evidence = replace(evidence, antecedent=np.array([0.9]), discourse_new=np.array([0.99, 0.5]))
    assert decide(model, evidence, model.thresholds).mentions[-1].status == expected
