"""Stage 2, for JSON: find the posts among its values, and read each by its shape."""
