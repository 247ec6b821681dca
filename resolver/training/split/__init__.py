"""Train the learners of split antecedents, and make their auxiliary data."""
