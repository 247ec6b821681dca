"""Train a resolver on a corpus, and measure one against a corpus."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from tqdm import tqdm

from antecede.corpus.document import Document
from antecede.corpus.errors import InputError
from antecede.corpus.formats.plain import from_text
from antecede.corpus.reading import read_paths
from antecede.evaluation.folds import folds_of
from antecede.evaluation.scoring import Report
from antecede.evaluation.tasks import TASKS
from antecede.files import AnyPath, Paths, as_paths
from antecede.learning import fit_model
from antecede.options import check_evaluation
from antecede.resolver import training
from antecede.resolver.labels import Example
from antecede.resolver.model import Model
from antecede.resolver.pipeline import resolve, resolve_gold_anaphors
from antecede.resolving import Resolver, load_model, with_trees


def train(
    paths: Paths,
    *,
    dev: Paths = (),
    auxiliary: Paths = (),
    format: str | None = None,
    parser: str = "builtin",
    reparse: bool = False,
    seed: int = 0,
    licence: str = "not stated",
) -> Resolver:
    """Train on annotated files, and tune the thresholds on `dev` if it is given.

    The parser, the counts and the lexicon are the shipped ones. `licence` goes in the manifest.
    """
    sources = as_paths(paths) + as_paths(auxiliary)
    examples, held_out = (
        _examples(given, format, parser, reparse) for given in (sources, as_paths(dev))
    )
    data = [{"name": path.resolve().name, "licence": licence} for path in sources]
    model = fit_model(examples, held_out, load_model(None).knowledge, seed=seed, data=data)
    return Resolver(model, parser)


def evaluate(
    paths: Paths,
    *,
    task: str = "coreference",
    setting: str = "own-trees",
    model: AnyPath | None = None,
    folds: int | None = None,
    seeds: int = 1,
    auxiliary: Paths = (),
    format: str | None = None,
    parser: str = "builtin",
) -> Report:
    """The figures that `antecede evaluate --json` writes.

    With `folds`, models are trained and tested by cross-validation, once for each of `seeds`
    seeds, and the counts of all runs are pooled.
    """
    check_evaluation(task, setting, model is not None, folds, seeds, bool(as_paths(auxiliary)))
    base = load_model(model)
    reparse = setting != "gold-trees"
    examples = _examples(as_paths(paths), format, parser, reparse, need_trees=not reparse)
    TASKS[task]([(example.gold, example.gold) for example in examples])  # Refuses before the work.
    if folds is None:
        tests = [(base, example) for example in examples]
    else:
        extra = _examples(as_paths(auxiliary), format, parser, reparse)
        tests = _cross_validated(base, examples, extra, task, setting, folds, seeds)  # type: ignore[assignment]
    pairs = [
        (example.gold, _respond(tested, example, setting, parser))
        for tested, example in tqdm(
            tests, "resolving", len(examples) * seeds, unit="document", disable=None
        )
    ]
    runs = {"folds": folds, "seeds": seeds} if folds else {}
    return {
        "task": task,
        "setting": setting,
        **runs,
        **TASKS[task](pairs),
        "documents": len(examples),
    }


def _examples(
    paths: Sequence[Path],
    format: str | None,
    parser: str,
    reparse: bool,
    *,
    need_trees: bool = False,
) -> list[Example]:
    documents = [document for document in read_paths(paths, format) if document.text.strip()]
    if paths and not documents:
        raise InputError(f"{paths[0]}: there is no document here. Give an annotated corpus.")
    for document in documents:
        if not document.words:
            raise InputError(
                f"{document.source}: this is plain text, with no annotation to learn from or "
                "score against. Give an annotated corpus."
            )
        if need_trees and not document.has_trees:
            raise InputError(
                f"{document.source}: {document.id} has no dependency trees, so the gold-trees "
                "setting cannot be used. Use own-trees."
            )
    return [
        Example.of(document, with_trees(document, parser, reparse=reparse))
        for document in tqdm(
            documents, desc="parsing", unit="document", disable=None if documents else True
        )
    ]


def _cross_validated(
    base: Model,
    examples: list[Example],
    extra: list[Example],
    task: str,
    setting: str,
    folds: int,
    seeds: int,
) -> Iterator[tuple[Model, Example]]:
    """Only the learner under test is trained where no other has a part in the figure."""
    for seed in range(seeds):
        for seen, tested in folds_of(examples, extra, folds, seed):
            if setting == "gold-anaphors":
                model = replace(
                    base, split_ranker=training.train_split_ranker(seen, base.knowledge, seed)
                )
            elif task == "expletive":
                detector, _, cut = training.train_expletive(seen, base.knowledge, seed)
                model = replace(
                    base, expletive=detector, thresholds=replace(base.thresholds, expletive=cut)
                )
            else:
                model = training.train(seen, base.knowledge, seed=seed, progress=False)
            yield from ((model, examples[place]) for place in tested)


def _respond(model: Model, example: Example, setting: str, parser: str) -> Document:
    given = replace(example.parsed, mentions=example.gold.mentions, members={})
    if setting == "gold-anaphors":
        return resolve_gold_anaphors(model, given)
    if setting == "raw-text":
        return resolve(model, with_trees(from_text(example.gold.text, example.gold.id), parser))
    return resolve(model, given, gold_mentions=setting == "gold-mentions")
