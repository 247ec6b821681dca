"""Word, PDF and EPUB files and their like, whose text has to be taken out of them."""
