"""Mention finding, antecedent ranking, split antecedents, and their training."""
