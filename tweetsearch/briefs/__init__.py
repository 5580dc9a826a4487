"""One-page briefs of a search or a comparison, and those that staff have saved."""
