"""Plain frozen records that every layer shares."""
