"""Train a model from annotated documents. Nothing that resolves imports this."""
