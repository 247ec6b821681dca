"""Records are read whatever their dialect, and come back as they were."""

import csv
import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import antecede
from antecede import InputError
from antecede.corpus.reading import Reader, detect
from antecede.corpus.records.fields import Header, as_json_line
from antecede.corpus.records.table_writer import TableWriter

CELLS = st.text(alphabet='ab ,;\t"\né', max_size=8).map("x{}".format)


def entries(text, source, text_field=None, size=1_000_000):
    blocks = [text[at : at + size] for at in range(0, len(text), size)]
    format = "jsonl" if source.endswith("json") else None
    return list(Reader(source, "a", format, text_field).entries(blocks))


def texts(*arguments, **options):
    """Each record's text, or the line of its fault."""
    return [
        int(str(entry).split(":")[1]) if isinstance(entry, InputError) else entry.document.text
        for entry in entries(*arguments, **options)
        if isinstance(entry, InputError) or entry.document
    ]


def table(text, source, answer=str.upper, tabs=False):
    found = entries(text, source)
    write = TableWriter(
        ["resolved_text"], lambda _: [Header(tuple(e.record.fields)) for e in found], tabs
    )
    return "".join(
        write((e.record, {"resolved_text": e.document and answer(e.document.text)}), n)
        for n, e in enumerate(found)
    )


@pytest.mark.parametrize(
    ("text", "source", "format"),
    [
        ("id,text\n1,Hi.\n", "a.txt", "text"),
        ("id,text\n1,Hi.\n", "a.TXT.gz", "text"),
        ("id,text\n1,See [it](a.html).\n", "stdin", "csv"),
        ("Bring a pen, text, and glue\nCut, fold, and stick\n", "stdin", "text"),
        ('{"Well" is how it began.\n', "a.txt", "text"),
        ('{"text": "Hi."}\n', "a.txt", "jsonl"),
        ("Hi.", "a.md", "markdown"),
        ("<!DOCTYPE html><p>Hi.", "stdin", "html"),
        ("WEBVTT\n\n00:01.000 --> 00:02.000\nHi.\n", "stdin", "captions"),
        ("0\tAnn\t(1)\n1\tleft\t_\n2\t.\t_\n", "a.conll", "conll-2012"),
    ],
)
def test_prose_is_never_taken_for_records(text, source, format):
    assert detect(text, source) == format


def test_a_quote_in_a_tab_separated_file_may_be_just_a_quote():
    rows = ['"Halt, cried Mo.', "A 5 inch nail", 'It was 5"', '"Go," said Di.', '"Wait']
    assert texts("id\ttext\n" + "".join(f"7\t{row}\n" for row in rows), "a.tsv") == rows


def test_a_spreadsheets_tab_separated_cell_may_have_lines_and_quotes():
    assert texts('id\ttext\n1\t"One\n""two"""\n2\tThree\n', "a.tsv") == ['One\n"two"', "Three"]


@pytest.mark.parametrize(
    ("text", "source", "message"),
    [
        ("id,text,Text\n1,a,b\n", "a.csv", r':1: .*columns 2 \("text"\) and 3 \("Text"\)'),
        ('{"text": "a", "text": "b"}', "a.jsonl", r':1: .*fields 1 \("text"\) and 2'),
        ("Reviews\nkey;body\n1;a\n", "a.csv", ':2: .*are: "key", "body". .*--text-field'),
        ('{"key": 1, "body": "a"}', "a.jsonl", ':1: .*are: "key", "body". .*--text-field'),
    ],
)
def test_a_doubt_about_the_text_names_the_columns(tmp_path, text, source, message):
    (tmp_path / source).write_text(text)
    with pytest.raises(InputError, match=message):
        list(antecede.read(tmp_path / source))


def test_the_text_field_can_be_named(tmp_path):
    assert texts("id,text,Text\n1,a,b\n", "a.csv", "Text") == ["b"]
    assert texts("Body\nHi.\n", "stdin", "body") == ["Hi."]
    (tmp_path / "a.jsonl").write_text('{"text": "a", "name": "b"}')
    (result,) = antecede.read(tmp_path / "a.jsonl", text_field="name")
    assert (result.id, result.text) == ("a-1", "b")


