"""The sources of reference C and of kernels, as every step of a run sees them."""

from isecheck.backends.riscv_cc import LIBRARY, RUNTIME
from isecheck.backends.software import drop_in
from isecheck.backends.software.c_snapshot import CSources
from isecheck.backends.software.calls import HARNESS
from isecheck.records.algorithm import Algorithm, Implementation
from isecheck.runtime.disk import view
from isecheck.runtime.snapshot import Pinned

__all__ = ["sources"]


def _take(code: Algorithm | Implementation) -> CSources:
    if isinstance(code, Algorithm):
        return CSources(view.current(), code.sources, [HARNESS])
    files, folders = [*code.sources], [HARNESS, RUNTIME, LIBRARY / "gcc"]
    if code.dropped_in:
        files, folders = [*files, drop_in.API_SIZES], [*drop_in.include_dirs(code), *folders]
    return CSources(view.current(), files, folders, code.defines.values())


sources = Pinned(_take)
