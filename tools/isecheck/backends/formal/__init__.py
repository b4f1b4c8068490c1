"""Proofs under SymbiYosys: `ProofDir.solve(task)` gives `Proved`, `Refuted` or `Bounded`."""

from isecheck.backends.formal.outcomes import Bounded, Proved, Refuted, TaskOutcome
from isecheck.backends.formal.proof_dir import ProofDir, Task

__all__ = ["Bounded", "ProofDir", "Proved", "Refuted", "Task", "TaskOutcome"]
