"""Stage 3: the paper's system. TF-IDF vectors, the walk over them, and Algorithm 2."""
