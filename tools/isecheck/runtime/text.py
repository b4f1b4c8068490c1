"""Turns the bytes of a user's file into text."""

import logging

from bs4.dammit import UnicodeDammit

__all__ = ["text_of"]

# It takes an empty file for one that it could not decode, and would say so on stderr.
logging.getLogger("bs4.dammit").disabled = True


def text_of(raw: bytes) -> str:
    """A byte-order mark decides, or else the first encoding that fits. Any bytes fit the last one."""
    return UnicodeDammit(raw, user_encodings=["utf-8", "windows-1252", "latin-1"]).unicode_markup or ""
