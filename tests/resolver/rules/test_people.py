"""A person is one entity, whatever form their name takes, and has a sensible name."""

import csv
import io

import pytest

from antecede.corpus.document import Markable, Profile
from antecede.corpus.naming import entity_names


def entities(result, *texts):
    return {m.entity for m in result.mentions if m.text in texts}


def cast(result):
    return {row["name"]: row for row in csv.DictReader(io.StringIO(result.to("cast")))}


ROUTINE = "Tilda swept the yard, and she sang. Tilda fed her hens. Tilda said that she was tired. "


@pytest.mark.parametrize(
    "slip",
    [
        '"Come here, Tilda," said Tilda.',
        "Tilda saw Tilda.",
        "Little Tilda ran off. Later, tall Tilda came back.",
        "Tilda and Robert left.",
        "Tilda lost his hat.",
    ],
)
def test_one_doubtful_sentence_does_not_cut_a_name_in_two(resolve, slip):
    result = resolve(f"{ROUTINE * 2}\n\n{slip}\n\n{ROUTINE * 2}")
    (tilda,) = {m.entity for m in result.mentions if m.text.endswith("Tilda")}
    assert tilda.gender == "feminine"


def test_many_pronouns_overrule_what_a_given_name_suggests(resolve):
    result = resolve(ROUTINE.replace("Tilda", "George Varley") * 2)
    (george,) = entities(result, "George Varley", "she", "her")
    assert george.gender == "feminine"


def test_two_who_are_often_told_apart_stay_apart(resolve):
    result = resolve("Old Osric slept. Young Osric worked. " * 4)
    old, young = entities(result, "Old Osric"), entities(result, "Young Osric")
    assert (len(old), len(young), old == young) == (1, 1, False)


def test_a_surname_goes_to_the_one_whose_pronouns_it_takes(resolve):
    text = "Mr. Lucas Varley had a sister. Edith Varley came to tea.\n\n"
    result = resolve(text + "Varley lit his pipe. The rain fell.\n\n" * 4)
    assert len(entities(result, "Mr. Lucas Varley", "Varley")) == 1
    assert result.find("Edith Varley").entity.aliases == ["Edith Varley"]


def test_a_narrator_tells_a_son_from_his_father(resolve):
    story = "Peter ran to school. The bell rang. Mr. Varley read the paper.\n\n" * 5
    result = resolve(f"Peter Varley was ten.\n\n{story}")
    son, father = entities(result, "Peter Varley", "Peter"), entities(result, "Mr. Varley")
    assert (len(son), len(father), son == father) == (1, 1, False)
    alone = resolve(f"Peter Varley was fifty.\n\n{story.replace('Peter', 'A girl')}")
    assert len(entities(alone, "Peter Varley", "Mr. Varley")) == 1


@pytest.mark.parametrize(
    "statement",
    [
        'Walter "Buzz" Lindqvist mends boats.',
        "Walter “Buzz” Lindqvist mends boats.",
        "Walter 'Buzz' Lindqvist mends boats.",
        "Walter (Buzz) Lindqvist mends boats.",
        'Walter Lindqvist, known as "Buzz," mends boats.',
        "Walter Lindqvist, known to his friends as Buzz, mends boats.",
        "Walter Lindqvist, nicknamed Buzz, mends boats.",
        "Walter Lindqvist (aka Buzz) mends boats.",
        "Walter Lindqvist, whom everyone calls Buzz, mends boats.",
        "Walter Lindqvist goes by the name Buzz.",
    ],
)
def test_a_nickname_that_the_text_states(resolve, statement):
    entity = resolve(f"{statement} Buzz starts work at five.").find("Buzz", -1).entity
    assert (entity.name[:6], entity.name[-9:], entity.type) == ("Walter", "Lindqvist", "person")


@pytest.mark.parametrize(
    "text",
    [
        "Walter Lindqvist is not known as Buzz.",
        "Walter Lindqvist, who called Buzz, mends boats.",
        "Walter Lindqvist went by Buzz.",
    ],
)
def test_no_nickname_is_stated(resolve, text):
    assert resolve(text).resolution.partition.context.nicknames == {}


@pytest.mark.parametrize("who", ["aunt Susan", "aunt Oyelaran", "friend Susan"])
def test_a_noun_and_the_name_after_it_are_one_person(resolve, who):
    (alias,) = resolve(f"My {who} plays chess. She wins.").find("She").entity.aliases
    assert alias == who.split()[1]


def test_every_member_of_a_list_is_one_of_them(resolve):
    result = resolve("Carl, Nina, Omar and Ruth opened a shop, and they did well.")
    members = result.find("they").entity.members
    assert [member.name for member in members] == ["Carl", "Nina", "Omar", "Ruth"]


def test_an_oath_is_not_in_the_cast(resolve):
    result = resolve('"Good Lord! You are wet," said Tom. "Good Lord!" said Susan.')
    assert set(cast(result)) == {"Tom", "Susan"}


def test_a_turn_is_a_quotation_in_the_cast(resolve):
    found = cast(resolve("Ann: I came. It rained.\nBo: The bus is late.\nAnn: I know."))
    assert {name: row["quotations"] for name, row in found.items()} == {"Ann": "2", "Bo": "1"}


def name_of(resolve, text, *phrases):
    """If those phrases, wherever they stand, were one person."""
    document = resolve(text).document
    document.mentions = [
        Markable(own.spans, "one", own.head)
        for own in document.mentions
        if document.text_of(own.spans) in phrases
    ]
    document.profiles = {"one": Profile("person")}
    return entity_names(document)["one"]


