"""Sail as text: its tokens, its definitions, and those that a checkout of sail-riscv has for an extension."""
