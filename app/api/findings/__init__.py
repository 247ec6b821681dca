"""A study's findings as tables, charts and a folder with a report."""
