"""The statistics of a study, on plain arrays. Nothing here imports Django."""
