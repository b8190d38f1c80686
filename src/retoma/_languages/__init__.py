"""What is true of each language: its words, and how they are spelled."""
