"""Proofs under SymbiYosys: `ProofDir.solve(task)` gives `Proved`, `Refuted` or `Bounded`."""

from isecheck.backends.formal.outcomes import Bounded, Outcome, Proved, Refuted
from isecheck.backends.formal.proof_dir import ProofDir, Task

__all__ = ["Bounded", "Outcome", "ProofDir", "Proved", "Refuted", "Task"]
