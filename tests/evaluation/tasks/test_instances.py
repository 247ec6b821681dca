import pytest
import samples
from trees import STORY, parsed

from antecede.corpus.reading import read_string
from antecede.evaluation.metrics.classification import calibration, classification
from antecede.evaluation.tasks.instances import LABELS


def labels(document, task):
    return [label for _, label in LABELS[task](document.with_heads())]


@pytest.mark.parametrize(
    ("trees", "expected"),
    [
        ("Tea/NN/0/root/Entity=(1)\nIt/PRP/0/root/Entity=(1)", "nominal-anaphoric"),
        ("Run/VB/0/root/Entity=(1)\nIt/PRP/0/root/Entity=(1)", "clause-anaphoric"),
        ("Run/VB/0/root/Entity=(1)\nDo/VB/0/root it/PRP/1/obj/Entity=(1)", "proaction"),
        ("It/PRP/0/root/Entity=(1)\nTea/NN/0/root/Entity=(1)", "cataphoric"),
        ("It/PRP/0/root/Entity=(1)", "discourse-topic"),
        ("It/PRP/2/expl rains/VBZ/0/root tea/NN/2/obj/Entity=(1)", "pleonastic"),
        ("We/PRP/2/nsubj/Entity=(1) made/VBD/0/root it/PRP/2/obj", "idiomatic"),
    ],
)
def test_evanss_seven_classes(trees, expected):
    assert labels(parsed(trees), "it-class") == [expected]


def test_labels_come_from_chains_members_and_bridges():
    (story,) = read_string(STORY, "a")
    assert labels(story, "antecedenthood") == [True] + [False] * 5
    assert labels(story, "chain-length") == ["2", "1", "1", "1", "1"]
    assert labels(story, "information-status") == [
        "new",
        "new",
        "aggregate",
        "new",
        "given",
        "inferrable",
    ]


def test_gums_own_information_status_is_preferred():
    document = parsed("# global.Entity = GRP-etype-infstat\nSun/NN/0/root/Entity=(1-place-acc:com)")
    assert labels(document, "information-status") == ["known"]


def test_marked_types_are_the_non_referring_labels():
    (tale,) = read_string(samples.CONLL_UA, "a")
    assert labels(tale, "non-referring") == ["referring"] * 3 + ["idiom"]


def test_named_classes_are_scored_one_by_one():
    report = classification(["a", "a", "b", "b"], ["a", "b", "b", "b"])
    assert (report["accuracy"], report["classes"]["a"]["recall"]) == (75, 50)
    assert report["macro_f1"] == pytest.approx((200 / 3 + 80) / 2, abs=1e-3)


def test_calibration_is_perfect_when_probabilities_are_frequencies():
    gold = [True, False, False, False]
    assert calibration(gold, [0.25] * 4) == {"brier": 18.75, "calibration_error": 0}
    assert calibration(gold, [0.75] * 4)["calibration_error"] == 50
