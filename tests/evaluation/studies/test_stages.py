import pytest
import toy_corpus

import antecede
from antecede import AntecedeError, InputError
from antecede.api.resolver import load_model
from antecede.evaluation.studies.stages.groups import group_of, groups_of
from antecede.features.registry import feature_of
from antecede.resolver.model import STAGES

TREES = {"setting": "gold-trees"}


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    return toy_corpus.write(tmp_path_factory.mktemp("stages") / "toy", range(12))


@pytest.fixture(scope="module")
def study(corpus):
    return antecede.study("stages", corpus, groups=["string", "clue", "one_gender"], **TREES)


def test_only_a_group_that_the_text_uses_changes_the_final_score(study):
    rows = {row["name"]: row for row in study.rows}
    assert rows["string"]["change"] != 0
    assert (rows["clue"]["change_low"], rows["clue"]["change_high"]) == (0, 0)
    assert 0 < rows["string"]["cpu_share"] < 100
    assert rows["one_gender"]["level"] == "rule"
    assert {"pronoun", "expletive", "discourse-new", "split"} <= set(study.tables)


@pytest.mark.usefixtures("few_trees", "quick_charts")
def test_shares_go_to_features_of_the_text_and_to_no_score(study, corpus, tmp_path):
    rows = antecede.study("importance", sorted(corpus.iterdir())[:6], folds=2, **TREES).rows
    for names in (study.tables["shares"], [row for row in rows if row["level"] == "feature"]):
        features = {feature_of(row["name"]).name for row in names}
        assert "head_match" in features
        assert features.isdisjoint({"first_pass", "mention_score", "wording_score"})
    study.save(tmp_path)
    assert "change in CoNLL F1" in (tmp_path / "stages-coreference-groups.svg").read_text()


def test_a_copied_feature_goes_with_its_group_and_every_stage_is_covered():
    assert [*map(group_of, ["best_head_match", "anaphor.length", "best_set"])] == [
        "string",
        "surface",
        None,
    ]
    groups = groups_of(load_model(None), STAGES)
    seen = {stage for group in groups.values() for stage in group.learners}
    assert seen == {*STAGES, "types"}


@pytest.mark.slow
@pytest.mark.usefixtures("few_trees")
def test_with_training_data_no_learner_is_trained_on_the_group(corpus, tmp_path, monkeypatch):
    from antecede.evaluation.studies.stages import effects

    models, resolved = [], effects._resolved
    monkeypatch.setattr(
        effects, "_resolved", lambda m, *rest: models.append(m) or resolved(m, *rest)
    )
    train = toy_corpus.write(tmp_path / "train", range(12, 18))
    antecede.study("stages", corpus, task="pronoun", train=train, groups=["string"], **TREES)
    assert ["string" in groups_of(models[n], STAGES) for n in (0, -1)] == [True, False]


@pytest.mark.slow
def test_what_cannot_be_studied_is_explained(corpus):
    with pytest.raises(AntecedeError, match="strnig"):
        antecede.study("stages", corpus, groups=["strnig"], **TREES)
    with pytest.raises(AntecedeError, match="are for the stages study"):
        antecede.study("ablation", corpus, groups=["string"], **TREES)
    with pytest.raises(InputError, match="no bridging"):
        antecede.study("stages", corpus, task="bridging", **TREES)


def test_real_text_loses_much_without_its_strings(shared):
    some = sorted((shared / "corpora/gum/dev").iterdir())[::4]
    (row,) = antecede.study("stages", some, groups=["string"], **TREES).rows
    assert row["change_high"] < -2
