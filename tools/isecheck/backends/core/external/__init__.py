"""A simulator that the user built. With the exported trace fragment it gives lock-step too."""
