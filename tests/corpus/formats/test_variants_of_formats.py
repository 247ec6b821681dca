"""PreCo, word pieces, narrow CoNLL, ParCorFull and Phrase Detectives."""

import json
import warnings

import pytest
import samples
from contents import members, phrases, read, values
from hypothesis import given
from hypothesis import strategies as st
from trees import STORY

from antecede import InputError, InputWarning
from antecede.corpus.formats import conll2012, conllu, conllua, jsonlines
from antecede.corpus.formats.parts.sentence_breaks import find_sentences
from antecede.corpus.reading import read_paths
from antecede.corpus.writing import WRITERS


def sentences(document):
    return [document.text_of([(s.start, s.end)]) for s in document.sentences]


@pytest.mark.parametrize(
    ("module", "text"),
    [(conllu, STORY), (conllua, samples.CONLL_UA), (conll2012, samples.CONLL_2012)],
)
def test_a_document_is_given_before_the_rest_of_the_file_is_read(module, text):
    lines = iter((text + "\n").splitlines(keepends=True) * 10)
    assert next(module.read(lines, "tale")).mentions
    assert len(list(lines)) > 8 * len(text.splitlines())


PRECO = {
    "id": "train_7",
    "sentences": [["The", "vet", "came", "."], [" "], ["Bo", "paid", "her"]],
    "mention_clusters": [[[0, 0, 2], [2, 2, 3]], [[2, 0, 1]]],
}


def test_preco_counts_words_by_sentence_and_has_paragraphs():
    (tale,) = read(json.dumps(PRECO))
    assert (tale.id, tale.text) == ("train_7", "The vet came .\n\nBo paid her")
    assert phrases(tale) == [["The vet", "her"], ["Bo"]]
    assert phrases(read(WRITERS["jsonlines"](tale, 0))[0]) == phrases(tale)


@pytest.mark.parametrize("mention", [[0, 3, 5], [3, 0, 1], [1, 0, 1], [0, 1, 1], [0, 1]])
def test_a_preco_mention_without_words_is_refused(mention):
    with pytest.raises(InputError, match="tale:1: this record is not valid"):
        read(json.dumps(PRECO | {"mention_clusters": [[mention]]}))


PIECES = {
    "sentences": [
        ["[CLS]", "Ros", "##alind", "won", ".", "[SEP]"],
        ["[CLS]", "Her", "co", "-", "pilot", "lost", ".", "Hm", "[SEP]"],
    ],
    "speakers": [["[SPL]", *["Al"] * 4, "[SPL]"], ["[SPL]", *["Bo"] * 7, "[SPL]"]],
    "subtoken_map": [0, 0, 0, 1, 2, 2, 2, 3, 4, 4, 4, 5, 6, 7, 7],
    "sentence_map": [0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1, 2, 3],
    "clusters": [[[1, 2], [7, 7]]],
    "predicted_clusters": [[[1, 2], [7, 10]]],
}


def test_word_pieces_become_words_and_sentences():
    (tale,) = read(json.dumps(PIECES))
    assert sentences(tale) == ["Rosalind won .", "Her co-pilot lost .", "Hm"]
    assert [sentence.speaker for sentence in tale.sentences] == ["Al", "Bo", "Bo"]
    assert phrases(tale) == [["Rosalind", "Her"]]
    assert phrases(jsonlines.predictions(tale)) == [["Rosalind", "Her co-pilot"]]
    assert values(read(WRITERS["jsonlines"](tale, 0))) == values([tale])


def test_a_map_of_the_wrong_length_is_refused():
    with pytest.raises(InputError, match='"subtoken_map" has 2 items for 15 word pieces'):
        read(json.dumps(PIECES | {"subtoken_map": [0, 0]}))


@given(st.lists(st.lists(st.text("abc", min_size=1), min_size=1, max_size=3), min_size=1))
def test_any_words_come_back_from_their_pieces(words):
    pieces = [(n, "##" * bool(k) + p) for n, own in enumerate(words) for k, p in enumerate(own)]
    record = {
        "sentences": [["[CLS]", *(piece for _, piece in pieces), "[SEP]"]],
        "subtoken_map": [0, *(n for n, _ in pieces), len(words) - 1],
        "clusters": [[[1, len(words[0])]]],
    }
    (tale,) = read(json.dumps(record))
    assert [word.form for word in tale.words] == ["".join(own) for own in words]
    assert tale.mentions[0].spans == ((0, 1),)


NARROW = [("Bo", "(1)"), ("left", "_"), (".", "_"), ("His", "(2(1)"), ("7", "2)"), ("won", "_")]


@pytest.mark.parametrize("row", ["{0}\t{1}\t{2}", "{0} {1} {2}", "tale {0} {1} {2}", "{1}\t{2}"])
def test_narrow_conll_has_words_and_finds_its_sentences(row):
    rows = "".join(row.format(n, *cells) + "\n" for n, cells in enumerate(NARROW))
    first, second = read(f"# begin document \n{rows}# end document\n" * 2)
    assert (first.id, second.id) == ("tale", "tale-2")
    assert sentences(first) == ["Bo left .", "His 7 won"]
    assert phrases(first) == [["Bo", "His"], ["His 7"]]


