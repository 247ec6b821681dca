"""Facts about English, each beside its control, through the shipped models."""

import unicodedata

import pytest


def members(mention):
    return [member.name for member in mention.entity.members]


def test_weather_it_is_expletive_but_a_train_is_not(resolve):
    assert resolve("The train stopped. It was raining.").find("It").type == "expletive"
    assert resolve("The train stopped. It was empty.").find("It").entity.name == "The train"


def test_an_extraposed_it_has_its_clause(resolve):
    result = resolve("We fixed the engine. It is necessary to check the oil.")
    assert result.text[slice(*result.find("It").clause)] == "to check the oil"
    assert resolve("We fixed the engine. It is designed to pull a train.").find("It").type is None


def test_a_pronoun_agrees_in_gender(resolve):
    result = resolve("Susan phoned Robert. He was asleep, so she left a message.")
    assert (result.find("He").entity.name, result.find("she").entity.name) == ("Robert", "Susan")


def test_a_description_is_old_unless_it_contrasts(resolve):
    assert resolve("We rented a small boat. The boat leaked.").find("The boat").status == "old"
    result = resolve("We rented the small boat. The large boat leaked.")
    assert result.find("The large boat").status == "new"


def test_a_plural_is_split_only_where_no_plural_precedes_it(resolve):
    split = resolve("Susan visited Robert. They cooked dinner.").find("They")
    assert (split.status, members(split)) == ("split", ["Susan", "Robert"])
    plain = resolve("Susan visited her parents. They cooked dinner.").find("They")
    assert (plain.status, plain.entity.name, members(plain)) == ("old", "her parents", [])


def test_a_group_is_gathered_once(resolve):
    result = resolve("Tom gave Maria a ring. They kissed. Later he phoned her, and they argued.")
    assert (result.find("They").status, result.find("they").status) == ("split", "old")
    assert result.find("they").entity is result.find("They").entity


@pytest.mark.parametrize("other", ["Tom", "My wife", "The vet"])
def test_we_takes_up_a_coordination_with_the_speaker(resolve, other):
    we = resolve(f"{other} and I bought a house. We love it.").find("We")
    assert (we.status, we.entity.name) == ("old", f"{other} and I")
    assert len(members(we)) == 2


def test_a_coordination_has_members_and_can_be_taken_up(resolve):
    result = resolve("Susan and Robert arrived. They sat down.")
    assert result.find("Susan and Robert").coordination
    assert (result.find("They").status, members(result.find("They"))) == (
        "old",
        ["Susan", "Robert"],
    )


def test_a_predicate_has_the_entity_that_it_describes(resolve):
    predicate = resolve("Susan is a doctor.").find("a doctor")
    assert (predicate.status, predicate.type, predicate.entity.name) == (
        "non-referring",
        "predicate",
        "Susan",
    )
    assert resolve("Susan saw a doctor.").find("a doctor").status == "new"


@pytest.mark.parametrize("verb", ["met", "phoned", "hired"])
def test_an_object_is_not_its_own_subject_unless_it_is_reflexive(resolve, verb):
    assert resolve(f"Robert {verb} a pilot.").find("a pilot").status == "new"
    assert resolve(f"Robert is a vet. He {verb} a pilot.").find("a pilot").status == "new"
    assert resolve(f"Robert {verb} himself.").find("himself").entity.name == "Robert"


def test_a_reflexive_takes_the_nearest_subject(resolve):
    assert resolve("Susan asked Maria to introduce herself.").find("herself").entity.name == "Maria"
    assert (
        resolve("Susan wanted to introduce herself to Maria.").find("herself").entity.name
        == "Susan"
    )


def test_a_quantifier_has_an_entity_only_if_it_binds_a_pronoun(resolve):
    binding = resolve("Every farmer sold his cow.")
    assert binding.find("Every farmer").type == "quantifier"
    assert binding.find("Every farmer").entity is binding.find("his").entity
    assert resolve("Every farmer sold a cow.").find("Every farmer").entity is None


