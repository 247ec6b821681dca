"""Records that hold a text among other fields: JSON lines and tables, read and written back."""
