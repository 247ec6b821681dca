"""Find files, tell their formats, and know which of them Antecede wrote."""
