import csv
import json
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pytest
import toy_corpus
from command import forget_the_users_files
from places import ROOT, STORED
from trees import conllu

import antecede
from antecede import InputError, InputWarning
from antecede.api.features import catalogue_page
from antecede.api.findings.charts import drawn
from antecede.api.findings.tables import as_csv, as_latex, as_text
from antecede.evaluation.studies.findings import Chart, Table
from antecede.features.registry import FEATURES

OPTIONS = {"setting": "gold-trees", "folds": 2}


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    return toy_corpus.write(tmp_path_factory.mktemp("studies") / "toy", range(30))


@pytest.fixture(scope="module")
def importance(corpus):
    return antecede.study("importance", corpus, task="discourse-new", **OPTIONS)


@pytest.fixture
def chartless():
    """Drawing is most of the time that saving takes."""
    return antecede.Study("importance", {"importance": Table("Importance", [{"gain": 1.0}])}, {})


def test_a_feature_that_never_varies_has_no_importance_and_the_rest_have_all(importance):
    features = {row["name"]: row for row in importance.rows if row["level"] == "feature"}
    assert [features["superlative"][key] for key in ("gain", "permutation", "shap")] == [0, 0, 0]
    assert sum(row["gain"] for row in features.values()) == pytest.approx(100)
    best = importance.rows[0]
    assert 0 < best["shap_low"] <= best["shap"] <= best["shap_high"]
    # The toy corpus has several features for each cue, so only a whole group is missed.
    assert next(row for row in importance.rows if row["level"] == "group")["permutation_low"] > 0


def test_folds_that_learn_nothing_are_named_and_left_out_of_the_shares(corpus, monkeypatch):
    few = sorted(corpus.iterdir())[:2]
    with pytest.warns(InputWarning, match="in 2 of 2 folds the learner used no feature"):
        assert "too small" in str(
            antecede.study("importance", few, task="discourse-new", **OPTIONS)
        )
    # One fold trains on a single document, and the other on many.
    splits = [([0], list(range(1, 30))), (list(range(1, 30)), [0])]
    monkeypatch.setattr("antecede.evaluation.studies.runs.Design.splits", lambda *_: splits)
    with pytest.warns(InputWarning, match="in 1 of 2 folds"):
        rows = antecede.study("importance", corpus, task="discourse-new", **OPTIONS).rows
    assert sum(row["gain"] for row in rows if row["level"] == "feature") == pytest.approx(100)


def test_a_chart_shows_a_users_feature_however_low_and_only_its_svg_has_a_title(monkeypatch):
    monkeypatch.setitem(FEATURES, "mine", replace(FEATURES["depth"], function=lambda _: 0))
    names = ["anaphor.mine", "depth", *(f"feature_{n}" for n in range(24)), "x" * 60]
    rows = [{"name": name, "gain": float(n)} for n, name in enumerate(names)]
    chart = Chart("gain", "name", "gain", "share of gain")
    one = drawn(Table("One title", rows), chart)
    svg = one[".svg"].decode()
    assert all(text in svg for text in ("anaphor.mine (yours)", "One title", "xxxx..."))
    assert ">depth<" not in svg
    assert one[".pdf"] == drawn(Table("Another", rows), chart)[".pdf"]


def test_one_span_with_two_heads_is_one_mention_and_no_error(tmp_path):
    def written(name, trees):
        (tmp_path / name).write_text(conllu(f"# newdoc id = d\n{trees}"))
        return tmp_path / name

    last = "Ann/NNP/{} Holm/NNP/{} left/VBD/0/root\n"
    first, second = "3/nsubj/Entity=(e1", "1/flat/Entity=e1)"
    key = written("key.conllu", last.format(first, second) * 2)
    other = last.format("2/compound/Entity=(e1", "3/nsubj/Entity=e1)")
    response = written("response.conllu", other * 2)
    assert antecede.study("errors", key, responses=response, setting="gold-trees").rows == []
    apart = written("apart.conllu", other + other.replace("e1", "e2"))
    (row,) = antecede.study("errors", key, responses=apart, setting="gold-trees").rows
    assert (row["mention"], row["start"] > 0, row["error"][:6]) == ("Ann Holm", True, "missed")


