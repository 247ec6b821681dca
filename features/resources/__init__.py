"""What is known of English: word lists and n-gram counts, and how they are built."""
