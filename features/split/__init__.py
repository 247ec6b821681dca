"""Features of a plural: by itself, with one possible member, and with a set of them."""
