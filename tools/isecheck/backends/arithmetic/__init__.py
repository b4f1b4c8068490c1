"""Provers for the arithmetic that stalls a bit-vector solver: products, remainders and multipliers."""
