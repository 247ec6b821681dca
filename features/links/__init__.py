"""Features of an anaphor with a candidate, with an entity, and with a name for it."""