@pytest.mark.parametrize(("times", "name"), [(2, "Edgar"), (20, "The lodger")])
def test_a_name_in_passing_does_not_name_a_stranger(resolve, times, name):
    text = "The lodger coughed. " * times + "Edgar left."
    assert name_of(resolve, text, "The lodger", "Edgar") == name


@pytest.mark.parametrize(
    ("text", "phrases", "name"),
    [
        ('"My dear boy, sit down." The clerk sat.', ("My dear boy", "The clerk"), "The clerk"),
        ("He stood like a statue.", ("He", "a statue"), "He"),
        ("The cook, who was tired, left.", ("The cook, who was tired",), "The cook"),
        ("We like a guest. She sings.", ("a guest", "She"), "a guest"),
        ("A Mr. Dell rang. He left.", ("A Mr. Dell", "He"), "A Mr. Dell"),
        ("They saw me.", ("me",), "I"),
        ("Mrs. Dell, who keeps bees, came.", ("Mrs. Dell, who keeps bees",), "Mrs. Dell"),
    ],
)
def test_a_person_has_a_plain_name(resolve, text, phrases, name):
    assert name_of(resolve, text, *phrases) == name


@pytest.mark.parametrize(("times", "name"), [(2, "a fool"), (40, "I")])
def test_a_word_in_passing_does_not_name_the_narrator(resolve, times, name):
    assert name_of(resolve, "I left. " * times + "I was a fool.", "I", "a fool") == name


@pytest.mark.parametrize(
    ("text", "word", "name"),
    [
        ("Aarav met Priya at the gate. She was tired.", "She", "Priya"),
        ("Zoë met João at the gate. He was tired.", "He", "João"),
        ("Peter told Alex that she had won.", "she", "Alex"),
        ("Susan told Alex that he had won.", "he", "Alex"),
        ("Peter thanked Virginia. She was tired.", "She", "Virginia"),
        ("Susan visited Virginia. She was tired.", "She", "Susan"),
    ],
)
def test_a_pronoun_goes_to_the_name_that_it_fits(resolve, text, word, name):
    assert resolve(text).find(word).entity.name == name


@pytest.mark.parametrize(("name", "gender"), [("Priya", "feminine"), ("Sam", None), ("Wei", None)])
def test_a_name_that_anyone_may_have_gives_no_gender(resolve, name, gender):
    assert resolve(f"{name} fixed the tap.").find(name).entity.gender == gender


@pytest.mark.parametrize(
    ("text", "one", "other", "is_same"),
    [
        ("Alex Varley came in May. Ms. Varley runs it.", "Alex Varley", "Ms. Varley", True),
        ("Peter Varley came in May. Ms. Varley runs it.", "Peter Varley", "Ms. Varley", False),
        ("Andrea Neri came in May. Mr. Neri runs it.", "Andrea Neri", "Mr. Neri", True),
        ("Andrea Neri said she was ill. Mr. Neri came.", "Andrea Neri", "Mr. Neri", False),
        ("Margaret Holm has a shop. Maggie opens it.", "Margaret Holm", "Maggie", True),
        ("Robert Holm has a shop. Bob Holm opens it.", "Robert Holm", "Bob Holm", True),
        ("Robert Holm has a shop. Bob Dell opens it.", "Robert Holm", "Bob Dell", False),
        ("Robert Holm has a shop. Bob Dell opens it. Bob is old.", "Robert Holm", "Bob", False),
        ("Robert Holm has a shop. Robert Dell has one. Bob is old.", "Robert Holm", "Bob", False),
        ("Robert and Bob have a shop. Bob opens it.", "Robert", "Bob", False),
        ("Ida came first. The other Ida came last.", "Ida", "The other Ida", False),
        ("Ida came first. Poor Ida was tired.", "Ida", "Poor Ida", True),
        ("Tom Holm Sr. built it. Tom Holm Jr. runs it.", "Tom Holm Sr.", "Tom Holm Jr.", False),
    ],
)
def test_whether_two_names_are_one_persons(resolve, text, one, other, is_same):
    result = resolve(text)
    assert entities(result, one) and entities(result, other)
    assert (entities(result, one) == entities(result, other)) == is_same


@pytest.mark.parametrize("couple", ["Mr. and Mrs. Holm", "Dr and Mrs Holm", "Lord and Lady Holm"])
def test_two_titles_with_one_name_are_a_couple(resolve, couple):
    result = resolve(f"{couple} came at six. They had a son. He was ill. Mrs. Holm was tired.")
    names = [result.find(word).entity.name for word in ("They", "He")]
    assert names == [couple, "a son"]
    assert result.find("Mrs. Holm", -1).entity is not result.find("They").entity


@pytest.mark.parametrize(("noun", "is_named"), [("dog", True), ("dog and", False)])
def test_an_animal_has_the_name_after_it(resolve, noun, is_named):
    result = resolve(f"Our {noun} Rex ate a sock.")
    assert (entities(result, "Our dog") == entities(result, "Rex")) == is_named


@pytest.mark.parametrize(
    ("text", "count"),
    [("The other Ida left.", 1), ("The other Leeds fans left.", 0), ("The Second Fleet left.", 0)],
)
def test_a_namesake_is_a_whole_name(resolve, text, count):
    assert resolve(text).resolution.partition.table.phrases.is_namesake.sum() == count


def test_a_narrator_may_have_a_label_where_they_are_quoted(resolver):
    sentences = ["I rang the bell .", '" Hello , " I said .']
    result = resolver.resolve_sentences([own.split() for own in sentences], speakers=["", "Ida"])
    assert result.find("I").entity is result.find("I", 1).entity
