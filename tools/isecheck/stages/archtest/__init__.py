"""Architectural tests: self-checking programs, generated from the Sail and run on the core."""

from isecheck.stages.archtest.core_choice import CoreChoice
from isecheck.stages.archtest.job import ArchtestJob, jobs_for, sequence, stimulus
from isecheck.stages.archtest.official import OfficialJob

__all__ = ["ArchtestJob", "CoreChoice", "OfficialJob", "jobs_for", "sequence", "stimulus"]