@pytest.mark.parametrize("row", ["{} {} -\n", "tale 0 {} {} NN * -\n"])
def test_without_blank_lines_a_sentence_begins_where_its_words_are_counted_anew(row):
    rows = "".join(map(row.format, "01012", ["Two", "boats", "Bo", "left", "."]))
    (tale,) = read(f"#begin document (tale);\n{rows}#end document\n")
    assert sentences(tale) == ["Two boats", "Bo left ."]


def test_narrow_conll_keeps_the_sentences_that_it_gives():
    (tale,) = read("#begin document\n0 Hi _\n1 . _\n2 Go _\n\n0 1990 (1)\n#end document\n")
    assert sentences(tale) == ["Hi . Go", "1990"]


@pytest.mark.parametrize("row", ["tale\t{}", "tale 0 {}", "tale 0 0 {}"])
def test_a_response_without_words_has_none(row):
    rows = "\n".join(map(row.format, ["(1", "1)"]))
    assert read(f"#begin document (tale);\n{rows}\n#end document\n")[0].text == "_ _"


@pytest.mark.parametrize(
    "text",
    [
        'He said " Go . " | " Why ? " she asked . | ( It rained . ) | Oh ! ! | No',
        "i left . | she stayed ... for a bit .",
        "The Ferry | It left for The Hague . | Chapter 2 | The pilot read of The art of war .",
    ],
)
def test_sentences_end_after_their_closing_marks(text):
    forms = text.replace("| ", "").split()
    assert " | ".join(" ".join(forms[a:b]) for a, b in find_sentences(forms)) == text


PARCOR = """<markables>
<markable id="a" span="word_1" coref_class="set_1" nptype="antecedent"/>
<markable id="b" span="word_9" coref_class="set_1" type="anaphoric" split="simple antecedent"/>
<markable id="c" span="word_3..word_4" coref_class="set_2" nptype="antecedent"/>
<markable id="d" span="word_1" coref_class="set_2" nptype="antecedent"/>
<markable id="e" span="word_11" coref_class="set_2" type="anaphoric" split="split reference"/>
<markable id="f" span="word_13" coref_class="empty" type="pleonastic"/>
</markables>"""


def test_parcorfull_has_expletives_and_keeps_members_apart_from_their_plural(tmp_path):
    (tale,) = read_paths([samples.mmax_project(tmp_path, PARCOR)])
    assert phrases(tale) == [["Ann", "She"], ["a vet"], ["they"]]
    assert members(tale) == {"they": ["Ann", "a vet"]}
    assert tale.statuses() == ["new", "new", "old", "split", "non-referring"]
    assert tale.mentions[-1].type == "expletive"


@pytest.mark.filterwarnings("error")
def test_mas_xml_links_the_same_entity():
    (tale,) = read(samples.MAS_XML.replace('"DO" ante="n1" user_id="3" fav', '"SE" ante="n1" fav'))
    assert phrases(tale)[0] == ["Ann", "She"]


def test_mas_xml_leaves_out_a_hidden_markable():
    text = samples.MAS_XML.replace("</p>", '<PDante id="n2" visibility="hidden"/></p>')
    with pytest.warns(InputWarning, match='tale:17: markable "n2": hidden'):
        (tale,) = read(text)
    assert (phrases(tale), members(tale)) == ([["Ann", "She"], ["they"]], {"they": ["Ann"]})


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('type="NR"', 'type="SE"', "SE has no antecedent"),
        ('type="NR"', 'type="SE" ante="n1 n2"', "SE has several antecedents"),
        ('type="NR"', 'type="XX"', 'the type "XX" is unknown'),
        ('PDante id="n5"', 'PDante id="n5" visibility="dim"', 'visibility "dim" is unknown'),
        ('PDante id="n5"', 'PDante id="n5" start_chr="3"', "the span was edited"),
    ],
)
def test_mas_xml_reports_what_is_not_documented(old, new, message):
    with pytest.warns(InputWarning, match=f'tale:16: markable "n5": .*{message}'):
        read(samples.MAS_XML.replace(old, new))


@pytest.mark.parametrize("format", ["conllu", "conll-2012", "jsonlines", "dali-plural"])
def test_a_mention_across_sentences_is_written_whole_with_a_warning(format):
    record = {"sentences": [["See", "St", "."], ["Ives", "now"]]}
    (across,) = read(json.dumps(record | {"clusters": [[[1, 3]]]}))
    with pytest.warns(InputWarning, match='tale: the mention "St . Ives" crosses a sentence'):
        assert phrases(read(WRITERS[format](across, 0))[0]) == [["St . Ives"]]
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        WRITERS[format](read(json.dumps(record | {"clusters": [[[1, 2], [3, 4]]]}))[0], 0)


@pytest.mark.parametrize("command", [["convert"], ["resolve", "--gold-mentions"]])
def test_the_command_warns_of_a_mention_across_sentences(run, command):
    record = {"sentences": [["See", "St", "."], ["Ives", "now"]], "clusters": [[[1, 3]]]}
    done = run(*command, "--to", "conllu", stdin=json.dumps(record))
    assert done.stderr.count("crosses a sentence boundary") == 1
