"""Corpora that label one thing in files of their own, and are no documents to convert."""
