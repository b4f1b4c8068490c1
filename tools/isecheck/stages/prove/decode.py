"""Adds a unit's decode findings and waivers to its decode check."""

import dataclasses

from isecheck.records.check import Check, Status
from isecheck.stages.decode_findings import Review

__all__ = ["with_findings"]


def with_findings(check: Check, review: Review) -> Check:
    findings = review.to_json()
    lines, waived = [], []
    for finding in findings:
        instructions = finding["instructions"]
        where = f" ({', '.join(instructions)})" if isinstance(instructions, list) and instructions else ""
        if "waived" in finding:
            waived.append(f"waived: {finding['cause']}{where}, because {finding['waived']}")
        else:
            lines.append(f"{finding['cause']}{where}, as in {finding['example']}")
    stale = [waiver.finding for waiver in review.stale]
    details = {
        "findings": "\n".join(lines),
        "warning": "\n".join(f'the waiver "{s}" no longer matches anything' for s in stale),
    }
    check = dataclasses.replace(
        check,
        details={**{label: text for label, text in details.items() if text}, **check.details},
        assumptions=(*check.assumptions, *waived),
        data={**check.data, "findings": findings or None, "stale_waivers": stale or None},
    )
    # With words left out, the claim is no longer the one that "proved" stands for.
    if waived and check.status is Status.PROVED:
        return check.verdict(Status.PASS, "holds on every word that is not waived")
    return check
