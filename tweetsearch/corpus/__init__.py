"""The stored tweets. `records`, `ids`, `merging` and `models` say what a tweet is."""
