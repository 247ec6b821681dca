"""Each of the 25 features of Poesio et al., on a description that has it and one that has not."""

import pytest

from antecede.classifiers.detectors import DESCRIPTION_GROUPS
from antecede.features.mentions.general import PHRASE_TYPES
from antecede.features.registry import FEATURES, names_in

A_CAR = "a/DT/2/det car/NN/0/root\n"
THE_CAR = "the/DT/2/det car/NN/0/root\n"
RED_CAR = "the/DT/3/det red/JJ/3/amod car/NN/0/root\n"
BLUE_CAR = "the/DT/3/det blue/JJ/3/amod car/NN/0/root\n"
ROOF = "the/DT/2/det roof/NN/0/root of/IN/5/case the/DT/5/det car/NN/2/nmod\n"
THIEF = "the/DT/2/det cook/NN/5/nsubj is/VBZ/5/cop the/DT/5/det thief/NN/0/root\n"
OTHER = "Rain/NN/0/root\n"
TITLE = "# newpar\n# newpar_block = head\n"

CASES = [
    ("direct_anaphora", A_CAR + OTHER + THE_CAR, "the car", 2),
    ("direct_anaphora", A_CAR + RED_CAR, "the red car", 1),
    ("direct_anaphora", RED_CAR + BLUE_CAR, "the blue car", -1),
    ("direct_anaphora", A_CAR + OTHER * 4 + THE_CAR, "the car", -1),
    ("direct_anaphora", THE_CAR + OTHER * 4 + THE_CAR, "the car", 5),
    ("direct_anaphora", A_CAR + RED_CAR + OTHER * 4 + THE_CAR, "the car", 5),
    ("apposition", "Ann/NNP/0/root the/DT/3/det cook/NN/1/appos", "the cook", 1),
    ("apposition", THIEF, "the cook", 0),
    ("copular", THIEF, "the cook", 1),
    ("copular", THIEF, "the thief", 2),
    ("copular", THE_CAR, "the car", 0),
    ("capitalised_head", "the/DT/2/det Senate/NNP/0/root", "the senate", 1),
    ("capitalised_head", THE_CAR, "the car", 0),
    ("capitalised_premodifier", RED_CAR.replace("red", "Danish"), "the danish car", 1),
    ("capitalised_premodifier", RED_CAR, "the red car", 0),
    ("superlative", RED_CAR.replace("red/JJ", "best/JJS"), "the best car", 1),
    ("superlative", RED_CAR, "the red car", 0),
    ("establishing_relative", THE_CAR, "the car", 0),
    ("establishing_relative", ROOF, "the roof of the car", 1),
    (
        "establishing_relative",
        THE_CAR[:-1] + " I/PRP/4/nsubj saw/VBD/2/acl:relcl",
        "the car i saw",
        2,
    ),
    ("establishing_relative", THE_CAR[:-1] + " to/TO/4/mark buy/VB/2/acl", "the car to buy", 3),
    ("in_title", TITLE + THE_CAR, "the car", 1),
    ("in_title", TITLE + OTHER + "# newpar\n" + THE_CAR, "the car", 0),
    ("in_first_paragraph", OTHER + THE_CAR, "the car", 1),
    ("in_first_paragraph", OTHER + "# newpar\n" + THE_CAR, "the car", 0),
    ("in_first_sentence", TITLE + OTHER + "# newpar\n" + THE_CAR, "the car", 1),
    ("in_first_sentence", OTHER + THE_CAR, "the car", 0),
    ("has_premodifiers", RED_CAR, "the red car", 1),
    ("has_premodifiers", THE_CAR, "the car", 0),
    ("embedded", ROOF, "the car", 1),
    ("embedded", THE_CAR, "the car", 0),
    ("length", ROOF, "the roof of the car", 5),
    ("premodifiers_in_antecedent", RED_CAR + THE_CAR, "the car", 1),
    ("premodifiers_in_antecedent", A_CAR + RED_CAR, "the red car", 0),
    ("antecedent_is_subsequent", A_CAR + THE_CAR + THE_CAR, "the car", 1),
    ("antecedent_is_subsequent", A_CAR + THE_CAR, "the car", 0),
    ("antecedent_is_identical", THE_CAR + THE_CAR, "the car", 1),
    ("antecedent_is_identical", A_CAR + THE_CAR, "the car", 0),
    ("antecedent_has_premodifiers", RED_CAR + THE_CAR, "the car", 1),
    ("antecedent_has_premodifiers", A_CAR + THE_CAR, "the car", 0),
    ("antecedent_is_embedded", ROOF + THE_CAR, "the car", 1),
    ("antecedent_is_embedded", A_CAR + THE_CAR, "the car", 0),
    ("antecedent_type", A_CAR + THE_CAR, "the car", PHRASE_TYPES.index("a-np")),
    ("antecedent_type", THE_CAR, "the car", -1),
]
RATIOS = [
    *[(f"the_{ratio}_head", "red", "sun", "red", "glass") for ratio in ("to_a", "share")],
    *[(f"the_{ratio}_phrase", "other", "hand", "long", "time") for ratio in ("to_a", "share")],
    *[(f"the_{ratio}_adjective", "same", "car", "small", "car") for ratio in ("to_a", "share")],
]


@pytest.mark.parametrize(("name", "trees", "words", "value"), CASES)
def test_value(mention, name, trees, words, value):
    assert FEATURES[name].function(mention(trees, words)) == value


@pytest.mark.parametrize("case", RATIOS)
def test_a_unique_thing_goes_with_the_more_than_an_ordinary_one(mention, case):
    unique, ordinary = (
        mention(RED_CAR.replace("red", adjective).replace("car", noun), f"the {adjective} {noun}")
        for adjective, noun in (case[1:3], case[3:])
    )
    assert FEATURES[case[0]].function(unique) > FEATURES[case[0]].function(ordinary)


def test_there_are_25_and_each_is_tested():
    assert len(names_in(*DESCRIPTION_GROUPS)) == 25
    assert {case[0] for case in CASES + RATIOS} == set(names_in(*DESCRIPTION_GROUPS))
    assert len(PHRASE_TYPES) == 20
