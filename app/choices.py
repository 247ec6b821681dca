"""The choices that the commands and their Python forms share. Importing this is instant."""

from antecede.corpus.errors import UsageError as UsageError

TASKS = (
    *("coreference", "expletive", "it-class", "non-referring", "discourse-new"),
    *("antecedenthood", "chain-length", "information-status", "split", "rewrite"),
)
SETTINGS = (
    "own-trees",
    "gold-trees",
    "raw-text",
    "gold-mentions",
    "gold-anaphors",
    "gold-detectors",
)
INTEGRATIONS = ("post-filter", "pre-filter", "features", "ilp", "none")
RULES = ("direct-anaphora", "same-head")
SCORERS = ("sets", "pairs", "neural", "recent-2", "recent-3", "recent-4", "recent-5", "random")
STYLES = ("gum", "ontonotes")
STUDIES = ("importance", "ablation", "curve", "compare", "errors")
PAPERS = ("evans", "versley", "bergsma", "kabadjov", "yu")
PRESETS = ("small", "paper", "fine-tuned", "fine-tuned-large")
DEVICES = ("auto", "cpu", "cuda")
MATCHES = ("head", "exact", "partial")


def check_choice(value: str, choices: tuple[str, ...], what: str) -> None:
    if value not in choices:
        raise UsageError(f'"{value}" is not a {what}. Choose one of: {", ".join(choices)}.')


def check_method(integration: str, rules: str | None) -> None:
    check_choice(integration, INTEGRATIONS, "way to integrate the detectors")
    check_choice(rules or RULES[0], RULES, "set of rules")
    if rules and integration != INTEGRATIONS[0]:
        raise UsageError("the rules use no detectors. Leave out either --rules or --integration.")


def refuse(conflicts: dict[str, object]) -> None:
    """Raise the first message whose condition holds."""
    for message, holds in conflicts.items():
        if holds:
            raise UsageError(message)
