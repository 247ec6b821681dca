"""Scores of a response against a key. They need no model."""
