"""Which plurals are split: the features, the decisions, and the model-labelled passages."""

from itertools import pairwise
from types import SimpleNamespace

import numpy as np
import pytest
import toy_corpus
from trees import parsed

import antecede
from antecede.api.examples import read_examples
from antecede.api.resolver import load_model
from antecede.corpus.formats import conllu
from antecede.features.mentions.scores import MentionScores
from antecede.features.split.distances import distances
from antecede.features.tables import PairTable
from antecede.resolver.split.questions import Question
from antecede.resolver.stages.clustering import Links
from antecede.resolver.stages.mentions import mention_table
from antecede.resolver.stages.ranking import Ranking
from antecede.resolver.stages.splits import join_repeats, likely_splits, with_wholes_agreeing
from antecede.resolver.training.data.held_out import Alignment
from antecede.resolver.training.data.labels import Example, gold_counterparts, is_judged
from antecede.resolver.training.split import datasets
from antecede.resolver.training.split.labelled_plurals import (
    Passage,
    checksum,
    labelled_passages,
    read_labels,
)
from antecede.shipped import PLURALS, load_parser

VISIT = "Susan visited Robert at the farm in the spring of that year. They fed the hens. It rained."
THEY, HENS = VISIT.index("They"), VISIT.index("hens")


def passage(text, judgements):
    return Passage(checksum(text[:50]), len(text), checksum(text), judgements)


def found_in(text, passages, knowledge):
    return list(labelled_passages([text], passages, load_parser("builtin"), knowledge))


def test_a_passage_is_found_once_and_ends_with_its_last_judged_sentence(knowledge):
    labels = [passage(VISIT, {THEY: [0, VISIT.index("Robert")], HENS: []})]
    (document,) = found_in(f"Notes\n\n{VISIT}\n\n{VISIT}\n", labels, knowledge)
    judged = [(document.text_of(m.spans), m.status) for m in document.mentions if is_judged(m)]
    assert [(text, status == "split") for text, status in judged] == [
        ("They", True),
        ("the hens", False),
    ]
    (members,) = document.members.values()
    chains = document.entities()
    assert [document.text_of(chains[e][0].spans).split()[0] for e in members] == ["Susan", "Robert"]
    assert [word.form for word in document.words[-2:]] == ["hens", "."]


def test_a_passage_that_differs_by_a_word_is_not_labelled(knowledge):
    assert not found_in(VISIT.replace("hens", "pigs"), [passage(VISIT, {THEY: []})], knowledge)


def test_the_shipped_labels_point_backwards_inside_their_passages():
    labels = [
        (passage.length, offset, members)
        for passage in read_labels(PLURALS)
        for offset, members in passage.judgements.items()
    ]
    assert all(max(members, default=0) <= offset < length for length, offset, members in labels)
    assert {len(members) for *_, members in labels} >= {0, 2, 3}
    assert 1 not in {len(members) for *_, members in labels}


def test_the_command_says_how_many_passages_it_found(run, tmp_path):
    (tmp_path / "mine.txt").write_text(VISIT)
    done = run("corpus", "plurals", "mine.txt")
    assert (done.returncode, done.stdout) == (0, "")
    assert f"Found 0 of the {len(read_labels(PLURALS))} passages" in done.stderr


@pytest.mark.slow
@pytest.mark.usefixtures("few_trees")
def test_judged_passages_alone_teach_the_detector_what_is_not_split(knowledge, tmp_path):
    """In the toy corpus, every *they* is split."""
    corpus, people = toy_corpus.write(tmp_path / "toy", range(15)), list(toy_corpus.NAMES)
    texts = [
        f"{first} showed {second} the {thing}s of the old house last night. They creaked."
        for first, second in pairwise(people)
        for thing in toy_corpus.THINGS
    ]
    labels = [passage(text, {text.index("They"): []}) for text in texts]
    documents = found_in("\n\n".join(texts), labels, knowledge)
    path = tmp_path / "plurals.conllu"
    path.write_text("".join(conllu.write(d, number) for number, d in enumerate(documents)))
    examples = read_examples(path, None, "builtin", reparse=True, auxiliary=True)
    assert [example.is_partly_labelled for example in examples] == [True] * len(texts)
    unseen = "Mark showed Anna the doors of the old house last night. They creaked."
    plain, taught = (
        antecede.train(corpus, auxiliary=more).resolve(unseen).explain("They").detectors
        for more in ((), path)
    )
    assert plain["split"].probability > 0.5
    assert "split" not in taught or taught["split"].probability < 0.1


def meeting(knowledge, first_pass):
    trees = """
        Ann/NNP/2/nsubj/Entity=(e1) met/VBD/0/root Tom/NNP/2/obj/Entity=(e2)
        Sam/NNP/2/nsubj/Entity=(e3) saw/VBD/0/root her/PRP/2/obj/Entity=(e1)
        They/PRP/2/nsubj/Entity=(e4)|SplitAnte=e1<e4,e2<e4 left/VBD/0/root
    """
    example = Example.of(parsed(trees), parsed(trees))
    table = mention_table(example.parsed, knowledge)
    table = table.select(np.flatnonzero(table.column("is_clause") == 0))
    first = SimpleNamespace(columns=lambda: {"first_pass_label": np.array(first_pass)})
    table = table.after(MentionScores(np.ones(5)), first)
    return Alignment(example, table, gold_counterparts(table.mentions, example.gold))


