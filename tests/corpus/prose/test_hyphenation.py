import pytest
from layouts import parse


def read(text):
    document = parse(text)
    return document.text_of([(0, len(document.words))])


@pytest.mark.parametrize("end", ["\n", "\r\n", " \n  "])
@pytest.mark.parametrize(
    ("broken", "whole"),
    [
        ("gar-/dener", "gardener"),
        ("re-/search", "research"),
        ("col-/our", "colour"),
        ("galli-/vanting", "gallivanting"),
        ("inspect-/or", "inspector"),
        ("HOS-/PITAL", "HOSPITAL"),
        ("lamp\u00ad/post", "lamppost"),
        ("long-/term", "long-term"),
        ("so-/called", "so-called"),
        ("mother-in-/law", "mother-in-law"),
        ("Anglo-/Saxon", "Anglo-Saxon"),
        ("pre-/and post-war", "pre- and post-war"),
        ("co-/operate and co-operate", "co-operate and co-operate"),
        ("cloud-/farm and cloudfarm", "cloudfarm and cloudfarm"),
    ],
)
def test_a_broken_word_is_joined_and_a_compound_keeps_its_hyphen(broken, whole, end):
    assert read(f"The {broken} one.".replace("/", end)) == f"The {whole} one."


def test_a_broken_word_is_linked_and_named_as_a_whole_one(resolve):
    result = resolve("The gar-\ndener came on Friday. The gardener was late.")
    entity = result.find("The gar-\ndener").entity
    assert entity is result.find("The gardener").entity
    assert entity.name == "The gardener"
