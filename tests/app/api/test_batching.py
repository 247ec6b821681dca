import warnings
from itertools import count, repeat

import pytest

from antecede import InputError, InputWarning
from antecede.api import resolver as resolving
from antecede.api.batching import CHARACTERS, in_batches

TEXTS = ["The pilot lost her map.", "", "Ann met Bo. They talked.", "It was raining."]
FRENCH = "Les enfants mangent toujours leurs gâteaux avant chaque promenade dans cette forêt."


@pytest.fixture
def batches(monkeypatch):
    """The ids in each call of the pipeline, which fails on a text that says so."""
    calls, resolve_all = [], resolving.resolve_all

    def recorded(model, documents, options):
        calls.append([document.id for document in documents])
        if any(document.text == "Fail." for document in documents):
            raise InputError("failed")
        return resolve_all(model, documents, options)

    monkeypatch.setattr(resolving, "resolve_all", recorded)
    return calls


def test_a_batch_is_filled_in_order_and_a_large_item_goes_alone():
    sizes = [40, 50, 30, 500, 60, 40, 70]
    assert list(in_batches(sizes, int, 100)) == [[40, 50], [30], [500], [60, 40], [70]]


def test_short_texts_share_a_batch_and_come_out_as_they_do_alone(resolver, batches):
    together = list(resolver.resolve_many(TEXTS))
    assert batches == [["0", "1", "2", "3"]]
    alone = [resolver.resolve(text, id=str(n)) for n, text in enumerate(TEXTS)]
    assert [result.to_dict() for result in together] == [result.to_dict() for result in alone]
    assert together[0].explain("her") == alone[0].explain("her")


@pytest.mark.parametrize("text", ["", "Ann left." + " " * 1_000])
def test_an_endless_iterator_is_read_only_a_little_ahead(resolver, text):
    numbers = count()
    results = resolver.resolve_many(own for own, _ in zip(repeat(text), numbers))
    assert next(numbers) == 0
    assert next(results).id == "0"
    assert next(numbers) <= CHARACTERS / max(len(text), 20) + 2


@pytest.mark.parametrize(("bad", "fault"), [("Fail.", InputError), (7, TypeError)])
def test_a_bad_text_costs_only_itself(resolver, batches, bad, fault):
    results = resolver.resolve_many(["Ann left.", bad, "Bo stayed."])
    assert next(results).text == "Ann left."
    with pytest.raises(fault):
        next(results)
    assert [(result.id, result.text) for result in results] == [("2", "Bo stayed.")]


def test_a_file_is_read_on_after_a_bad_record(resolver, batches, tmp_path):
    (tmp_path / "a.jsonl").write_text('{"text": "Hi."}\n{"text": 1}\n' + '{"text": "Bye."}\n' * 2)
    results = resolver.resolve_files(tmp_path / "a.jsonl")
    assert next(results).id == "a-1"
    with pytest.raises(InputError, match=r"a\.jsonl:2"):
        next(results)
    assert [result.id for result in results] == batches[-1] == ["a-3", "a-4"]


def test_a_warning_comes_with_its_own_result(resolver):
    results = resolver.resolve_many(["Ann left.", FRENCH])
    with warnings.catch_warnings():
        warnings.simplefilter("error", InputWarning)
        next(results)
    with pytest.warns(InputWarning, match="^1: this does not look like English"):
        next(results)


def test_a_batch_that_fails_through_no_documents_fault_is_reported(resolver, monkeypatch):
    resolve_all = resolving.resolve_all
    monkeypatch.setattr(resolving, "resolve_all", lambda m, own, o: resolve_all(m, own, o)[:1])
    with pytest.warns(RuntimeWarning, match="one at a time"):
        assert len(list(resolver.resolve_many(TEXTS))) == len(TEXTS)
