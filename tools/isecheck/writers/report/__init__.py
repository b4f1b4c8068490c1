"""The report for reviewers: one HTML page, and an AsciiDoc chapter for each ISE."""

from isecheck.writers.report.chapters import write_chapters
from isecheck.writers.report.page import write_report

__all__ = ["write_chapters", "write_report"]
