"""Stage 4: the default method, which keeps the paper's walk and replaces Algorithm 2."""