def test_correlated_features_are_flagged_and_measured_together(importance):
    by_name = {row["name"]: row for row in importance.rows if row["level"] != "group"}
    names = {"direct_anaphora", *by_name["direct_anaphora"]["correlated_with"].split(", ")}
    (cluster,) = (row for name, row in by_name.items() if set(name.split(" + ")) == names)
    assert ("same_head_earlier" in names, "superlative" in names) == (True, False)
    assert cluster["gain"] == pytest.approx(sum(by_name[name]["gain"] for name in names))


def test_the_same_seed_gives_the_same_numbers_with_any_number_of_threads(corpus, importance):
    again = antecede.study("importance", corpus, task="discourse-new", jobs=1, **OPTIONS)
    assert (again.tables, again.record) == (importance.tables, importance.record)


@pytest.mark.slow
@pytest.mark.usefixtures("few_trees")
def test_an_ablation_has_each_group_left_out_and_alone_with_the_final_score(corpus):
    rows = antecede.study("ablation", corpus, task="discourse-new", **OPTIONS).rows
    scores = {(row["condition"], row["group"]): row["score"] for row in rows}
    assert (
        scores["all", ""]
        == scores["only", "direct-anaphora"]
        == scores["without", "position"]
        == 100
    )
    assert scores["only", "proper-name"] < 70
    assert all(0 < row["conll"] <= 100 for row in rows)


@pytest.mark.slow
@pytest.mark.parametrize("task", ["coreference", "expletive", "information-status", "split"])
@pytest.mark.usefixtures("few_trees")
def test_a_curve_grows_the_training_data_and_then_the_auxiliary(corpus, tmp_path, task):
    others = toy_corpus.write(tmp_path / "others", range(30, 38))
    small = sorted(corpus.iterdir())[:16]
    rows = antecede.study("curve", small, task=task, auxiliary=others, **OPTIONS).rows
    sizes = {
        data: [row["documents"] for row in rows if row["data"] == data]
        for data in ("training", "auxiliary")
    }
    assert (sizes["training"][-2:], sizes["auxiliary"]) == ([4, 8], [0, 1, 2, 4, 8])
    assert rows[-1]["score"] > 70


@pytest.mark.slow
def test_a_comparison_finds_the_difference_that_is_there_and_no_other(corpus):
    sets = ["all", "all~position", "proper-name"]
    same, unlike, _ = antecede.study(
        "compare", corpus, task="discourse-new", feature_sets=sets, **OPTIONS
    ).rows
    assert (same["difference"], same["p_t"], same["p_sign_holm"], same["p_bootstrap"]) == (
        0,
        1,
        1,
        1,
    )
    assert unlike["difference_low"] > 0
    assert unlike["p_bootstrap"] < unlike["p_bootstrap_holm"] < 0.01


@pytest.mark.slow
@pytest.mark.parametrize(
    ("task", "things"),
    [
        ("expletive", {"learners": ["tree", "logistic"]}),
        ("split", {"learners": ["sets", "recent-2"]}),
        ("coreference", {"integrations": ["none", "post-filter"]}),
    ],
)
@pytest.mark.usefixtures("few_trees")
def test_learners_scorers_and_integrations_can_be_compared(corpus, task, things):
    (row,) = antecede.study("compare", corpus, task=task, **things, **OPTIONS).rows
    assert [row["first"], row["second"]] == next(iter(things.values()))
    assert row["difference"] == pytest.approx(row["first_score"] - row["second_score"])


def test_two_outputs_are_compared_by_the_score_that_score_gives(story, tmp_path):
    (wrong := tmp_path / "wrong.conllu").write_text(
        story.read_text().replace("(e1-person-1)", "(e2-person-1)")
    )
    (row,) = antecede.study("compare", story, responses=[story, wrong], setting="gold-trees").rows
    assert (row["first_score"], row["second_score"]) == (
        100,
        pytest.approx(antecede.score(story, wrong)["conll"], abs=1e-3),
    )
    (error,) = antecede.study("errors", story, responses=wrong, setting="gold-trees").rows
    shown = [error[key] for key in ("mention", "error", "expected", "found", "kind", "distance")]
    assert shown == ["her", "wrong link", "The vet", "Sam", "third-person pronoun", "1 sentence"]
    assert error["before"].endswith("They saw")


