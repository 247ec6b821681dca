"""Silver sentences, their teachers, and what the detectors learn from them."""

import numpy as np
import pytest
import toy_corpus
from trees import parsed

from antecede.corpus.reading import read_string
from antecede.resolver.stages.detection import as_in_corpus
from antecede.resolver.stages.mentions import mention_table, wording_scores
from antecede.resolver.training.early_stages import train_expletive, train_wording
from antecede.resolver.training.labels import Example, gold_expletives, gold_newness
from antecede.resolver.training.silver import SoftLabels, its_of, nouns_of, sentences_with
from antecede.shipped import load_parser


@pytest.fixture(scope="module")
def examples():
    documents = (next(read_string(toy_corpus.document(n), "toy")) for n in range(30))
    return [Example.of(document, document.without_annotation()) for document in documents]


@pytest.fixture(scope="module")
def teachers(tmp_path_factory):
    for module in ("torch", "transformers", "onnx"):
        pytest.importorskip(module, reason="needs the extra `rebuild`")
    import tiny_bert

    from antecede.rebuild import teachers as teacher

    return teacher, str(tiny_bert.write(tmp_path_factory.mktemp("teacher") / "encoder"))


def test_each_sentence_with_the_word_is_taken_once():
    text = 'Start. It rained all day. Its tail was wet. "We saw it twice!" So. It rained all day.'
    (document,) = sentences_with("it", [text], load_parser("builtin"), most=9, seed=0)
    assert sorted(document.text.split("\n\n")) == ["It rained all day.", "We saw it twice!"]
    (document,) = sentences_with("it", [text], load_parser("builtin"), most=1, seed=0)
    assert len(document.sentences) == 1


@pytest.mark.slow
def test_the_expletive_detector_learns_a_verb_that_only_silver_data_has(examples, knowledge):
    def labelled(verb, number, log_odds):
        text = f"It/PRP/2/nsubj {verb}/VBZ/0/root {number}/CD/2/obl\n"
        return SoftLabels(its_of(parsed(text * 50), knowledge), np.full(50, log_odds))

    silver = [labelled(*case) for n in range(6) for case in (("zorks", n, 3.0), ("blips", n, -3.0))]
    learner, scores, _ = train_expletive(examples, knowledge, 0, silver)
    asked = its_of(
        parsed("It/PRP/2/nsubj zorks/VBZ/0/root\nIt/PRP/2/nsubj blips/VBZ/0/root"), knowledge
    )
    assert (learner.probabilities(as_in_corpus(asked)) > 0.5).tolist() == [True, False]
    assert len(scores[0]) == len(gold_expletives(examples[0].gold))


def test_wording_is_learned_from_silver_data_and_says_nothing_without_it(knowledge):
    text = "The/DT/2/det zork/NN/0/root\nThe/DT/2/det blip/NN/0/root\nIt/PRP/0/root\n"
    silver = [
        SoftLabels(nouns_of(parsed(text * n), knowledge), np.tile([2.0, -1.0], n))
        for n in range(40, 46)
    ]
    table = mention_table(parsed(text), knowledge)
    taught, blank = (
        wording_scores(train_wording(own, 0), table).wording_score for own in (silver, [])
    )
    assert taught == pytest.approx([2, -1, np.nan], abs=0.1, nan_ok=True)
    assert blank[0] == blank[1]


def test_a_teacher_scores_each_it_of_a_new_document(teachers, examples, knowledge):
    module, encoder = teachers
    teacher = module.ExpletiveTeacher(examples[:20], knowledge, encoder)
    scores = np.concatenate([teacher.scores(example.parsed) for example in examples[20:]])
    labels = np.concatenate([[*gold_expletives(e.gold).values()] for e in examples[20:]])
    assert scores[labels].mean() > scores[~labels].mean()


def test_a_teacher_scores_each_noun_phrase_of_a_new_document(teachers, examples, knowledge):
    module, encoder = teachers
    teacher, unseen = module.NewnessTeacher(examples[:-1], knowledge, encoder), examples[-1]
    scores = teacher.scores(unseen.parsed)
    labels = gold_newness(nouns_of(unseen.parsed, knowledge).mentions, unseen.gold)
    assert scores[labels].mean() > scores[~labels].mean()
