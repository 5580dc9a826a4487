"""The side panel: the timeline and the facets."""
