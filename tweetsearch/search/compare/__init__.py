"""Two searches compared: by their shares of common themes, their words and their times."""
