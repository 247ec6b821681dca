import gzip
import json

import pytest
import samples
from contents import members, phrases, read, values
from trees import STORY

from antecede import InputError
from antecede.corpus.formats import jsonlines
from antecede.corpus.reading import detect, files_under, read_paths
from antecede.corpus.writing import WRITERS, losses


@pytest.mark.parametrize(
    ("text", "format"),
    [
        (STORY, "conllu"),
        (samples.CONLL_2012, "conll-2012"),
        (samples.CONLL_UA, "conll-ua"),
        (samples.JSONLINES, "jsonlines"),
        (samples.MAS_XML, "mas-xml"),
        ('{"id": 1, "text": "Hi."}', "jsonl"),
        ("# A title\n\n1 egg and 2 cups of flour go in a bowl with a pinch of salt.", "text"),
        ("[Laughter] {sic} <b>We</b> left.", "text"),
        ("Text\n\nThis chapter is about text.", "text"),
    ],
)
def test_the_format_is_told_from_the_content(text, format):
    assert detect(text, "tale.txt") == format


@pytest.mark.parametrize("text", [samples.CONLL_2012, samples.JSONLINES, samples.DALI_PLURAL])
def test_a_file_is_written_back_byte_for_byte(text):
    assert "".join(WRITERS[d.format](d, n) for n, d in enumerate(read(text))) == text


@pytest.mark.parametrize("separator", ["\t", "   "])
def test_conll_2012_has_parts_and_speakers(separator):
    first, second = read(samples.CONLL_2012.replace("\t", separator))
    assert (first.id, second.id, first.sentences[0].speaker) == ("tale", "tale_1", "Ivy")
    assert phrases(first) == [["Ann", "her"], ["her map"]]


def test_conll_2012_is_read_without_its_headers():
    rows = [line for line in samples.CONLL_2012.split("\n") if not line.startswith("#")]
    assert [phrases(d) for d in read("\n".join(rows))] == [*map(phrases, read(samples.CONLL_2012))]


def test_conll_ua_has_minimal_spans_types_members_bridges_and_turns():
    (tale,) = read(samples.CONLL_UA)
    assert members(tale) == {"They": ["Ann", "the vet"]}
    assert [m.minimal for m in tale.mentions[:2]] == [(0, 1), (3, 4)]
    assert (tale.mentions[-1].type, tale.mentions[-1].entity) == ("idiom", None)
    assert [(b.anaphor, b.entity, b.relation) for b in tale.bridges] == [(1, "1", "poss")]
    assert [sentence.speaker for sentence in tale.sentences] == ["Ivy", "Ivy"]
    written = WRITERS["conll-ua"](tale, 0)
    assert "(EntityID=1-DD|MarkableID=d1" in written
    assert values(read(written)) == values([tale])


def test_a_response_in_jsonlines_is_its_predicted_clusters():
    record = json.loads(samples.JSONLINES) | {"predicted_clusters": [[[0, 0], [3, 3]]]}
    (tale,) = read(json.dumps(record))
    assert phrases(tale) == [["Ann", "her"]]
    assert phrases(jsonlines.predictions(tale)) == [["Ann", "map"]]


def test_mas_xml_takes_the_favoured_or_best_supported_reading_and_keeps_every_judgement():
    (tale,) = read(samples.MAS_XML)
    assert phrases(tale) == [["Ann", "She"], ["the vet"], ["they"]]
    assert members(tale) == {"they": ["Ann", "the vet"]}
    assert tale.mentions[-1].status == "non-referring"
    judgements = json.loads(tale.mentions[2].attributes["judgements"])
    assert [judgement["ante"] for judgement in judgements] == ["n2", "n2", "n1"]


@pytest.mark.parametrize("chain", ["coref_set", "coref_class"])
def test_mmax2_is_found_through_its_common_paths(tmp_path, chain):
    project = samples.mmax_project(tmp_path, samples.MMAX_LEVEL.replace("coref_set", chain))
    (tale,) = read_paths([project])
    assert phrases(tale) == [["Ann", "She"], ["a vet from Leeds"], ["they"]]
    assert members(tale) == {"they": ["Ann", "a vet from Leeds"]}
    assert (tale.mentions[1].minimal, tale.bridges[0].relation) == ((3, 4), "poss")
    assert (tale.mentions[2].attributes["reference_2"], tale.mentions[4].type) == ("new", "idiom")
    assert len(tale.sentences) == 2


