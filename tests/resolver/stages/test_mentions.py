import pytest
from trees import parsed

from antecede.classifiers.entity_types import TypeGuesser
from antecede.resolver.stages.candidates import candidate_pairs
from antecede.resolver.stages.mentions import mention_table


@pytest.mark.parametrize(
    ("trees", "phrases"),
    [
        (
            "a/DT/2/det nurse/NN/0/root and/CC/5/cc a/DT/5/det porter/NN/2/conj",
            ["a nurse and a porter", "a nurse", "a porter"],
        ),
        ("Ann/NNP/4/nsubj is/VBZ/4/cop a/DT/4/det vet/NN/0/root ././4/punct", ["ann", "a vet"]),
        ("in/IN/3/case her/PRP$/3/nmod:poss van/NN/0/root", ["her van", "her"]),
        ("Ann/NNP/0/root ,/,/4/punct the/DT/4/det vet/NN/1/appos", ["ann", "the vet"]),
        ("Irene/NNP/0/root Walsh/NNP/1/flat", ["irene walsh"]),
        ("There/EX/2/expl is/VBZ/0/root time/NN/2/nsubj", ["time"]),
        ("Neither/RB/2/nsubj came/VBD/0/root soon/RB/2/advmod", ["neither"]),
    ],
)
def test_the_phrases_of_a_tree(knowledge, trees, phrases):
    mentions = mention_table(parsed(trees), knowledge).mentions
    assert [mention.text for mention in mentions if not mention.is_clause] == phrases


def test_a_name_is_a_candidate_however_far_back_it_is(knowledge):
    between = "Rain/NN/0/root\n" * 2_500
    table = mention_table(
        parsed(f"Irene/NNP/0/root Walsh/NNP/1/flat\n{between}Walsh/NNP/0/root"), knowledge
    )
    table = table.after(TypeGuesser().guess(table))
    *_, last = candidate_pairs(table)
    candidates = last.candidates[last.anaphors == len(table) - 1].tolist()
    assert 0 in candidates
    assert len(candidates) < 30


def test_no_two_phrases_cross_even_in_a_tangled_tree(knowledge):
    trees = "a/DT/3/det the/DT/4/det hat/NN/5/nsubj cat/NN/5/obj saw/VBD/0/root"
    spans = [(m.start, m.end) for m in mention_table(parsed(trees), knowledge).mentions]
    assert (0, 3) in spans
    assert not [(a, b) for a in spans for b in spans if a[0] < b[0] < a[1] < b[1]]
