"""GAP, WinoBias and the novels, on small files in their formats."""

import json

import pytest

import antecede

HEADER = "ID\tText\tPronoun\tPronoun-offset\tA\tA-offset\tA-coref\tB\tB-offset\tB-coref\tURL\n"
GAP = (
    HEADER
    + "a\tSusan met Robert. He left.\tHe\t18\tSusan\t0\tFALSE\tRobert\t10\tTRUE\tx\n"
    + "b\tSusan met Robert. She left.\tShe\t18\tSusan\t0\tFALSE\tRobert\t10\tFALSE\tx\n"
)


@pytest.mark.parametrize("saved", [GAP, GAP.replace("\n", "\r\n"), f"\ufeff{GAP}\n"], ids=range(3))
def test_gap_counts_each_name_as_a_decision(tmp_path, saved):
    (path := tmp_path / "gap.tsv").write_text(saved, encoding="utf-8", newline="")
    report = antecede.evaluate(path, task="gap")
    assert (report["precision"], report["recall"], report["documents"]) == (50, 100, 2)
    assert [own["f1"] for own in report["by_gender"].values()] == [100, 0]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (GAP.replace("\t18", "\t17"), 'gap.tsv:2: .*"He" is not at 17'),
        (GAP[:-20], "gap.tsv:3: "),
        ("Some prose.", "gap.tsv:1: GAP's column ID is missing"),
        (HEADER, "nothing here to evaluate"),
    ],
    ids=range(4),
)
def test_a_bad_gap_file_is_named(tmp_path, text, message):
    (path := tmp_path / "gap.tsv").write_text(text)
    with pytest.raises(antecede.InputError, match=message):
        antecede.evaluate(path, task="gap")


def test_winobias_gives_the_gap_between_its_halves(tmp_path, run):
    (tmp_path / "pro_stereotyped_type2.txt.dev").write_text(
        "1 The cook met [the clerk] and paid [her].\n"
    )
    (tmp_path / "anti_stereotyped_type2.txt.dev").write_text(
        "1 [The cook] met the clerk and paid [him].\n"
    )
    report = antecede.evaluate(tmp_path, task="winobias")
    assert report["by_type"] == {"type2": {"accuracy": 50, "pro": 100, "anti": 0, "gap": 100}}
    assert "type2: gap" in run("evaluate", ".", "--task", "winobias").stdout
    (tmp_path / "anti_stereotyped_type1.txt.dev").write_text("1 The cook left.\n")
    with pytest.raises(antecede.InputError, match=r"type1\.txt\.dev:1: this does not mark"):
        antecede.evaluate(tmp_path, task="winobias")


def test_a_novels_speakers_and_names(tmp_path, run):
    text = (
        '"I am cold," said Susan.\n\n"I am not," said Robert.\n\nSusan left. Sue never came back.'
    )
    (tmp_path / "novel_text.txt").write_text(text)
    (tmp_path / "character_info.csv").write_text(
        "Main Name,Aliases\nThe Girl,\"{'Susan', 'Sue'}\"\nRobert,['Robert']\n"
    )
    (tmp_path / "quotation_info.csv").write_text(
        'quoteByteSpans,speaker\n"[[1, 11]]",Susan\n"[[27, 36]]",The Girl\n'
    )
    report = json.loads(run("evaluate", ".", "--task", "speakers", "--json").stdout)
    assert (report["accuracy"], report["quotations"], report["names"]["precision"]) == (50, 2, 100)
    assert [own["quotations"] for own in report["by_tenth"]][:4] == [1, 0, 0, 1]
    assert "tenth 10: accuracy" in run("evaluate", ".", "--task", "speakers").stdout


def test_litbank_names_a_speaker_by_a_mention_and_not_by_its_entitys_number(tmp_path):
    words = '" I left , " said Susan .'.split()
    marks = {1: "(7)", 6: "(7)"}
    rows = [
        f"tale\t0\t{n}\t{word}\t_\t_\t_\t_\t_\t_\t_\t_\t{marks.get(n, '-')}"
        for n, word in enumerate(words)
    ]
    (tmp_path / "tale.conll").write_text(
        "\n".join(["#begin document (tale); part 0", *rows, "", "#end document\n"])
    )
    (tmp_path / "tale.ann").write_text("QUOTE\tQ1\t0\t0\t0\t4\tx\nATTRIB\tQ1\tSusan-0\n")
    report = antecede.evaluate(tmp_path, task="speakers")
    assert (report["accuracy"], report["finding"]["f1"]) == (100, 100)


def test_a_pronoun_is_right_if_its_antecedent_is_in_its_entity(story):
    report = antecede.evaluate(story, task="pronoun", setting="gold-trees", rules="hobbs")
    assert (report["pronouns"], list(report["by_pronoun"])) == (1, ["she"])


@pytest.mark.parametrize("options", [[], ["--match", "exact"], ["--singletons"]], ids=range(3))
@pytest.mark.parametrize("style", ["gum", "ontonotes"])
def test_evaluate_and_score_agree(shared, run, options, style):
    key = shared / "corpora/gum/dev/GUM_news_iodine.conllu"
    run("resolve", key, "--reparse", "--style", style, "-o", "out.conllu")
    evaluated = json.loads(run("evaluate", key, "--style", style, "--json", *options).stdout)
    scored = json.loads(run("score", key, "out.conllu", "--json", *options).stdout)
    assert (evaluated["conll"], evaluated["interval"]) == (scored["conll"], scored["interval"])
