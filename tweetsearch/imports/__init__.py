"""How tweets get into a collection, and out again.

An import passes through these stages:

1. `arguments` or `views` hand over `files`; `uploads` keeps them for a worker.
2. `planning` compares them with earlier imports, and `lifecycle` starts the job.
3. `formats` turns them into records, and `batching` groups those.
4. `loading` stores the batches, or `dry_run` only counts them.
5. `receipts` tell what happened, in `terminal` or a page.

`undoing` takes an import back, and `kept_values` prefers its columns to the stored ones.
`changes` renames, deletes and removes.
"""
