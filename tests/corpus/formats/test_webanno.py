import random
import re

import pytest
import strategies
from hypothesis import given
from hypothesis import strategies as st

import antecede
from antecede.corpus.builder import from_sentences
from antecede.corpus.document import Markable
from antecede.corpus.formats import webanno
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
        ("met\t_\t_\t_", "_\t_\t_\t", "a.tsv:9: a word's line has"),
        ("met\t_\t_\t_", "met", "a.tsv:9: a word's line has"),
    ],
)
def test_a_fault_is_named(old, new, message):
    with pytest.raises(antecede.InputError, match=message):
        read(TSV.replace(old, new))


@pytest.mark.filterwarnings("ignore::antecede.InputWarning")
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


def tsv(layers, rows):
    cells = (row.strip().replace(" ", "\t") for row in rows.strip().splitlines())
    return "\n".join(["#FORMAT=WebAnno TSV 3.3", *(f"#T_{own}" for own in layers), "", *cells])


def chains(document):
    return [[document.text_of(m.spans) for m in own] for own in document.entities().values()]


PHRASES = "SP=custom.Phrase|kind"
TREES = (
    "SP=core.api.lexmorph.POS|tag",
    "RL=core.api.syntax.Dependency|type|BT_core.api.lexmorph.POS",
)


@pytest.mark.parametrize("name", ["Coreference", "Link"])
def test_dependencies_are_not_coreference(name):
    layers = [TREES[0], PHRASES, TREES[1], f"RL=custom.{name}|note|type|BT_custom.Phrase"]
    rows = """1-1 0-2 Bo NNP person nsubj 1-2 _ _ _
        1-2 3-7 lost VBD _ root 1-2 _ _ _
        1-3 8-11 his PRP$ person nmod 1-4 sure anaphoric 1-1
        1-4 12-15 hat NN _ obj 1-2 _ _ _"""
    assert chains(read(tsv(layers, rows))) == [["Bo", "his"]]


def test_a_treebank_has_no_mentions():
    assert not read(tsv(TREES, "1-1 0-2 Bo NNP nsubj 1-2\n1-2 3-6 ran VBD root 1-2")).mentions


def test_another_relation_in_the_coreference_layer_is_left_out_with_a_warning():
    rows = "1-1 0-2 Bo person _ _\n1-2 3-6 his person coref 1-1\n1-3 7-11 firm org owns 1-1"
    with pytest.warns(antecede.InputWarning, match="a.tsv:7: .* not read as coreference: owns"):
        document = read(tsv([PHRASES, "RL=custom.Coref|type|BT_custom.Phrase"], rows))
    assert chains(document) == [["Bo", "his"], ["firm"]]


@pytest.mark.parametrize(("first", "second"), [("likes", "owns"), ("coref", "ana")])
def test_a_doubt_about_the_layer_lists_the_layers_and_labels(first, second):
    layers = [PHRASES, "RL=One|type|BT_custom.Phrase", "RL=Two|type|BT_custom.Phrase"]
    text = tsv(layers, f"1-1 0-2 Bo x _ _ _ _\n1-2 3-6 his x {first} 1-1 {second} 1-1")
    with pytest.raises(antecede.InputError, match=rf"a.tsv:3: .*One \({first}\); Two \({second}\)"):
        read(text)
    assert chains(read(text.replace("One", "Coref").replace(first, "coref"))) == [["Bo", "his"]]


@pytest.mark.parametrize(
    ("layers", "cells"),
    [
        (["CH=Link|referenceType|referenceRelation"], ["_ _", "*[1] *->1-1", "*[1] *->1-2"]),
        ([PHRASES, "RL=Coref|type|BT_custom.Phrase"], ["_ _ _", "x _ _", "x coref 1-1.1"]),
    ],
)
@pytest.mark.parametrize(("token", "start"), [("pro-Chile", 4), ("😀Chile!", 2), ("Chile-born", 0)])
def test_a_token_is_cut_around_a_mention_inside_it(layers, cells, token, start):
    end = len(token.encode("utf-16-le")) // 2
    rows = f"""1-1 0-{end} {token} {cells[0]}
        1-1.1 {start}-{start + 5} Chile {cells[1]}
        1-2 {end + 1}-{end + 3} it {cells[2]}"""
    document = read(tsv(layers, rows))
    assert (document.text, chains(document)) == (f"{token} it", [["Chile", "it"]])


