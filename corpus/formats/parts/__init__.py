"""Pieces that the formats are built from: brackets, columns, word pieces, XML."""
