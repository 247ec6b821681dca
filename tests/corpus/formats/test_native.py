import json

import pytest
import samples
from places import STORED
from trees import STORY

import antecede
from antecede import InputError
from antecede.corpus.formats import native, view
from antecede.corpus.formats.plain import from_text
from antecede.corpus.reading import read_string
from antecede.corpus.writing import WRITERS


def read(text):
    return next(read_string(text, "a"))


@pytest.mark.parametrize("text", [STORY, samples.CONLL_2012, samples.CONLL_UA, samples.DALI_PLURAL])
def test_json_keeps_everything(text):
    document = read(text)
    write = WRITERS[document.format]
    assert write(read(native.write(document)), 0) == write(document, 0)


def test_a_plural_with_only_pronouns_is_named_after_its_members():
    entities = native.result_record(read(STORY))["entities"]
    assert entities[2] == {"id": 2, "name": "The vet and Sam", "members": [0, 1]}


def test_a_stored_result_of_format_1_opens():
    (result,) = antecede.read(STORED / "result-format-1.json")
    assert [member.name for member in result.find("They").entity.members] == ["Ann", "Bo"]
    assert result.text[slice(*result.find("It").clause)] == "to talk"


def test_a_result_without_words_keeps_its_mentions():
    record = native.result_record(read(STORY))
    bare = {key: value for key, value in record.items() if key not in ("words", "sentences")}
    assert native.result_record(read(json.dumps(bare)))["mentions"] == record["mentions"]


def test_a_newer_result_asks_for_an_upgrade():
    with pytest.raises(InputError, match=r"has format 2.*Upgrade"):
        read(json.dumps(native.result_record(read(STORY)) | {"format": 2}))


@pytest.mark.parametrize("write", [view.write, native.write_result])
def test_terminal_escapes_stay_text(write):
    written = write(from_text("a \x1b[2J b \x9b0m", "id\x1b]0;x\x07"))
    assert not {"\x1b", "\x9b", "\x07"} & set(written)
    assert "[2J b" in written
