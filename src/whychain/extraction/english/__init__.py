"""All that is particular to English: its connectives, its word classes and its grammar."""
