"""What the whole pile is about, and in what proportions."""
