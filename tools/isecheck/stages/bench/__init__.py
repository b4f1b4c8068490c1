"""Cycles, code size and area, beside the published figures."""

from isecheck.stages.bench.job import BenchJob
from isecheck.stages.bench.rows import bench_jobs, long_jobs

__all__ = ["BenchJob", "bench_jobs", "long_jobs"]
