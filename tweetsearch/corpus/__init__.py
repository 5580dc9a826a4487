"""The stored tweets.

What a tweet is:  `records`, `ids`, `merging`, `models`
Analysing it:     `analysis`, `tokens`, `processes`, `reanalysis`
Storing it:       `store`, `entries`, `accounts`, `columns`, `sightings`, `dry_run`
Finding it:       `conditions`, `filters`, `features`, `cache`
Taking it out:    `removal`, `blocklist`
Copying it:       `snapshots`, `exporting`, `backups`
"""
