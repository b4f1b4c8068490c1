"""Cycles, instructions, code size and area, beside baselines and the published figures."""

from isecheck.stages.bench.job import BenchJob
from isecheck.stages.bench.rows import Matrix, bench_jobs, long_jobs

__all__ = ["BenchJob", "Matrix", "bench_jobs", "long_jobs"]