def test_that_can_point_at_a_clause(resolve):
    result = resolve("The council closed the library. That surprised nobody.")
    assert result.find("That").entity.name == "The council closed the library"


def test_information_status_follows_prince(resolve):
    result = resolve("I bought a kite. It broke.")
    found = [result.find(text).information_status for text in ("I", "a kite", "It")]
    assert found == ["known", "new", "given"]


def test_i_and_you_change_with_the_speaker(resolve):
    result = resolve("ANN: I lost the key.\nBEN: You left it here. I saw it.")
    assert result.find("I").entity is result.find("You").entity is not result.find("I", 1).entity


CLEAN = (
    'Zoë took her brother\'s bicycle to the café. "I like it," she said. It was raining, so the '
    "bicycle got wet.\n\nThe owner brought a towel. He didn't charge her for it."
)


def links(result):
    first = {}
    mentions = [m for m in result.mentions if m.start >= result.text.index("Zo")]
    return [
        (result.text[m.head].lower(), m.status, m.entity and first.setdefault(m.entity.id, place))
        for place, m in enumerate(mentions)
    ]


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace(" the ", "\nthe "),
        CLEAN.replace(" ", "  "),
        CLEAN.replace(" ", "\u00a0"),
        CLEAN.replace('"I', "“I").replace(',"', ",”").replace("'", "’"),
        unicodedata.normalize("NFD", CLEAN),
        CLEAN.replace("wet.", "wet. 😀").replace("took", "took 👩\u200d🔧"),
        "# Notes\n\n" + CLEAN,
        "ANN: " + CLEAN,
        "\ufeff" + CLEAN + "\n",
    ],
    ids=range(10),
)
def test_however_a_text_was_typed_it_has_the_same_links(resolve, saved):
    result = resolve(saved)
    assert links(result) == links(resolve(CLEAN))
    assert result.text == saved
    assert all(mention.text == saved[mention.start : mention.end] for mention in result.mentions)


@pytest.mark.parametrize(
    "text",
    [
        "The baker shut the shop. The pilot thanked the clerk. The judge was late.",
        "The chef cooked the meal. The soldier paid the waiter.",
        "The lawyer left the office. The singer called the doctor.",
        "The dog barked. The cat ran away.",
        "The river froze. The lake stayed open.",
        "The shop closed. The bank stayed open.",
        "Ann bought a hat. The dog barked. The cat ran away.",
        "Oda opened a window. The bus stopped. The driver waved.",
        "We rented a cottage. The stove smoked. The fridge hummed.",
        "Nils signed a form. The nurse smiled. The porter fetched a chair.",
    ],
)
def test_different_nouns_are_not_linked_on_a_guess(resolve, text):
    result = resolve(text)
    assert "old" not in [mention.status for mention in result.mentions]


def test_a_wider_noun_takes_up_a_narrower_one(resolve):
    assert (
        resolve("Oda bought a terrier. The dog barks.").find("The dog").entity.name == "a terrier"
    )


def test_they_gathers_two_people_unless_things_fit_better(resolve):
    story = "Nils had dropped his gloves. Oda found them. Later Oda rang Nils, and {}."
    people = resolve(story.format("they ate lunch together")).find("they")
    assert (people.status, sorted(members(people))) == ("split", ["Nils", "Oda"])
    things = resolve("Oda handed Nils some plums. They were ripe.").find("They")
    assert things.entity.name == "some plums"


def test_the_object_of_an_infinitive_is_not_the_one_who_does_it(resolve):
    result = resolve("We sent the form on Monday. The office needs a week to check it.")
    assert result.find("it").entity.name == "the form"


def test_she_is_no_firm(resolve):
    result = resolve("Helen works for Norvik Pumps Ltd. She likes the job.")
    assert result.find("She").entity.name == "Helen"


def test_it_before_a_description_is_the_topic_and_no_cleft(resolve):
    result = resolve("Brenna Mill stands on the river. It was the first mill that used steam.")
    assert result.find("It").entity.name == "Brenna Mill"
    assert resolve("The mill burned. It was the miller who rang us.").find("It").type == "expletive"
