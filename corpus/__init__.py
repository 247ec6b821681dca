"""Documents, mentions and entities, and the file formats that hold them."""