def test_the_command_writes_tables_figures_and_one_report_for_all_kinds(
    corpus, run, tmp_path, importance
):
    importance.save(tmp_path / "out")
    assert (
        run(
            "study",
            "errors",
            corpus,
            "--task",
            "it-class",
            "--setting",
            "gold-trees",
            "--folds",
            "2",
            "-o",
            "out",
        ).returncode
        == 0
    )
    folder = tmp_path / "out"
    rows = list(
        csv.DictReader((folder / "importance.csv").read_text(encoding="utf-8").splitlines())
    )
    assert [float(row["shap"]) for row in rows] == pytest.approx(
        [row["shap"] for row in importance.rows], abs=1e-6
    )
    assert r"direct\_anaphora &" in (folder / "importance.tex").read_text(encoding="utf-8")
    assert ElementTree.parse(folder / "importance-shap-by-group.svg").getroot().tag.endswith("svg")
    assert (folder / "importance-shap-by-group.pdf").read_bytes().startswith(b"%PDF")
    report = (folder / "report.html").read_text(encoding="utf-8")
    assert all(
        text in report
        for text in (importance.record["data SHA-256"], "lightgbm", "Errors by genre")
    )


def test_a_study_does_not_write_among_other_peoples_tables(chartless, tmp_path):
    (tmp_path / "importance.csv").write_text("mine")
    with pytest.raises(ValueError, match="might overwrite"):
        chartless.save(tmp_path)


def test_a_stored_folder_of_format_1_takes_another_study(chartless, tmp_path):
    (tmp_path / "studies.json").write_bytes((STORED / "studies-format-1.json").read_bytes())
    chartless.save(tmp_path)
    assert list(json.loads((tmp_path / "studies.json").read_bytes())["studies"]) == [
        "curve",
        "importance",
    ]
    assert "Learning curve" in (tmp_path / "report.html").read_text(encoding="utf-8")


def test_words_stay_text_in_a_spreadsheet_in_latex_and_in_a_terminal():
    table = Table(
        "Words",
        [
            {"word": word, "score": -1.5}
            for word in ("=SUM(A1)", " @x", "-ing", "\\input{a}", "\x1b[2J")
        ],
    )
    assert as_csv(table).splitlines()[1:4] == [
        "'=SUM(A1),-1.5",
        "' @x,-1.5",
        "'-ing,-1.5",
    ]
    assert r"\textbackslash{}input\{a\}" in as_latex(table)
    assert "\x1b" not in as_text(table)


def test_too_few_labels_are_explained(corpus, story):
    with pytest.raises(InputError, match=r"only 30 of these documents .* too few for 31 folds"):
        antecede.study("curve", corpus, task="discourse-new", setting="gold-trees", folds=31)
    with pytest.raises(InputError, match="lack the labels of the discourse-new task"):
        antecede.study("importance", story, task="discourse-new", **OPTIONS)


def test_the_matrix_has_named_columns_in_each_form(corpus, tmp_path):
    matrix = antecede.feature_matrix(corpus, "expletive", setting="gold-trees")
    matrix.save(tmp_path / "it.csv")
    matrix.save(tmp_path / "it.npz")
    rows = list(csv.DictReader((tmp_path / "it.csv").read_text(encoding="utf-8").splitlines()))
    assert {(row["mention"], row["construction"], row["label"]) for row in rows} == {
        ("It", "weather", "True"),
        ("It", "", "False"),
    }
    arrays = np.load(tmp_path / "it.npz", allow_pickle=False)
    assert (
        arrays["X"][:, arrays["columns"].tolist().index("construction=weather")] == arrays["y"]
    ).all()
    pytest.importorskip("pandas", reason="needs pandas")
    assert matrix.to_frame().groupby("construction").label.mean().to_dict() == {"": 0, "weather": 1}


def test_the_catalogue_in_the_docs_is_the_registrys():
    page = (ROOT / "docs/features.md").read_text(encoding="utf-8")
    assert page == catalogue_page(), "run: antecede features -o docs/features.md"


OWN = '''
from antecede import feature, pair_feature

@feature
def is_a_noise(mention) -> bool:
    """Its head is *noise*."""
    return mention.head.lemma == "noise"

@pair_feature(group="mine")
def both_noises(anaphor, candidate):
    return anaphor.is_a_noise & candidate.is_a_noise
'''


