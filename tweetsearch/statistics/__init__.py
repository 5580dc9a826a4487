"""Agreement between people, for studies and codebooks. Nothing here imports Django."""
