"""Cycles, instructions, code size and area, beside baselines and the published figures."""

from isecheck.stages.bench.job import BenchJob
from isecheck.stages.bench.rows import BenchMatrix, bench_jobs, long_jobs

__all__ = ["BenchJob", "BenchMatrix", "bench_jobs", "long_jobs"]
