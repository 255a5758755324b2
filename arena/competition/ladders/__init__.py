"""A ladder as a folder on disk, and the loop that plays it."""
