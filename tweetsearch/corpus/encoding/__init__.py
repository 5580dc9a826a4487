"""A sentence encoder's vectors for the stored tweets: making, keeping and reading them."""
