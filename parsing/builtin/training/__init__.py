"""How the built-in parser is made, with torch: a teacher labels raw text for a student."""
