"""What a search's matches are about: their themes, and the queries that these suggest."""
