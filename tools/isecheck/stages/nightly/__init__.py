"""Every check, in the order of its worth, and what changed since an earlier run."""

from isecheck.stages.nightly.changes import changes
from isecheck.stages.nightly.corpus import keep_cases
from isecheck.stages.nightly.plan import nightly_jobs

__all__ = ["changes", "keep_cases", "nightly_jobs"]
