"""What is derived from a tweet's text: its features, its language and its index tokens."""
