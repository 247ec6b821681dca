"""Features of any one mention."""
