"""Runs an author's code: loads it from a file, finds its mistakes, and stops it if it loops."""
