"""Add records to a collection."""
