"""Which system a study's raters preferred, on plain arrays. Nothing here imports Django."""
