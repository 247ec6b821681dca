"""Mentions on empty nodes. The cases and their figures are those that ufal/corefud-scorer describes
in ZeroTestCases.README, at 648403b9."""

import re

import pytest

import antecede
from antecede import InputError

ABC = "1-2, 4-7 9, 11-12 13.1 15"
TWINS = "1-2, 4-7 9, 11-12 13.1 13.2"
APART = "1-2, 4-7 13.2, 9 11-12 13.1"
ELLIPSIS = "1-2, 4-7 11 {}, 13-14 19"
DROPPED = "1-2 12 {}, 4-7 19 {}"
HEADED, HOLDING = ELLIPSIS.format("15-17*2+15.1"), ELLIPSIS.format("15-17+15.1")
SUBJECT, SHARED = DROPPED.format("15.1/15:nsubj", ""), DROPPED.format("15.1/13:a|14:b|15:c", "")
_MENTION = re.compile(r"([\d.]+)(?:-([\d.]+))?(?:\*(\d))?(?:\+([\d.]+))?(?:/(\S+))?")


def written(path, entities):
    """Commas part the entities. A mention is FIRST-LAST*HEAD+EMPTY_NODE/DEPS."""
    marks, dependencies = {str(n): [] for n in range(1, 21)}, {}
    for number, entity in enumerate(entities.split(",")):
        for first, last, head, inside, deps in _MENTION.findall(entity):
            dependencies[first] = deps
            marks.setdefault(first, []).append(f"(e{number}-x-{head or 1}" + ")" * (not last))
            marks.setdefault(inside or first, [])
            if last:
                marks.setdefault(last, []).insert(0, f"e{number})")
    lines = [
        f"{node}\tw\t_\t_\t_\t_\t_\t_\t{dependencies.get(node) or '_'}\t"
        + (f"Entity={''.join(marks[node])}" if marks[node] else "_")
        for node in sorted(marks, key=float)
    ]
    path.write_text("\n".join(["# global.Entity = eid-etype-head", *lines, "", ""]))
    return path


@pytest.fixture
def score(tmp_path):
    def scored(key, response, match="head"):
        paths = written(tmp_path / "key.conllu", key), written(tmp_path / "own.conllu", response)
        report = antecede.score(*paths, match=match, singletons=True)
        return report["muc"]["f1"] / 100, report["bcub"]["f1"] / 100

    return scored


RIGHT, ONE_LOST, SOME = (1, 1), (2 / 3, 26 / 36), (1 / 2, 14 / 25)
MATCHED = {
    "ZA-1": (ABC, ABC, "partial", RIGHT),
    "ZA-2": (ABC, "1-2, 11-12 15", "partial", SOME),
    "ZB-1": (TWINS, TWINS, "partial", RIGHT),
    "ZC-1": (APART, APART, "partial", RIGHT),
    "ZD-1": (HEADED, HEADED, "head", RIGHT),
    "ZD-2-exact": (HEADED, HOLDING, "exact", RIGHT),
    "ZD-2-partial": (HEADED, HOLDING, "partial", RIGHT),
    "ZD-2-head": (HEADED, HOLDING, "head", ONE_LOST),
    "ZD-3-exact": (HEADED, ELLIPSIS.format("15-15.1"), "exact", ONE_LOST),
    "ZD-3-partial": (HEADED, ELLIPSIS.format("15-15.1"), "partial", RIGHT),
    "ZD-3-head": (HEADED, ELLIPSIS.format("15-15.1"), "head", ONE_LOST),
    "ZE-1-exact": (HOLDING, HEADED, "exact", RIGHT),
    "ZE-1-partial": (HOLDING, HEADED, "partial", RIGHT),
    "ZE-1-head": (HOLDING, HEADED, "head", ONE_LOST),
    "ZE-2-exact": (HOLDING, ELLIPSIS.format("15-15.1*2"), "exact", ONE_LOST),
    "ZE-2-partial": (HOLDING, ELLIPSIS.format("15-15.1*2"), "partial", RIGHT),
    "ZE-2-head": (HOLDING, ELLIPSIS.format("15-15.1*2"), "head", ONE_LOST),
    "ZF-1": (SUBJECT, SUBJECT, "head", RIGHT),
}
REFUSED = {
    "ZA-3": (ABC, "1-2, 4-7 9 9.1, 11-12 13.1 15 17, 19"),
    "ZA-4": (ABC, "1-2, 4-7 9 9.1, 11-12 17, 19"),
    "ZA-5": (ABC, "1-2, 4-7 9 10, 11-12 17.1, 19"),
    "ZB-2": (TWINS, "1-2, 11-12 13.1"),
    "ZC-2": (APART, "1-2, 11-12 13.1"),
    "ZF-2": (SUBJECT, DROPPED.format("17.1/15:nsubj", "")),
    "ZF-3": (SUBJECT, DROPPED.format("17.1/15:dep", "")),
    "ZF-4": (SUBJECT, DROPPED.format("15.1/15:dep", "13.1/15:nsubj")),
    "ZG-1": (SHARED, DROPPED.format("15.1/15:c", "")),
    "ZG-2": (SHARED, DROPPED.format("15.2/13:a|15:x", "15.1/13:a|18:x")),
    "ZG-3": (SHARED, DROPPED.format("15.2/13:a", "15.1/13:x|14:y|15:z")),
}


@pytest.mark.parametrize(("key", "response", "match", "expected"), MATCHED.values(), ids=MATCHED)
def test_on_the_keys_empty_nodes_the_figures_are_the_official(
    score, key, response, match, expected
):
    assert score(key, response, match) == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize(("key", "response"), REFUSED.values(), ids=REFUSED)
def test_zero_mentions_on_other_empty_nodes_are_refused(score, key, response):
    with pytest.raises(InputError, match="zero mentions, and its empty nodes are not"):
        score(key, response)