@pytest.mark.parametrize("size", [1, 7, 1_000])
@pytest.mark.parametrize(
    "bad",
    ['{"text": 5}', '{"text": "cut', '{"text":', "Oops", "12", '{"text": "\udcff"}', "{}"],
)
def test_a_bad_json_line_costs_only_itself(bad, size):
    text = f'{bad}\n{{"text": "a"}}\n{bad}\n{{"text": "b"}}\n{bad}'
    assert texts(text, "a.json", size=size) == [1, "a", 3, "b", 5]


def test_a_bad_item_of_an_array_costs_only_itself_and_a_cut_array_is_reported():
    text = json.dumps([{"text": "a"}, {"text": "b", "tags": [{"n": 1}]}, {"text": "c"}], indent=2)
    assert texts(text.replace('"b"', "b"), "a.json") == ["a", 6, "c"]
    assert texts(text.removesuffix("]"), "a.json") == ["a", "b", "c", 16]


@pytest.mark.parametrize("bad", ['2,"open', "2,one, two", "2", "2,\udcff"])
def test_a_bad_row_costs_only_itself(bad):
    assert texts(f'id,text\n1,a\n{bad}\n3,b\n4,"c"\n', "a.csv") == ["a", 3, "b", "c"]


def test_python_can_go_on_after_a_bad_record(tmp_path):
    (tmp_path / "a.jsonl").write_text('{"text": 1}\n{"text": "b"}')
    results = antecede.read(tmp_path / "a.jsonl")
    with pytest.raises(InputError, match=":1:"):
        next(results)
    assert [result.text for result in results] == ["b"]


@pytest.mark.parametrize(
    ("opening", "block"),
    [("id,text\n", "1,Hi.\n"), ("", '{"text": "Hi."}\n'), ("[", '{"text": "Hi."},')],
)
def test_a_record_is_read_before_the_next_has_come(opening, block):
    def blocks():
        yield opening + block
        raise AssertionError("read too far")

    found = Reader("stdin", "stdin").entries(blocks())
    assert next(entry.document for entry in found if entry.document).text == "Hi."


@given(st.lists(CELLS, max_size=4), st.sampled_from([None, 0, 2]), st.integers(1, 50))
def test_json_is_read_however_it_is_laid_out_and_cut(cells, indent, size):
    items = [{"text": cell, "more": [{"n": True}]} for cell in cells]
    assert texts(json.dumps(items, indent=indent), "a.json", size=size) == cells


@given(
    st.lists(st.tuples(CELLS, CELLS), max_size=4),
    st.sampled_from(",;|"),
    st.sampled_from([csv.QUOTE_ALL, csv.QUOTE_MINIMAL]),
)
def test_a_table_comes_back_with_every_cell(rows, delimiter, quoting):
    file = io.StringIO()
    csv.writer(file, delimiter=delimiter, quoting=quoting).writerows([("note", "text"), *rows])
    written = csv.reader(
        io.StringIO(table(file.getvalue(), "a.csv"), newline=""), delimiter=delimiter
    )
    assert list(written) == [
        ["note", "text", "resolved_text"],
        *([a, b, b.upper()] for a, b in rows),
    ]


def test_a_table_keeps_its_mark_title_quotes_and_line_ends():
    before = '\ufeffSurvey\r\nID; Text;n;n\r\n"007"; a;=1+1;\r\n8;b\r\n'
    after = '\ufeffSurvey\r\nID; Text;n;n;resolved_text\r\n"007"; a;=1+1;;A\r\n8;b;;;B\r\n'
    assert table(before, "a.csv") == after
    assert table(after, "a.csv").count("resolved_text") == 1
    assert table('id\ttext\n1\t"a, b\n', "a.tsv") == 'id\ttext\tresolved_text\n1\t"a, b\t"A, B\n'


@pytest.mark.parametrize("start", ["=", "+", "-", "@", " =", "\t"])
def test_a_written_cell_is_never_a_formula(start):
    record = json.dumps({"text": f"{start}a", f"{start}key": -5})
    header, row = csv.reader(io.StringIO(table(record, "a.jsonl")))
    assert (header[1], row) == (f"'{start}key", [f"'{start}a", "-5", f"'{start}A"])


def test_records_with_different_fields_share_a_table():
    text = '{"text": "a"}\n{"text": "b", "tags": ["x"]}'
    assert table(text, "a.jsonl") == 'text,tags,resolved_text\na,,A\nb,"[""x""]",B\n'


def test_a_json_record_comes_back_as_it_was_typed():
    (entry,) = entries('{\n "price": 1.10, "big": 1e999,\n "text": "caf\\u00e9"\n}', "a.json")
    assert as_json_line(entry.record, {"resolved_text": "é"}) == (
        '{ "price": 1.10, "big": 1e999, "text": "caf\\u00e9", "resolved_text": "é"}\n'
    )