def test_a_member_that_the_first_pass_broke_in_two_is_taught_once(knowledge):
    taught = datasets.with_first_pass({}, [meeting(knowledge, range(5))], {})
    assert [question.answers for question in taught["main"]] == [{4: {1, 3}}]


def test_a_first_pass_entity_is_right_if_it_was_last_mentioned_as_a_member(knowledge):
    alignment = meeting(knowledge, [0, 1, 1, 3, 4])  # It takes Sam for Tom.
    assert datasets.right_entities(alignment) == {4: {0: "e1", 3: "e1"}}


@pytest.fixture
def dinner(knowledge):
    trees = """
        Ann/NNP/4/nsubj and/CC/3/cc Tom/NNP/1/conj fed/VBD/0/root two/CD/6/nummod hens/NNS/4/obj
        We/PRP/2/nsubj met/VBD/0/root him/PRP/2/obj
        They/PRP/2/nsubj ate/VBD/0/root
    """
    table = mention_table(parsed(trees), knowledge)
    table = table.select(np.flatnonzero(table.column("is_clause") == 0))
    table = table.after(load_model(None).types.guess(table))
    return table, {mention.text: row for row, mention in enumerate(table.mentions)}


def test_the_distances_are_counted_in_words(dinner):
    table, at = dinner
    rows = np.array([at["they"]])
    plurals = table.select(rows).after(distances(table, rows))
    names = ("coordination", "plural_pronoun", "he_or_she", "you")
    assert [plurals.column(f"words_since_{name}")[0] for name in names] == [6, 2, 0, 300]


@pytest.mark.parametrize(
    ("antecedent", "score", "is_split"),
    [
        ("him", 0.2, True),
        ("him", 0.05, False),
        ("we", 0.2, False),
        ("two hens", 0.2, False),
        ("two hens", 0.8, True),
    ],
)
def test_a_split_must_outweigh_a_plural_antecedent(dinner, antecedent, score, is_split):
    table, at = dinner
    model = load_model(None).with_thresholds(split=0.1)
    pairs = PairTable(table, np.array([at["they"]]), np.array([at[antecedent]]))
    ranking = Ranking(pairs, np.array([0.7]), model.second_pass)
    scores = np.bincount([at["they"]], [score])
    assert (at["they"] in likely_splits(model, scores, ranking)) == is_split


@pytest.mark.parametrize(
    ("plural", "allowed"),
    [("Both girls", ["susan", "mary"]), ("Both fruits", ["an apple", "a plum"])],
)
def test_members_must_fit_the_anaphors_noun(resolve, plural, allowed):
    table = resolve(
        f"Susan ate an apple. Mary ate a plum. {plural} were fine."
    ).resolution.evidence.ranking.table
    question = Question(table, np.arange(len(table)), [len(table) - 1])
    assert [table.mentions[row].text for row in question.latest(len(table) - 1)] == allowed


@pytest.mark.parametrize(
    ("gathered", "coordinations", "scores", "entities"),
    [
        ({3: [0, 1], 4: [0, 1]}, {}, [0.5, 0.8], [3, 3, 3]),
        ({3: [0, 1], 4: [0, 1]}, {}, [0.2, 0.15], [3, 3, 3]),
        ({3: [0, 1], 4: [0, 1]}, {}, [0.15, 0.8], [3, 4, 4]),
        ({3: [0, 1], 4: [0, 2]}, {}, [0.5, 0.5], [3, 4, 4]),
        ({4: [0, 1]}, {3: [0, 1]}, [0, 0.9], [3, 3, 3]),
    ],
)
def test_a_plural_with_an_earlier_groups_members_joins_it(
    gathered, coordinations, scores, entities
):
    before = Links((-1,) * 6, (0.0,) * 6, (0, 1, 2, 3, 4, 4))
    new, links = join_repeats(gathered, dict(enumerate(scores, 3)), coordinations, before)
    assert links.entities[3:] == entities
    assert links.made_by == ({} if 4 in entities else {4: "same_members"})
    assert (4 in new, links.antecedents[4]) == ((True, -1) if 4 in entities else (False, 3))


def test_members_that_turn_out_to_be_one_entity_make_no_group():
    gathered, before = {2: [0, 1], 3: [0, 1], 4: [2, 3]}, Links([-1] * 5, [0.0] * 5, range(5))
    new, links = join_repeats(gathered, dict.fromkeys(gathered, 1), {}, before)
    assert (new, links.entities) == ({2: [0, 1]}, [0, 1, 2, 2, 2])


@pytest.mark.parametrize(
    ("phrase", "agrees"),
    [
        ("The/DT/2/det three/CD/0/root of/IN/4/case them/PRP/2/nmod", True),
        ("Both/DT/4/nsubj of/IN/3/case us/PRP/1/nmod left/VBD/0/root", True),
        ("The/DT/2/det photos/NNS/0/root of/IN/4/case them/PRP/2/nmod", False),
        ("Both/DT/5/nsubj of/IN/4/case our/PRP$/4/nmod:poss cars/NNS/1/nmod go/VB/0/root", False),
    ],
)
def test_a_pronoun_has_the_members_of_the_phrase_that_counts_it(knowledge, phrase, agrees):
    whole, *_, pronoun = mention_table(parsed(phrase), knowledge).mentions
    found = with_wholes_agreeing({0: [5, 6, 7], 1: [5, 6]}, [whole, pronoun])
    assert found == {0: [5, 6, 7], 1: [5, 6, 7] if agrees else [5, 6]}
