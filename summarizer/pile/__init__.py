"""Stage 2: pack tweets into bytes, and fold many of those into a pool of distinct tweets."""
