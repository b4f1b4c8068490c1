"""Jobs, and the one runner that executes them."""

from isecheck.runtime.jobs.job import Job, Settings
from isecheck.runtime.jobs.runner import run_jobs

__all__ = ["Job", "Settings", "run_jobs"]
