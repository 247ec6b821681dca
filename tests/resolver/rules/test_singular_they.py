"""A named person is *they* where the text or the user says so, or nobody else fits."""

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


@pytest.mark.parametrize(
    ("text", "word", "name"),
    [
        ("Ask Susan whether they want tea.", "they", "Susan"),
        ("Remind Peter that their rent is due.", "their", "Peter"),
        ("Peter cut themself.", "themself", "Peter"),
        ("Susan mislaid their ticket.", "their", "Susan"),
        ("Sam promised they would write.", "they", "Sam"),
        ("Chris dropped their phone, so they bought one.", "they", "Chris"),
        ("Robin is a vet. They work at night.", "They", "Robin"),
        ("Robin is a vet. They work in York with their aunt.", "their", "Robin"),
        ("Ask your tutor if they mind.", "they", "your tutor"),
    ],
)
def test_they_is_one_person_if_nobody_else_fits(resolve, text, word, name):
    entity = resolve(text).find(word).entity
    assert (entity.name, entity.number, entity.gender) == (name, "singular", None)


@pytest.mark.parametrize(
    "text",
    [
        "Sam bought two lamps, and they broke.",
        "Sam phoned the bank, and they apologised.",
        "Sam met Chris, and they had lunch.",
        "Sam said she would come if they paid.",
        "Sam hates it when they close the road.",
        "Peter said they were out of milk.",
    ],
)
def test_they_has_another_reading(resolve, text):
    result = resolve(text)
    assert result.find("they").entity is not result.find(text.split()[0]).entity
