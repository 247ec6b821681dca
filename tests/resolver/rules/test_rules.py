"""Each rule acts on its construction and not on a control, and the record names it."""

import random
from dataclasses import replace

import pytest

import antecede
from antecede.corpus.formats import markdown, plain
from antecede.resolver.rules.registry import RULES, RuleContext
from antecede.resolver.stages.clustering import Clustering, Restrictions

# The rule, a text, the word that makes it act and the one that does not, and the two mentions.
APART = [
    ("clause_mates", "Susan saw {}.", "her", "herself", "susan", "{}"),
    ("owner_and_owned", "Susan came. {} daughter stayed.", "Her", "The", "{}", "{} daughter"),
    ("fellow_conjuncts", "Tom {} I left.", "and", "said", "tom", "i"),
    ("another_one", "I broke a cup. I took {} cup.", "another", "the", "a cup", "{} cup"),
    ("own_infinitive", "The office needs a {} to check it.", "week", "clerk", "the office", "it"),
    ("no_firm_is_she", "We rang Tarn {}. She left.", "Holdings", "Holm", "tarn {}", "she"),
    ("oath_is_nobody", '"{} Lord! He is late."', "Good", "My", "{} lord", "he"),
    ("one_piece_of_code", "`a` is fast. {} is short.", "`b`", "`a()`", "`a`", "{}"),
    ("they_are_several", "Susan came. {} left.", "They", "She", "susan", "{}"),
    ("one_gender", "Mr. Holm came. {} left.", "She", "He", "mr. holm", "{}"),
    ("one_speaker", "ANN: I came.\nBO: Why?\n{}: My bus left.", "BO", "ANN", "i", "my"),
    ("one_person", "I came. {} left.", "He", "We", "i", "{}"),
    ("spoken_of", "ANN: I came.\nBO: Why?\nANN: {} Holm left.", "Susan", "Ann", "i", "{} holm"),
    ("speaker_apart", '"{} is late," said Tom.', "He", "It", "{}", "tom"),
    ("one_number", "The boys came. {} left.", "He", "They", "the boys", "{}"),
    ("one_name", "Susan Holm came. {} Holm left.", "Mary", "Dr.", "susan holm", "{} holm"),
    (
        "contrasting_modifiers",
        "I saw the red car. I took the {} car.",
        "blue",
        "old",
        "the red car",
        "the {} car",
    ),
    (
        "different_kinds",
        "Lung cancer is common. {} cancer is rare.",
        "Skin",
        "This",
        "lung cancer",
        "{} cancer",
    ),
    ("different_numbers", "Room 4 is cold. We sat in Room {}.", "9", "4", "room 4", "room {}"),
]
JOINED = [
    ("same_voice", '"I came, and {} left," said Helen.', "I", "you"),
    ("same_person_name", "Mrs. Holm came. Later {} Holm left.", "Mrs.", "Mr."),
    ("form_of_a_name", "Susan Holm came. Later {} left.", "Holm", "Mr. Holm"),
    ("stated_nickname", "Tom Reed, {} Ace, came.", "known as", "dressed as"),
    ("name_after_a_noun", "My {} Susan plays chess.", "friend", "friend says that"),
    ("speaker_named", "Ann: I won.\nBo: I met {} today.\nAnn: Yes.", "Ann", "Mary"),
    ("reflexive", "Susan cut {}.", "herself", "himself"),
    ("singular_they", "{} promised they would write.", "Sam", "The firm"),
    ("only_name_that_fits", "{} thanked Virginia. She left.", "Tom", "Susan"),
    ("former_and_latter", "We sell tea and coffee. The {} is cheap.", "latter", "shop"),
    ("speaking_for_others", "My wife and {} came. We ate.", "I", "Tom"),
    ("stated_alias", "Ann came. {} left.", "Nan", "Mary"),
]


@pytest.fixture(scope="module")
def text_of():
    resolver = antecede.load(aliases={"Ann": ["Nan"]})

    def text(words):
        read = markdown.from_text if "`" in words else plain.from_text
        evidence = next(resolver.resolve_documents([read(words, "a")])).resolution.evidence
        return RuleContext(evidence.ranking.table, evidence.voices.sure_speakers())

    return text


def test_every_rule_has_a_description_and_a_case():
    assert all(rule.description for rule in RULES.values())
    assert {name for name, *_ in APART + JOINED} == set(RULES)


@pytest.mark.parametrize(("rule", "words", "word", "control", "earlier", "later"), APART)
def test_a_rule_keeps_two_mentions_apart(text_of, rule, words, word, control, earlier, later):
    def is_barred(word):
        text = text_of(words.format(word))
        texts = [mention.text for mention in text.table.mentions]
        wanted = [own.format(word).lower() for own in (earlier, later)]
        if not set(wanted) <= set(texts):
            return False
        rows = texts.index(wanted[0]), len(texts) - 1 - texts[::-1].index(wanted[1])
        return Restrictions.of(replace(text, without=RULES.keys() - {rule})).clash(*rows) == rule

    assert (is_barred(word), is_barred(control)) == (True, False)


@pytest.mark.parametrize(("rule", "words", "word", "control"), JOINED)
def test_a_rule_offers_a_link(text_of, rule, words, word, control):
    counts = [
        len(list(RULES[rule].function(text_of(words.format(own))))) for own in (word, control)
    ]
    assert counts == [1, 0]


@pytest.mark.parametrize("seed", range(10))
def test_no_order_of_joins_brings_a_clash_together(text_of, seed):
    text = text_of("Mr. Holm met Mrs. Holm. He saw her. Her daughter saw him. The girl and I left.")
    size, chance, alone = len(text.table), random.Random(seed), Restrictions.of(text)
    clustering = Clustering(size, alone)
    for _ in range(40):
        clustering.join(chance.randrange(size), chance.randrange(size), 1.0)
    labels = clustering.labels().tolist()
    together = [(a, b) for a in range(size) for b in range(a) if labels[a] == labels[b]]
    assert together
    assert not [pair for pair in together if alone.clash(*pair)]
    for row, antecedent in enumerate(clustering.antecedents):
        assert (antecedent < 0) == (labels[row] == row)
        assert antecedent < 0 or (antecedent < row and labels[antecedent] == labels[row])


def test_an_explanation_names_the_rule(resolve):
    bound = resolve("We sell tea and coffee. The latter is cheap.").explain("The latter")
    assert (bound.outcome, bound.rule) == ('old: "coffee"', "former_and_latter")
    assert 'A rule made the link: "The latter" picks one of two like things' in str(bound)
    barred = resolve("I saw the red car. I took the blue car.").why_not(
        "the blue car", "the red car"
    )
    assert (barred.cause, barred.rule) == ("barred", "contrasting_modifiers")
