"""Copies of stored tweets: snapshots, exports and backups."""
