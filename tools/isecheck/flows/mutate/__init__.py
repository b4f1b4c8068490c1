"""Plants faults in a unit, and counts those that its checks catch."""

from isecheck.flows.mutate.job import DEFAULT_MUTANTS, DEFAULT_SEED, MutateJob

__all__ = ["DEFAULT_MUTANTS", "DEFAULT_SEED", "MutateJob"]
