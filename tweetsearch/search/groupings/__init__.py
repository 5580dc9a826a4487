"""Divisions of tweets into groups, by which they are narrowed, counted, charted and exported."""
