"""What each task asks, its gold answers, and how a system is measured on it."""
