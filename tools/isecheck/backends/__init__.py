"""Drivers of the external tools. Nothing above this layer starts a process."""
