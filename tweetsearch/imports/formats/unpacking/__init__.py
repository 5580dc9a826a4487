"""Stage 1: from a file, a folder or an archive to the text of each file in it."""
