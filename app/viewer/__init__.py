"""A result as a web page, and a local server of such pages."""
