"""Results as JUnit XML, for CI servers."""

import re
from collections.abc import Sequence
from pathlib import Path

from junitparser import Error, Failure, JUnitXml, Skipped, TestCase, TestSuite

from isecheck.records.check import Check, Status
from isecheck.runtime.disk.owned import write_signed
from isecheck.writers.terminal import check_text

__all__ = ["write_junit"]

_DECLARATION = b'<?xml version="1.0" encoding="utf-8"?>\n'
_NOT_XML = re.compile("[^\t\n\r\x20-\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]")


def _xml_text(text: str) -> str:
    return _NOT_XML.sub("\ufffd", text)


def _case(check: Check, out: Path) -> TestCase:
    subject = ".".join(filter(None, [check.stage, check.ise, check.algorithm]))
    case = TestCase(_xml_text(check.name), _xml_text(subject), round(check.seconds, 3))
    text = _xml_text(check_text(check, out))
    if check.passed:
        case.system_out = text
    else:
        kind = {Status.FAIL: Failure, Status.SKIPPED: Skipped}.get(check.status, Error)
        result = kind(_xml_text(check.summary), check.status.value)
        result.text = text
        case.result = [result]
    return case


def write_junit(checks: Sequence[Check], out: Path, path: Path) -> None:
    report = JUnitXml("isecheck")
    for stage in dict.fromkeys(check.stage for check in checks):
        suite = TestSuite(stage)
        suite.add_testcases([_case(check, out) for check in checks if check.stage == stage])
        report.add_testsuite(suite)
    report.update_statistics()  # type: ignore[no-untyped-call]
    write_signed(path, _DECLARATION + report.tostring())  # type: ignore[no-untyped-call]
