"""Care with the disk: short writes, files that are not isecheck's, and files that change during a run."""

from isecheck.runtime.disk.short_writes import whole_writes

__all__ = ["whole_writes"]
