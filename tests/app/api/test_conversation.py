from unittest.mock import patch

import pytest

from antecede import shipped
from antecede.api import conversation
from antecede.resolver import pipeline


def test_a_turn_is_resolved_with_those_before_it(resolver):
    chat = resolver.conversation()
    first = chat.add("I bought a kite.", speaker="Ann")
    second = chat.add("Did you fly it?", speaker="Bo")
    it = second.find("it")
    assert (it.entity, second.find("you").entity) == (first.find("a kite").entity, first.speaker)
    assert (second.text[it.start : it.end], it.sentence, it.speaker.name) == ("it", 1, "Bo")
    assert chat.mentions[it.antecedent] is first.find("a kite")
    assert [entity.id for entity in chat.entities] == list(range(len(chat.entities)))
    chat.add("Robert Holm made it.", "Ann")
    assert chat.add("He is clever.", "Bo").resolved_text == "Robert Holm is clever."


def test_names_and_speakers_outlast_the_window(resolver):
    chat = resolver.conversation()
    first = chat.add("I met Susan Holm.", "Ann")
    for number in range(2 * conversation.TURNS):
        chat.add("Yes.", ("Bo", "Cy")[number % 2])
    last = chat.add("I phoned Susan Holm.", "Ann")
    assert [m.entity for m in last.mentions] == [m.entity for m in first.mentions]
    assert [m.status for m in last.mentions] == ["old", "old"]


def test_the_work_for_a_turn_does_not_grow(resolver):
    chat, parser = resolver.conversation(), shipped.load_parser("builtin")
    with (
        patch.object(parser, "parse_all", wraps=parser.parse_all) as parsing,
        patch.object(pipeline, "gather", wraps=pipeline.gather) as gathering,
    ):
        for number in range(50):
            chat.add("The bus is late.", ("Ann", "Bo")[number % 2])
    assert [[d.text for d in call.args[0]] for call in parsing.call_args_list] == [
        ["The bus is late."]
    ] * 50
    assert max(len(call.args[1]) for call in gathering.call_args_list) == conversation.TURNS


def test_an_empty_or_a_bad_turn_loses_nothing(resolver):
    chat = resolver.conversation()
    assert chat.add("", "Ann").mentions == []
    kite = chat.add("I bought a kite.", "Ann").find("a kite")
    with pytest.raises(TypeError, match="takes a string"):
        chat.add(None)
    assert chat.add(" ").mentions == []
    assert chat.add("It broke.", "Ann").find("It").entity is kite.entity
