"""Text to Universal Dependencies trees."""
