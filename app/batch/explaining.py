"""Choose the mentions that `explain` is asked about, and word their explanations."""

import json
from collections.abc import Iterator
from dataclasses import asdict

from antecede.batch.inputs import Input
from antecede.batch.jobs import Job
from antecede.corpus.errors import InputError
from antecede.corpus.reading import document_of
from antecede.resolver.explain.explainer import explain
from antecede.resolver.explain.explanation import as_text


def explanations(
    job: Job, inputs: list[Input], mention: str | None, at: int | None, reasons: int | None
) -> Iterator[str]:
    """With so many `reasons` for each score, or else as JSON with all of them."""
    count = 0
    documents = (document_of(entry) for source in inputs for entry in source.read())
    for result in job.results(filter(None, documents)):
        chosen = [
            m
            for m in result.mentions
            if mention is None or m.text.lower().split() == mention.lower().split()
        ]
        chosen = chosen if at is None else [m for m in chosen if m.start <= at < m.end][-1:]
        places = [(m.start, m.end, m.head) for m in chosen]
        assert result.resolution
        for found in filter(None, explain(result.resolution, places)):
            if reasons is None:
                yield json.dumps({"id": result.id, **asdict(found)})
            else:
                yield "\n" * bool(count) + f"== {result.id}: {as_text(found, reasons)}"
            count += 1
    if not count and (mention is not None or at is not None):
        raise InputError("there is no such mention. Leave out --mention and --at to see them all.")
