"""A named person is *they* only where the text or the user says so."""

import pytest

import antecede


@pytest.fixture(scope="module")
def resolve():
    return antecede.load().resolve


@pytest.mark.parametrize(
    ("opening", "is_stated"),
    [
        ("Helen Ward (they/them) is a chemist.", True),
        ("Helen Ward (They / Them) is a chemist.", True),
        ("Helen Ward uses they/them pronouns.", True),
        ("Helen Ward's pronouns are they/them.", True),
        ("Helen Ward, who is nonbinary, is a chemist.", True),
        ("Helen Ward identifies as non-binary.", True),
        ("Helen Ward is not non-binary.", False),
        ("Helen Ward (she/her) is a chemist.", False),
    ],
)
def test_the_text_can_say_so(resolve, opening, is_stated):
    entity = resolve(f"{opening} Last year they moved to Leeds.").find("they", -1).entity
    assert entity.name.startswith("Helen Ward") == is_stated
    if is_stated:
        assert (entity.gender, entity.number, entity.type) == ("nonbinary", "singular", "person")


def test_the_user_can_say_so_and_overrules_the_text(resolve):
    text = "Helen said that they would call."
    told = antecede.load(genders={"Helen": "nonbinary"})
    assert told.resolve(text).find("they").entity.name == "Helen"
    assert resolve(text).find("they").entity.name != "Helen"
    other = antecede.load(genders={"Helen": "feminine"})
    assert (
        other.resolve("Helen is non-binary. They sing.").find("Helen").entity.gender == "feminine"
    )


@pytest.mark.parametrize(
    ("rest", "name"),
    [
        ("Peter wrote to the owners. They refused.", "the owners"),
        ("Peter bought three lamps. They were cheap.", "three lamps"),
        ("Peter met Tom. He waved.", "Tom"),
    ],
)
def test_a_nearer_plural_and_a_man_keep_their_pronouns(resolve, rest, name):
    result = resolve(f"Peter uses they/them pronouns. {rest}")
    assert result.find(rest.split(". ")[1].split()[0]).entity.name == name


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("A friend of Helen is non-binary. They sing.", "Helen"),
        ("Helen Ward (they/them) wrote to Helen Price.", "Helen Price"),
    ],
)
def test_it_is_said_of_nobody_else(resolve, text, name):
    assert resolve(text).find(name).entity.gender == "feminine"


def test_a_nonbinary_person_may_go_by_he(resolve):
    assert resolve("Peter is non-binary. He teaches maths.").find("He").entity.name == "Peter"
