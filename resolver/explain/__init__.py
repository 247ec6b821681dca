"""Why each mention was resolved as it was, from the record of the decisions."""
