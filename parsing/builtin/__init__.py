"""The built-in parser: its networks, how they are run, and how they are trained."""
