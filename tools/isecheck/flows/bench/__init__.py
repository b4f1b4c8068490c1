"""Chooses the rows of a benchmark, and has `kat` and `fuzz` check a dropped-in implementation first."""

from isecheck.flows.bench.rows import BenchMatrix, bench_jobs, long_jobs

__all__ = ["BenchMatrix", "bench_jobs", "long_jobs"]
