import re

import pytest
from contents import values
from trees import STORY, parsed
from trees import conllu as rows

from antecede import InputError, InputWarning
from antecede.corpus import limits
from antecede.corpus.document import Bridge
from antecede.corpus.formats import conllu
from antecede.corpus.reading import read_string

UNUSUAL = """\
# newdoc id = unusual
# global.Entity = eid-etype-head-other
# newpar
# newpar_block = head (1 s)
# note = kept as it is
1-2\tAnn's\t_\t_\t_\t_\t_\t_\t_\t_
1\tAnn\tAnn\tPROPN\tNNP\t_\t3\tnmod:poss\t3:nmod:poss\tEntity=(e1[1/2]--3(e2-person-1|Z=1
2\t's\t's\tPART\tPOS\t_\t1\tcase\t1:case\tEntity=e2)
3\tdog\tdog\tNOUN\tNN\t_\t4\tnsubj\t4:nsubj\tEntity=e1[1/2])
4\tcame\tcome\tVERB\tVBD\t_\t0\troot\t0:root\t_
4.1\tshe\tshe\tPRON\tPRP\t_\t_\t_\t4:nsubj\tEntity=(e2-person-1)
5\tsoaked\tsoak\tVERB\tVBN\t_\t3\tacl\t3:acl\tA=1|Entity=(e1[2/2]--3)

"""


def read(text):
    return list(read_string(text, "story.conllu"))


@pytest.mark.parametrize("text", [STORY, UNUSUAL, STORY + UNUSUAL])
def test_a_file_is_written_back_byte_for_byte(text):
    assert "".join(conllu.write(d, n) for n, d in enumerate(read(text))) == text


def test_text_speakers_members_and_bridges_are_read():
    (story,) = read(STORY)
    assert story.text.startswith("The vet met Sam. They saw")
    assert [sentence.speaker for sentence in story.sentences] == ["Ivy", "", ""]
    assert story.members == {"e3": ["e1", "e2"]}
    (bridge,) = story.bridges
    assert (story.text_of(story.mentions[bridge.anaphor].spans), bridge.entity) == (
        "the roof",
        "e4",
    )


def test_gaps_multiword_tokens_and_empty_nodes_are_read():
    (document,) = read(UNUSUAL)
    assert document.text == "Ann's dog came soaked"
    assert document.sentences[0].heading
    assert [m.spans for m in document.mentions] == [((0, 3), (5, 6)), ((0, 2),), ((4, 5),)]
    surface = document.without_empty_nodes()
    assert [m.spans for m in surface.mentions] == [((0, 3), (4, 5)), ((0, 2),)]


def test_heads_are_written_from_the_tree_where_the_file_had_none():
    document = parsed("""
        # global.Entity = GRP-etype-infstat
        The/DT/2/det/Entity=(7-person-new vet/NN/0/root/Entity=7)""")
    written = conllu.write(document)
    assert "GRP-etype-head-infstat" in written
    assert "Entity=(7-person-2-new" in written


@pytest.mark.parametrize(
    "saved",
    [
        STORY.replace("\n", "\r\n"),
        STORY.rstrip(),
        STORY.replace("\t", "  "),
        "\n\n" + STORY,
        STORY.replace("newdoc id", "newdoc\u00a0id"),
    ],
)
def test_line_ends_and_spacing_change_nothing(saved):
    assert values(read(saved)) == values(read(STORY))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            rows("a/DT/0/root/Entity=7)"),
            r':1: entity 7 is closed here but was never opened. Add "\(7"',
        ),
        (rows("a/DT/0/root b/NN/1/dep/Entity=(7"), ":2: a mention of 7 is opened here but never"),
        (rows("a/DT/0/root/Entity=(7))"), ":1: .* unbalanced brackets"),
        (rows("a/DT/2/det b/NN/1/dep"), ":1: .* the tree has a cycle"),
        (rows("a/DT/0/root b/NN/9/dep"), ':2: the head is "9"'),
        (
            rows("a/DT/0/root").strip() + "\n2\tb\tb",
            ":2: a CoNLL-U line has 10 columns, and this one has 3",
        ),
        (rows("a/DT/0/root").strip() + "\n" + rows("a/DT/0/root"), ":2: word 2 should come next"),
        (rows("a/DT/0/root/Entity=(7)|SplitAnte=8<7"), ":1: .* does not link two entities"),
        (rows("a/DT/0/root/Entity=(7--2)"), ':1: the head of this mention is "2"'),
        (rows("a/DT/0/root/Entity=(7[1/2])"), ":1: this mention of 7 lacks its last part"),
        (rows("a/DT/0/root/Entity=" + "(7" * (limits.NESTING + 1)), ":1: more than 200 mentions"),
        (rows("a/DT/0/root " * (limits.SENTENCE_WORDS + 1)), ":1: this sentence has more than"),
    ],
    ids=range(12),
)
def test_a_fault_is_reported_with_its_file_and_line(text, message):
    with pytest.raises(InputError, match=f"story.conllu{message}"):
        read(text)


@pytest.mark.parametrize(
    "relation", ["", "part", "entity-meronomy", "set-member;other", "Poss inv|50%,é", "7"]
)
def test_a_bridges_type_is_written_as_corefud_allows_and_read_back_whole(relation):
    (story,) = read(STORY)
    story.bridges[0].relation = relation
    written = conllu.write(story)
    assert re.search(r"\tBridge=e4<e5(:[a-z]+)?\|", written)
    assert ("BridgeType" in written) == (relation not in ("", "part"))
    assert read(written)[0].bridges == story.bridges
    assert conllu.write(read(written)[0]) == written


@pytest.mark.parametrize(
    ("misc", "relation"),
    [("e4<e5:set-member", "set-member"), ("e4<e5:part|BridgeType=e4<e5:set-member", "part")],
)
def test_a_type_that_only_bridge_has_is_read_as_it_stands(misc, relation):
    assert read(STORY.replace("e4<e5", misc))[0].bridges[0].relation == relation


def test_two_entities_have_one_type_of_bridge_and_none_has_a_bridge_to_itself():
    (story,) = read(STORY)
    vet, *_, her = (n for n, mention in enumerate(story.mentions) if mention.entity == "e1")
    kept = [Bridge(vet, "e2", "part"), Bridge(her, "e2", "other")]
    story.bridges = [*kept, kept[0], Bridge(her, "e1")]
    written = conllu.write(story)
    assert re.findall(r"Bridge=([^|]+)", written) == ["e2<e1", "e2<e1"]
    assert read(written)[0].bridges == kept


def test_a_split_antecedent_with_one_member_is_left_out_with_a_warning():
    (story,) = read(STORY.replace("e2<e3", "e1<e3"))
    with pytest.warns(InputWarning, match='"They" has a split antecedent with one member'):
        assert "SplitAnte" not in conllu.write(story)
