import pickle
from functools import cache

import numpy as np
import pytest
import toy_corpus
from sklearn.base import clone
from sklearn.exceptions import DataConversionWarning, NotFittedError
from sklearn.linear_model import LogisticRegression, Perceptron
from sklearn.model_selection import GridSearchCV, GroupKFold
from sklearn.naive_bayes import BernoulliNB
from sklearn.pipeline import Pipeline
from sklearn.utils import estimator_checks

import antecede
from antecede import Detector, MentionFeatures
from antecede.classifiers.estimators import LEARNERS
from antecede.classifiers.systems import SYSTEMS
from antecede.classifiers.tree_kernel import TreeKernel, shared_fragments

instances = cache(antecede.instances)


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    return toy_corpus.write(tmp_path_factory.mktemp("toy") / "all", range(60))


def held_out_accuracy(detector, corpus, task):
    mentions, labels, documents = instances(corpus, task)
    seen = int((documents < 50).sum())
    fitted = clone(detector).fit(mentions[:seen], labels[:seen])
    assert fitted.predict_proba(mentions[seen:]).sum(axis=1) == pytest.approx(1)
    return fitted.score(mentions[seen:], labels[seen:])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "task"),
    [(name, task) for name, s in SYSTEMS.items() if not s.rule for task in s.tasks],
)
def test_every_trainable_system_learns_each_of_its_tasks(corpus, name, task):
    _, counts = np.unique(instances(corpus, task).labels, return_counts=True)
    assert held_out_accuracy(Detector(name), corpus, task) > counts.max() / counts.sum() + 0.05


@pytest.mark.parametrize("learner", ["tree", "maxent", "svm", "mlp", BernoulliNB()])
def test_any_learner_takes_the_25_features(corpus, learner):
    assert held_out_accuracy(Detector("poesio", learner=learner), corpus, "discourse-new") > 0.9


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("learner", LEARNERS)
@pytest.mark.parametrize("count", [1, 4])
def test_a_learner_answers_from_a_few_mentions_or_asks_for_more(corpus, learner, count):
    mentions, labels, _ = instances(corpus, "discourse-new")
    try:
        fitted = Detector("poesio", learner=learner).fit(mentions[:count], labels[:count])
    except antecede.InputError as error:
        assert f"from {count} mentions" in str(error)
    else:
        assert len(fitted.predict(mentions[:3])) == 3


@pytest.mark.parametrize(
    ("name", "accuracy"), [("vieira-poesio", 1), ("same-head", 1), ("all-new", 0.5)]
)
def test_a_rule_is_an_estimator_too(corpus, name, accuracy):
    assert held_out_accuracy(Detector(name), corpus, "discourse-new") == accuracy


@pytest.mark.slow
def test_a_grid_search_over_a_pipeline_finds_the_useful_features_in_parallel(corpus):
    mentions, labels, documents = instances(corpus, "discourse-new")
    pipeline = Pipeline([("detector", Detector("poesio", learner=LogisticRegression()))])
    grid = {
        "detector__features": [["superlative"], ["direct-anaphora"]],
        "detector__learner__C": [1, 9],
    }
    search = GridSearchCV(pipeline, grid, cv=GroupKFold(2), n_jobs=2, error_score="raise")
    search.fit(mentions, labels, groups=documents)
    assert search.best_params_["detector__features"] == ["direct-anaphora"]


def test_features_become_named_columns(corpus):
    mentions = instances(corpus, "discourse-new").mentions
    features = MentionFeatures(["length", "relation"]).fit(mentions)
    assert features.get_feature_names_out().tolist() == ["length", "relation=obj", "relation=obl"]
    with pytest.raises(ValueError, match='"lenght" is neither a feature'):
        MentionFeatures(["lenght"]).fit(mentions)


def test_the_tree_kernel_counts_shared_fragments():
    def phrase(noun):
        return "NP", (("D", (("a", ()),)), ("N", ((noun, ()),)))

    # NP -> D N, with each of its two children either expanded or not, where their words agree.
    assert shared_fragments(phrase("cat"), phrase("cat"), 1) == 4
    assert shared_fragments(phrase("cat"), phrase("dog"), 1) == 2


def test_the_kernel_matrix_is_a_valid_normalised_one(corpus):
    mentions = instances(corpus, "antecedenthood").mentions[:40]
    matrix = TreeKernel().fit_transform(mentions)
    assert np.diag(matrix) == pytest.approx(1)
    assert np.linalg.eigvalsh(matrix).min() > -1e-9
    assert np.allclose(matrix, matrix.T)


def test_a_detector_is_measured_by_itself_with_its_calibration(corpus):
    report = antecede.evaluate(
        corpus, task="expletive", setting="gold-trees", detector="evans", folds=3
    )
    assert (report["instances"], report["f1"] > 90, report["brier"] < 5) == (180, True, True)


def test_probabilities_are_offered_only_where_the_learner_has_them():
    assert hasattr(Detector("poesio", learner=LogisticRegression()), "predict_proba")
    assert not hasattr(Detector("poesio", learner=Perceptron()), "predict_proba")


@pytest.mark.parametrize(
    "estimator", [Detector(), Detector("poesio", learner="tree"), MentionFeatures()]
)
@pytest.mark.filterwarnings("ignore:Can't test estimator")
def test_scikit_learns_checks_that_need_no_array_pass(estimator):
    estimator_checks.check_estimator(estimator)
    for name in (
        *("no_attributes_set_in_init", "parameters_default_constructible", "estimator_repr"),
        *("get_params_invariance", "set_params", "valid_tag_types", "mixin_order"),
        *("do_not_raise_errors_in_init_or_set_params", "estimator_tags_renamed"),
    ):
        getattr(estimator_checks, f"check_{name}")(type(estimator).__name__, clone(estimator))


@pytest.mark.parametrize("learner", ["lightgbm", "logistic"])
def test_what_its_other_checks_ask_holds_for_mentions(corpus, learner):
    mentions, labels, _ = instances(corpus, "discourse-new")
    detector, named = Detector("poesio", learner=learner), np.where(labels, "new", "old")
    with pytest.raises(NotFittedError):
        detector.predict(mentions)
    for X, y in ((mentions, named[1:]), (mentions, labels + 0.5), (mentions, None), ([], [])):
        with pytest.raises(ValueError):
            clone(detector).fit(X, y)
    with pytest.raises(ValueError, match="not a list of mentions"):
        clone(detector).fit(np.ones((2, 3)), [0, 1])
    before = detector.get_params()
    with pytest.warns(DataConversionWarning):
        assert detector.fit(mentions, named[:, None]) is detector
    found = detector.predict_proba(mentions)
    assert detector.get_params() == before
    assert detector.predict(mentions).tolist() == detector.classes_[found.argmax(1)].tolist()
    assert detector.predict_proba(mentions[::-3]) == pytest.approx(found[::-3])
    assert pickle.loads(pickle.dumps(detector)).predict_proba(mentions) == pytest.approx(found)
    assert detector.fit(mentions, list(named)).predict_proba(mentions) == pytest.approx(found)
