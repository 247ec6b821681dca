"""The choices that the commands and their Python forms share. Importing this is instant."""

from antecede.corpus.errors import AntecedeError

TASKS = ("coreference", "expletive", "discourse-new", "split")
SETTINGS = ("own-trees", "gold-trees", "raw-text", "gold-mentions", "gold-anaphors")
MATCHES = ("head", "exact", "partial")


class UsageError(AntecedeError, ValueError):
    """The options do not make sense, whatever the input."""


def check_choice(value: str, choices: tuple[str, ...], what: str) -> None:
    if value not in choices:
        raise UsageError(f'"{value}" is not a {what}. Choose one of: {", ".join(choices)}.')


def check_evaluation(
    task: str, setting: str, has_model: bool, folds: int | None, seeds: int, has_auxiliary: bool
) -> None:
    check_choice(task, TASKS, "task")
    check_choice(setting, SETTINGS, "setting")
    if setting == "gold-anaphors" and task != "split":
        raise UsageError("the gold-anaphors setting is for the split task. Add --task split.")
    if folds is not None and has_model:
        raise UsageError("--folds trains its own models. Leave out either --folds or --model.")
    if folds is None and (has_auxiliary or seeds != 1):
        raise UsageError("--auxiliary and --seeds are for cross-validation. Add --folds.")
    if seeds < 1 or (folds is not None and folds < 2):
        raise UsageError("cross-validation needs at least 2 folds and 1 seed.")
