"""Commands that combine stages."""
