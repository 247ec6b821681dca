"""Studies of features and learners. Folds and resamples are by document."""
