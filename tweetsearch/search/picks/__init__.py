"""A search's picks and matches, as pages and the API list them."""
