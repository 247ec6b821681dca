"""Every measured figure of the docs: how it is taken, and the table that it goes in."""
