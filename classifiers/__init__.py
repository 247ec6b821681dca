"""Learners, the detectors built on them, and their files."""
