"""Checks a whole core, with the unit in it, over RVFI."""
