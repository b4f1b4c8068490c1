"""Cycles, instructions, code size and area, beside baselines and the published figures."""
