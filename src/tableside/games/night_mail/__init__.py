"""The Night Mail: a sheet with counters and choices."""