def small():
    sentences = [["Al", "met", "his", "😀", "vet"], ["They", "say", "it", "\\_"]]
    document = from_sentences(sentences, ["", "Bo Ray"], "walk")
    spans = [((0, 1), "a"), ((2, 5), "b"), ((2, 3), "a"), ((5, 6), "c")]
    document.mentions = [Markable((span,), entity) for span, entity in spans]
    document.mentions.append(Markable(((7, 8),), status="non-referring", type="expletive"))
    document.members = {"c": ["a", "b"]}
    return document


def test_a_chain_layer_is_written_as_inception_writes_it():
    assert webanno.write(small()).replace("\t", "→").split("\n") == [
        "#FORMAT=WebAnno TSV 3.3",
        "#T_CH=de.tudarmstadt.ukp.dkpro.core.api.coref.type.CoreferenceLink|referenceType"
        "|referenceRelation",
        *["", ""],
        "#Sentence.id=1 paragraph=1 document=walk",
        "#Text=Al met his 😀 vet",
        "1-1→0-2→Al→member-1[1]→*->1-1→",
        "1-2→3-6→met→_→_→",
        "1-3→7-10→his→*[1]|member-1[2]→*->1-2|*->2-1→",
        "1-4→11-13→😀→member-1[2]→*->2-1→",
        "1-5→14-17→vet→member-1[2]→*->2-1→",
        "",
        "#Sentence.id=2 paragraph=2 speaker=Bo Ray",
        "#Text=They say it \\\\_",
        "2-1→19-23→They→plural-1[3]→*->3-1→",
        "2-2→24-27→say→_→_→",
        "2-3→28-30→it→expletive[4]→*->4-1→",
        "2-4→31-33→\\_→_→_→",
        "",
    ]


def test_joined_files_are_read_whole_though_their_chains_were_renumbered():
    with pytest.warns(antecede.InputWarning, match="imports only one from a file"):
        written = webanno.write(small()) + webanno.write(small(), 1)
    copies = list(read_string(re.sub(r"(->|\[)(?=\d)", r"\g<1>7", written), "a.tsv"))
    assert [(copy.id, copy.text) for copy in copies] == [("walk", small().text)] * 2
    assert strategies.groups(copies[1]) == strategies.groups(small())
    assert [m.type for m in copies[1].mentions if m.entity is None] == ["expletive"]


def test_in_a_folder_each_document_gets_a_file_that_replaces_nothing(run, tmp_path):
    (tmp_path / "a.marked").write_text("== x ==\nAl left.\n\n== y ==\nBo left.\n")
    (tmp_path / "a-2.marked").write_text("Cy left.")
    (out := tmp_path / "out").mkdir()
    (out / "a-3.tsv").write_text("#Text=Mine.")
    for _ in range(2):
        done = run("convert", "a.marked", "a-2.marked", "--to", "webanno", "-o", "out")
        assert "INCEpTION" not in done.stderr
        texts = {p.stem: re.findall("#Text=(..)", p.read_text()) for p in out.glob("*.tsv")}
        assert texts == {"a": ["Al"], "a-2": ["Cy"], "a-3": ["Mi"], "a-4": ["Bo"]}


def test_a_plural_without_members_is_named():
    with pytest.raises(antecede.InputError, match=r'a.tsv:15: .* but none is "member-1"'):
        read(webanno.write(small()).replace("member-1", "*"))


@given(strategies.documents(crossing=True, plurals=True), st.data())
def test_offsets_are_javas_and_expletives_are_read_back(document, data):
    word = data.draw(st.integers(0, len(document.words) - 1))
    document.mentions.append(Markable(((word, word + 1),), type="expletive"))
    written, text = webanno.write(document), b""
    for block in written.split("\n\n")[1:]:  # As INCEpTION lays out the text.
        _, sentence, *rows = block.strip("\n").split("\n")
        rows = [row.split("\t") for row in rows]
        offsets = [[2 * int(edge) for edge in row[1].split("-")] for row in rows]
        assert len(text) <= offsets[0][0]
        text = text.ljust(offsets[0][0]) + sentence.removeprefix("#Text=").encode("utf-16-le")
        assert [text[a:b].decode("utf-16-le") for a, b in offsets] == [row[2] for row in rows]
    copy = read(written)
    assert (copy.text, strategies.chains(copy)) == (document.text, strategies.chains(document))
    assert [(m.start, m.entity) for m in copy.mentions if m.type] == [(word, None)]
