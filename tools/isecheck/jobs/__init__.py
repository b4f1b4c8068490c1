"""Jobs, and the one runner that executes them."""

from isecheck.jobs.job import Job, Settings
from isecheck.jobs.runner import run_jobs

__all__ = ["Job", "Settings", "run_jobs"]
