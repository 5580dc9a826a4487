"""Data frames in and out, and a summary as a table in Jupyter."""
