"""Entities hold together, and say what they are."""

import json

import pytest

import antecede
from antecede.features.names import Name, is_short_for


def same(result, one, other):
    return result.find(one).entity is result.find(other).entity


def test_a_husband_is_not_his_wife(resolve):
    result = resolve("Mr. Dell cooked while Mrs. Dell slept. She was tired. Mr. Dell was not.")
    assert (same(result, "Mr. Dell", "Mrs. Dell"), same(result, "She", "Mrs. Dell")) == (
        False,
        True,
    )
    assert result.find("Mr. Dell", 1).entity is result.find("Mr. Dell").entity


@pytest.mark.parametrize("job", ["nurse", "plumber", "secretary", "surgeon"])
def test_a_job_gives_no_gender(resolve, job):
    he, she = (
        resolve(f"The {job} said that {word} was late.").find(word) for word in ("he", "she")
    )
    assert (he.entity.name, she.entity.name) == (f"The {job}", f"The {job}")
    assert he.link_score == pytest.approx(she.link_score, abs=0.05)
    assert (he.entity.gender, she.entity.gender) == ("masculine", "feminine")
    assert resolve(f"The {job} was late.").entities[0].gender is None


def test_a_surname_or_an_unknown_name_has_no_gender_until_the_text_gives_one(resolve):
    texts = ("Dr. Kemp left.", "Oyelaran left.", "Oyelaran lost her hat.", "Susan left.")
    assert [resolve(text).entities[0].gender for text in texts] == [
        None,
        None,
        "feminine",
        "feminine",
    ]


def test_an_entity_says_what_it_is(resolve):
    result = resolve("Susan Holm moved to Norway. Later Ms. Holm bought two boats.")
    found = [(e.type, e.gender, e.number, e.aliases) for e in result.entities]
    assert found == [
        ("person", "feminine", "singular", ["Susan Holm", "Ms. Holm"]),
        ("place", None, "singular", ["Norway"]),
        ("object", None, "plural", []),
    ]


def test_a_mention_has_its_antecedent_and_its_sentence(resolve):
    result = resolve("Susan bought a lamp. It broke.")
    lamp, it = result.find("a lamp"), result.find("It")
    assert (result.mentions[it.antecedent], it.sentence, 0.5 < it.link_score < 1) == (lamp, 1, True)
    assert (lamp.antecedent, lamp.link_score, lamp.sentence) == (None, None, 0)


@pytest.mark.parametrize(
    ("short", "courtesy", "gender", "fits"),
    [
        ("walsh", "", "", True),
        ("irene", "", "", True),
        ("i walsh", "", "", True),
        ("irene walsh", "mrs", "feminine", True),
        ("walsh", "mr", "masculine", False),
        ("tom walsh", "", "", False),
        ("walsh irene", "", "", False),
    ],
)
def test_the_forms_of_a_name(short, courtesy, gender, fits):
    full = Name(("irene", "may", "walsh"), "", "feminine")
    assert is_short_for(Name(tuple(short.split()), courtesy, gender), full) == fits


def test_a_user_may_state_a_gender():
    text = "Robin met Kim. She was late."
    for name, other in (("Robin", "Kim"), ("Kim", "Robin")):
        result = antecede.load(genders={name: "feminine", other: "masculine"}).resolve(text)
        assert result.find("She").entity.name == name


def test_a_user_may_state_aliases(run, resolve):
    text = "Susan Holm came. Then the Captain left. Later Pip came back."
    assert not same(resolve(text), "Susan Holm", "Pip")
    aliases = ["--alias", "Susan Holm=Pip", "--alias", "Susan Holm=the captain"]
    (entity,) = json.loads(run("resolve", "--text", text, "--to", "json", *aliases).stdout)[
        "entities"
    ]
    assert entity["aliases"] == ["Susan Holm", "Captain", "Pip"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"genders": {"Kim": "female"}}, "masculine, feminine, neuter"),
        ({"genders": {"": "feminine"}}, "is not a name"),
        ({"aliases": {"Ann": "Nan", "Nancy": ["Nan"]}}, "both Ann and Nancy"),
    ],
)
def test_a_statement_that_makes_no_sense_is_refused(options, message):
    with pytest.raises(ValueError, match=message):
        antecede.load(**options)


def test_in_ontonotes_style_an_indefinite_is_no_anaphor():
    resolver = antecede.load(style="ontonotes")
    result = resolver.resolve("Parents love children. Children need parents, and they need toys.")
    assert all(m.status == "new" or m.text == "they" for m in result.mentions)
    assert resolver.resolve("We saw a boat. The boat sank.").find("The boat").status == "old"
