"""Read annotated files as examples to train on or test against."""

from tqdm import tqdm

from antecede import shipped
from antecede.api.files import Paths, as_paths
from antecede.api.resolver import with_trees
from antecede.corpus.errors import InputError, check_choice
from antecede.corpus.reading import read_paths
from antecede.evaluation.tasks.instances import LABELS, Instances, instances_of
from antecede.features.context import Knowledge
from antecede.resolver.training.data.labels import Example, is_judged
from antecede.resolver.training.data.marking import with_markings


def read_examples(
    paths: Paths,
    format: str | None,
    parser: str,
    *,
    reparse: bool,
    need_trees: bool = False,
    auxiliary: bool = False,
    encoding: str | None = None,
) -> list[Example]:
    if not (given := as_paths(paths)):
        return []
    documents = [d for d in read_paths(given, format, encoding=encoding) if d.text.strip()]
    if not documents:
        raise InputError(f"{given[0]}: there is no document here. Give an annotated corpus.")
    for document in documents:
        if not document.words and document.marks is None:
            raise InputError(
                f"{document.source}: this is plain text, with no annotation to learn from or "
                "score against. Give an annotated corpus, or write drafts with `antecede resolve "
                "--to marked` and correct them."
            )
        if need_trees and not auxiliary and not document.has_trees:
            raise InputError(
                f"{document.source}: {document.id} has no dependency trees, so the gold-trees "
                "setting cannot be used. Use own-trees."
            )
    examples = []
    for document in tqdm(documents, desc="parsing", unit="document", disable=None):
        # The trees of a partly labelled passage are a parser's already.
        anew = reparse and not (auxiliary and any(map(is_judged, document.mentions)))
        parsed = with_trees(document, parser, reparse=anew)
        # A marked text gets its words from the parser, whose trees are no gold annotation.
        gold = document if document.marks is None else parsed.without_trees()
        examples.append(Example.of(gold, parsed, auxiliary=auxiliary))
    return with_markings(examples)


def read_in_setting(
    paths: Paths,
    setting: str,
    format: str | None,
    parser: str,
    *,
    auxiliary: bool = False,
    encoding: str | None = None,
) -> list[Example]:
    check_choice(setting, ("own-trees", "gold-trees"), "setting that names the trees")
    own = setting == "own-trees"
    return read_examples(
        paths,
        format,
        parser,
        reparse=own,
        need_trees=not own,
        auxiliary=auxiliary,
        encoding=encoding,
    )


def instances(
    paths: Paths,
    task: str,
    *,
    format: str | None = None,
    encoding: str | None = None,
    parser: str = "builtin",
    reparse: bool = False,
) -> Instances:
    """A detector's task on annotated files, as scikit-learn's `X, y, groups`."""
    check_choice(task, tuple(LABELS), "detector's task")
    examples = read_examples(paths, format, parser, reparse=reparse, encoding=encoding)
    return instances_of(examples, task, Knowledge.load(shipped.RESOLVER))
