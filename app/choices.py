"""The choices that the commands and their Python forms share. Importing this is instant."""

from antecede.resolver.options import INTEGRATIONS, RULES, SCORERS, STYLES

__all__ = [
    "DEVICES",
    "INTEGRATIONS",
    "MATCHES",
    "PAPERS",
    "PRESETS",
    "RULES",
    "SCORERS",
    "SETTINGS",
    "STUDIES",
    "STYLES",
    "TASKS",
]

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
STUDIES = ("importance", "ablation", "curve", "compare", "errors")
PAPERS = ("evans", "versley", "bergsma", "kabadjov", "yu")
PRESETS = ("small", "paper", "fine-tuned", "fine-tuned-large")
DEVICES = ("auto", "cpu", "cuda")
MATCHES = ("head", "exact", "partial")
