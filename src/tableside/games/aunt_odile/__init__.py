"""What Aunt Odile Kept: a sheet of pure prompts."""
