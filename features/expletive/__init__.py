"""Features of *it*."""
