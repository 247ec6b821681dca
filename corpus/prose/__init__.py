"""What a reader sees in prose: the visible text, its turns, and words broken at a line's end."""