def test_a_compressed_file_is_named_without_its_suffixes_in_any_case(tmp_path):
    (tmp_path / "TALE.TXT.GZ").write_bytes(gzip.compress(b"Ann left."))
    assert [document.id for document in read_paths([tmp_path])] == ["TALE"]


def test_a_bad_mmax2_span_names_its_level_file(tmp_path):
    project = samples.mmax_project(tmp_path, samples.MMAX_LEVEL.replace("word_9", "word_99"))
    with pytest.raises(InputError, match=r'tale_links\.xml:5: the span "word_99"'):
        list(read_paths([project]))


@pytest.mark.parametrize(
    "table",
    [
        'id,text\n007,"Hi, you.\nBye."\n',
        'Survey\n\nID; Text\r\n007;"Hi, you.\nBye."\r\n;\r\n',
        '{"id": "007", "text": "Hi, you.\\nBye."}',
        '[\n {"id": "007",\n  "text": "Hi, you.\\nBye."}\n]',
    ],
)
def test_a_record_keeps_its_id(table):
    source = "a.json" if table[0] in "{[" else "a.csv"
    assert [(d.id, d.text) for d in read(table, source)] == [("007", "Hi, you.\nBye.")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (samples.CONLL_2012.replace("*))))", "*)))"), ":2: the brackets of this sentence's tree"),
        (samples.CONLL_2012.replace("(TOP*)", "(A*)(B*)"), ":9: .* do not balance"),
        (samples.CONLL_2012.replace("(TOP*)", "(A" * 600 + "*" + ")" * 600), ":9: .* levels deep"),
        (samples.CONLL_2012.replace("\t*\t1)", ""), ":5: this line has 10 columns"),
        (samples.CONLL_2012.removesuffix("#end document\n"), ':8: this document has no "#end'),
        (samples.CONLL_UA.replace(" ) ) )", " )) ) )"), ":8: a mention is closed here"),
        (samples.JSONLINES + samples.JSONLINES[:40], ":2: the JSON is broken"),
        (
            samples.JSONLINES.replace("[2, 2]", "[2, 4]"),
            ":1: .*4 should be a whole number from 0 to 3",
        ),
        ('{"a": ' * 100_000, ":1: the JSON is nested too deeply"),
        ('{"text": "Hi."}\n{"body": "Hi."}', ':2: this record has no "text"'),
        ('id,text\n1,"Hi', ":2: this row's quotes do not balance"),
        ("id,text\n1,Hi, you", ":2: this row has 3 cells"),
        (samples.MAS_XML.replace("</p>", ""), r":17: the XML is broken \(mismatched tag\)"),
        ("<gnomedoc>" + "<p>" * 300, ":1: elements are nested more than"),
        ('<?xml version="1.0"?>\n<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>', ":2: .* not expanded"),
    ],
    ids=range(15),
)
def test_a_fault_is_reported_with_its_file_and_line(text, message):
    with pytest.raises(InputError, match=f"tale{message}"):
        read(text)


def test_a_dtd_beside_the_file_is_not_read(tmp_path):
    (tmp_path / "absent.dtd").write_text('<!ENTITY who "Ann">')
    (tmp_path / "tale.xml").write_text(samples.MAS_XML.replace(">Ann<", ">&who;<"))
    (tale,) = read_paths([tmp_path])
    assert tale.words[0].form == "&who;"


def test_a_folder_is_its_documents_in_order(tmp_path):
    for name in ("b.txt", "a.txt", "LICENSE.txt", ".hidden"):
        (tmp_path / name).touch()
    assert [path.name for path in files_under(tmp_path)] == ["a.txt", "b.txt"]


def test_a_conversion_names_what_it_loses():
    (story,) = read(STORY)
    lost = {to: losses(story, WRITERS[to](story, 0), to) for to in WRITERS.keys() - {"cast"}}
    assert lost["conllu"] == []
    assert {"members of plurals", "bridging", "dependency trees"} <= set(lost["conll-2012"])
    assert "members of plurals" not in lost["dali-plural"] + lost["conll-ua"]
    assert "some coreference links" not in lost["jsonlines"]
