import random

import pytest

import antecede
from antecede.corpus.reading import read_string

HEADER = (
    "#FORMAT=WebAnno TSV 3.2\n#T_SP=webanno.custom.Referent|entity\n"
    "#T_RL=webanno.custom.Coref|type|BT_webanno.custom.Referent\n\n\n"
)
ROWS = """
#Text=Ann met Bo at a_house .
1-1 0-3 Ann person coref|bridge 2-2[2_0]|2-1
1-2 4-7 met _ _ _
1-3 8-10 Bo person bridge 2-1
1-4 11-13 at _ _ _
1-5 14-21 a\\_house place[1] bridge:entity-meronomy;other 2-4[3_1]
1-6 21-22 . _ _ _

2-1 23-27 They person _ _
2-2 28-31 she person[2] _ _
2-3 32-35 saw _ _ _
2-4 36-39 the object[3] _ _
2-5 40-44 roof object[3] _ _
"""
TSV = HEADER + "\n".join(
    line if line[:1] == "#" else line.replace(" ", "\t") for line in ROWS.splitlines()
)


def read(text):
    return next(read_string(text, "a.tsv"))


@pytest.mark.parametrize(
    "saved",
    [TSV, TSV.replace("\n", "\r\n"), f"\ufeff{TSV}\n\n", TSV.replace("_\n", "_\t\n")],
    ids=range(4),
)
def test_links_bridges_and_split_antecedents_are_read(saved):
    document = read(saved)
    names = {e: [document.text_of(m.spans) for m in own] for e, own in document.entities().items()}
    assert (document.text, len(document.sentences)) == (
        "Ann met Bo at a_house. They she saw the roof",
        2,
    )
    assert list(names.values()) == [["Ann", "she"], ["Bo"], ["a_house"], ["They"], ["the roof"]]
    assert [[names[e][0] for e in own] for own in document.members.values()] == [["Ann", "Bo"]]
    (bridge,) = document.bridges
    assert (bridge.anaphor, names[bridge.entity], bridge.relation) == (
        5,
        ["a_house"],
        "entity-meronomy;other",
    )
    assert document.mentions[0].attributes == {"etype": "person"}


def test_a_layer_of_chains_is_read():
    document = read(
        "#FORMAT=WebAnno TSV 3.3\n#T_CH=CoreferenceLink|referenceRelation|referenceType\n\n"
        "1-1\t0-3\tThe\t*->1-1\t*[1]\n1-2\t4-7\tvet\t*->1-1\t*[1]\n1-3\t8-11\ther\t*->1-2\t*[1]\n"
    )
    assert [[m.spans for m in own] for own in document.entities().values()] == [
        [((0, 2),), ((2, 3),)]
    ]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("2-4[3_1]", "2-4[9_1]", "a.tsv:12: this relation leads to a span that is missing"),
        ("bridge\t2-1\n", "bridge\t_\n", "a.tsv:10: each relation needs a type and a source"),
        ("met\t_\t_\t_", "met", "a.tsv:9: a word's line has"),
    ],
)
def test_a_fault_is_named(old, new, message):
    with pytest.raises(antecede.InputError, match=message):
        read(TSV.replace(old, new))


@pytest.mark.parametrize("seed", range(200))
def test_damage_gives_a_document_or_a_message(seed):
    chance = random.Random(seed)
    start = chance.randrange(len(HEADER.partition("\n")[0]), len(TSV))
    damaged = (
        TSV[:start]
        + chance.choice(["", "\t", "|", "[1]", "\n", "9"])
        + TSV[start + chance.randrange(12) :]
    )
    try:
        document = read(damaged)
    except antecede.InputError as error:
        assert str(error).startswith("a.tsv:")
    else:
        assert all(0 <= m.start < m.end <= len(document.words) for m in document.mentions)
