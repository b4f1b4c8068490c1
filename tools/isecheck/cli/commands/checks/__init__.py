"""The commands that run checks and write results."""
