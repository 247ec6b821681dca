"""Training on a corpus that marks only some kinds of mention, as LitBank marks people."""

import re

import numpy as np
import pytest
import toy_corpus

import antecede
from antecede import InputWarning
from antecede.api.examples import read_examples
from antecede.api.resolver import load_model
from antecede.resolver.resolving import resolve
from antecede.resolver.stages.mentions import mention_table
from antecede.resolver.training import learners
from antecede.resolver.training.data.held_out import Alignment
from antecede.resolver.training.data.labels import gold_counterparts, main_corpus
from antecede.resolver.training.early_stages import train_expletive


def people_only(text):
    """The toy corpus without its things, and with each pair of people left unmarked too."""
    return re.sub(r"Entity=\(?(?:e4|e8|e12|n\d)\b\)?|Entity=\S+SplitAnte\S+", "_", text)


def linked_only(text):
    return re.sub(r"Entity=\(?(?:e2|e6|e10|n\d)\b\)?|Entity=\S+SplitAnte\S+", "_", text)


def corpus(folder, numbers, change=str):
    folder.mkdir(exist_ok=True)
    for number in numbers:
        (folder / f"{number}.conllu").write_text(change(toy_corpus.document(number)))
    return read_examples(folder, None, "builtin", reparse=False)


def its(model, examples):
    """For each *it*: whether it is expletive, and what the model calls it."""
    found = []
    for example in examples:
        document = resolve(model, example.parsed)
        for mention, status in zip(document.mentions, document.statuses(), strict=True):
            if (word := document.words[mention.start]).form == "It":
                found.append((word.relation == "expl", mention.type or status))
    return set(found)


def test_a_corpus_is_told_by_what_it_marks(tmp_path):
    assert {e.marking for e in corpus(tmp_path / "a", range(5))} == {"all"}
    assert {e.marking for e in corpus(tmp_path / "b", range(5), people_only)} == {"some"}
    things = corpus(tmp_path / "c", range(5), lambda text: linked_only(text) + UNMARKED * 6)
    assert {e.marking for e in things} == {"linked"}


UNMARKED = "1\tRain\train\tNOUN\tNN\t_\t0\troot\t_\t_\n\n"


@pytest.mark.slow
def test_alone_it_does_not_teach_that_every_it_is_expletive(tmp_path, knowledge):
    examples = corpus(tmp_path / "people", range(40), people_only)
    with pytest.warns(InputWarning) as caught:
        model = learners.train(examples, knowledge, links_only=True, progress=False)
    assert any("marks only some kinds" in str(warning.message) for warning in caught)
    found = its(model, corpus(tmp_path / "test", range(90, 95)))
    assert (True, "expletive") in found
    assert (False, "expletive") not in found


def test_the_shipped_detector_stands_in_for_labels_that_are_missing(tmp_path, knowledge):
    shipped, examples = load_model(None), corpus(tmp_path, range(3), people_only)
    detector, scores, cut = train_expletive(examples, knowledge, 0, fallback=shipped)
    assert (detector, cut) == (shipped.expletive, shipped.thresholds.expletive)
    wanted = [w.relation == "expl" for e in examples for w in e.gold.words if w.form == "It"]
    assert (np.concatenate(scores) > cut).tolist() == wanted
    assert set(wanted) == {True, False}


@pytest.mark.slow
def test_beside_a_full_corpus_what_it_leaves_unmarked_teaches_nothing(tmp_path, knowledge):
    full = corpus(tmp_path / "full", range(20))
    mixed = full + corpus(tmp_path / "people", range(100, 160), people_only)
    model = learners.train(mixed, knowledge, links_only=True, progress=False)
    tested = corpus(tmp_path / "test", range(90, 95))
    assert its(model, tested) == {(True, "expletive"), (False, "old")}
    found = resolve(model, tested[0].parsed)
    assert {m.spans for m in tested[0].gold.mentions} <= {m.spans for m in found.mentions}
    assert found.members


def test_in_marked_text_an_unmarked_phrase_is_new_unless_it_is_a_modifier(tmp_path, knowledge):
    (tmp_path / "a.marked").write_text(
        "== a ==\n[Ida]#1 painted the garden gate. [She]#1 lost a brush.\n\n"
        "== b ==\nThe dog barked. The cat ran.\n"
    )
    examples = read_examples(tmp_path, None, "builtin", reparse=True)
    assert main_corpus(examples) == examples
    table = mention_table(examples[0].parsed, knowledge)
    counterparts = gold_counterparts(table.mentions, examples[0].gold)
    links = Alignment(examples[0], table, counterparts, less_marked=True).links()
    texts = np.array([mention.text for mention in table.mentions])
    assert texts[~links.anaphors].tolist() == ["garden"]
    assert texts[links.settled].tolist() == ["she"]
    assert not links.table.column("link_source").any()


def test_an_unmarked_it_is_no_instance_of_the_expletive_task(tmp_path):
    corpus(tmp_path / "people", range(5), people_only)
    corpus(tmp_path / "full", range(5))
    assert np.size(antecede.instances(tmp_path / "people", "expletive").labels) == 0
    assert np.size(antecede.instances(tmp_path / "full", "expletive").labels) == 15
