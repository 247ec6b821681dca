"""Metrics, the tasks that they measure, and cross-validation."""
