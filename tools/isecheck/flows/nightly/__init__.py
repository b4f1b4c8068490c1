"""Every check, in the order of its worth, and what changed since an earlier run."""

from isecheck.flows.nightly.changes import changes, status_of_changes
from isecheck.flows.nightly.corpus import keep_cases
from isecheck.flows.nightly.plan import nightly_jobs

__all__ = ["changes", "keep_cases", "nightly_jobs", "status_of_changes"]
