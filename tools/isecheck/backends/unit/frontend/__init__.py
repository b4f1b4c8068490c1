"""Reads RTL with slang, and accepts only what simulators and synthesis tools read alike."""