@pytest.mark.slow
@pytest.mark.usefixtures("few_trees")
def test_a_users_feature_is_trained_on_and_then_asked_for_by_name(run, tmp_path):
    corpus = toy_corpus.write(tmp_path / "toy", range(8))
    (tmp_path / "features.py").write_text(OWN)
    assert run("train", corpus, "--features", "features.py", "-o", "model").returncode == 0
    learners = json.loads((tmp_path / "model/manifest.json").read_text())["learners"]
    assert "is_a_noise" in learners["discourse_new"]["features"]
    assert {"both_noises", "candidate.is_a_noise"} <= set(learners["second_pass"]["features"])
    without = run("resolve", corpus, "--model", "model")
    assert (without.returncode, "not defined: is_a_noise" in without.stderr) == (1, True)
    assert (
        run(
            "resolve", corpus, "--model", "model", "--features", "features.py", "-j", "2"
        ).returncode
        == 0
    )


@pytest.mark.slow
def test_an_imported_feature_takes_part_in_a_study(corpus, request):
    request.addfinalizer(forget_the_users_files)
    exec(OWN, {"__name__": "mine"})
    few = sorted(corpus.iterdir())[:6]
    printed = str(antecede.study("ablation", few, task="antecedenthood", **OPTIONS))
    assert ["only", "own", "1"] in [line.split()[:3] for line in printed.splitlines()]


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (
            "def odd(mention):\n    return 1 / 0",
            "mine.py:4: the feature odd failed with ZeroDivisionError",
        ),
        ("def odd(mention):\n    return 'yes'", "annotate the function with -> str"),
        ("def length(mention):\n    return 1", 'already a feature named "length"'),
        ("def odd(mention:", "mine.py:3: SyntaxError"),
    ],
    ids=range(4),
)
def test_a_faulty_feature_is_explained(corpus, run, tmp_path, body, message):
    (tmp_path / "mine.py").write_text(f"import antecede\n@antecede.feature\n{body}\n")
    done = run(
        "features",
        corpus / "toy0.conllu",
        "--task",
        "discourse-new",
        "--setting",
        "gold-trees",
        "--features",
        "mine.py",
    )
    assert (done.returncode, message in done.stderr) == (1, True), done.stderr


@pytest.mark.slow
def test_reproduce_sets_the_published_figures_beside_ours(corpus):
    with pytest.warns(InputWarning, match="kabadjov is left out: its second experiment"):
        found = antecede.reproduce(
            corpus, papers=["evans", "versley", "bergsma", "kabadjov"], folds=2
        )
    tables = {
        name: {next(iter(row.values())): row for row in rows} for name, rows in found.tables.items()
    }
    assert (tables["evans"]["pleonastic"]["F1"], tables["evans"]["pleonastic"]["published F1"]) == (
        100,
        71.26,
    )
    assert tables["versley"]["versley"]["F1"] > tables["versley"]["all-expletive"]["F1"]
    assert tables["bergsma"]["nada"]["published, ItBank"] == 85.1
    first = tables["kabadjov-1"]
    assert (first["all new"]["F_NA"], first["ceiling"]["F"]) == (pytest.approx(200 / 3), 100)
    assert "Ours: toy, gold trees, 2 folds. Published: GNOME" in str(found)


@pytest.mark.slow
@pytest.mark.usefixtures("few_trees")
def test_reproduce_has_yus_four_tables(corpus):
    tables = antecede.reproduce(sorted(corpus.iterdir())[:12], papers=["yu"], folds=2).tables
    assert list(tables) == ["yu-1", "yu-2", "yu-3", "yu-4a", "yu-4b"]
    assert tables["yu-1"][0]["anaphors"] == 36
    scores = {row["system"]: row["lenient F1"] for row in tables["yu-3"]}
    assert scores["single-coref"] > scores["recent-2"] == 50


@pytest.mark.parametrize("name", ["importance.tex", "report.html"])
def test_a_study_replaces_its_own_files_but_not_one_that_was_edited(chartless, tmp_path, name):
    chartless.save(tmp_path)
    chartless.save(tmp_path)
    (tmp_path / name).write_text("mine")
    with pytest.raises(ValueError, match=f"might overwrite.*{name}"):
        chartless.save(tmp_path)
    assert (tmp_path / name).read_text() == "mine"