@pytest.mark.parametrize(
    "text",
    [
        "id,kind,message\n1,text,Hi.\n",
        "id,kind,message\r\n\r\n1,image,Hi.\r\n\r\n2,Text,Bye.\r\n",
        "Export,,\nid,kind,message\n1,text,Hi.\n",
        ",kind,message\n0,text,Hi.\n",
        "#,kind,message\n0,text,Hi.\n",
        "id, kind, message\n1, text, Hi.\n",
        'id,message\n1,"Call, text, or write."\n',
        'id,message\n1,"Hi.\nCall, text, or write.\n"\n',
        "id;message\n1;Call, text, or write.\n",
        "message\nHi.\ntext\n",
    ],
)
def test_a_row_that_says_text_is_no_header(text):
    (error,) = entries(text, "a.csv")
    assert '"message". Name the one that holds the text with --text-field' in str(error)


@pytest.mark.parametrize(
    "title", ["Survey\n", "Survey,\n,\n", "Made on May 1, 2020\n\n", "# a,b\n", "sep=,\n"]
)
def test_a_title_is_no_header(title):
    assert texts(f"{title}id,text\n1,Hi.\n", "a.csv") == ["Hi."]


def test_where_a_title_looks_like_a_header_the_message_gives_both_remedies():
    (error,) = entries("Author,Ann\nid,text\n1,Hi.\n", "a.csv")
    assert "--text-field. If line 2 is the header, remove the lines above it." in str(error)


def test_the_only_column_may_hold_its_own_name():
    assert texts("text\nHi.\ntext\n", "a.csv") == ["Hi.", "text"]


def test_a_second_run_changes_only_its_own_column():
    before = 'n,resolved_text,text,-x\n-5,old,"a", =1\n"+44 1",old,b\n'
    assert table(before, "a.csv") == 'n,resolved_text,text,-x\n-5,A,"a", =1\n"+44 1",B,b,\n'


def test_cells_keep_their_values_under_another_separator():
    before = '\ufeffSurvey,\n-n,-n,text\n-5, @b,"a, b"\n'
    after = '\ufeffSurvey\t\n-n\t-n\ttext\tresolved_text\n-5\t" @b"\ta, b\tA, B\n'
    assert table(before, "a.csv", tabs=True) == after


@given(
    st.lists(st.lists(st.text('=-+@5 ,\t"\n', max_size=4), max_size=3), min_size=1, max_size=3),
    st.sampled_from(",;"),
    st.booleans(),
)
def test_no_cell_changes_in_a_second_run_a_short_row_or_a_tsv(rows, delimiter, tabs):
    file, names = io.StringIO(), ["text", "a", "resolved_text", "b"]
    csv.writer(file, delimiter=delimiter).writerows([names, *(["x", *row] for row in rows)])
    written = io.StringIO(table(file.getvalue(), "a.csv", tabs=tabs), newline="")
    padded = ([*row, "", "", ""] for row in rows)
    assert list(csv.reader(written, delimiter="\t" if tabs else delimiter)) == [
        names,
        *(["x", a, "X", b] for a, _, b, *_ in padded),
    ]


NUMBERS = '{"id":0.10000000000000000001,"resolved_text" : %s,"x":[1e400,{}],"text":"a","n":"-5"}'


def test_json_values_stay_as_typed_in_a_second_run_a_table_and_an_id():
    (entry,) = entries(NUMBERS % '"old"', "a.json")
    assert as_json_line(entry.record, {"resolved_text": "A"}) == NUMBERS % '"A"' + "\n"
    assert entry.document.id == "0.10000000000000000001"
    assert table(NUMBERS % 0, "a.json").endswith('\n0.10000000000000000001,A,"[1e400,{}]",a,-5\n')


@given(
    st.dictionaries(st.text('a}":,', max_size=3), st.none() | st.text('}", :') | st.floats(0, 1))
)
def test_a_json_record_gains_or_renews_only_its_field(others):
    for record in ({"text": "a"} | others, {"resolved_text": 1} | others | {"text": "a"}):
        (entry,) = entries(json.dumps(record, indent=1), "a.json")
        written = json.loads(as_json_line(entry.record, {"resolved_text": "A"}))
        assert list(written.items()) == list((record | {"resolved_text": "A"}).items())
