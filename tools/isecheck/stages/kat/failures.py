"""Turns what went wrong with records into a failed check."""

import dataclasses
from collections.abc import Sequence

from isecheck.records.call import Operation
from isecheck.records.check import Check, Status
from isecheck.stages.kat.trials import WrongAnswer

__all__ = ["described"]

_SHOWN_BYTES, _MOST_LISTED = 64, 5
_INPUT_NAMES = {
    Operation.ENCRYPT: ("plaintext", "associated"),
    Operation.DECRYPT: ("ciphertext", "associated"),
    Operation.HASH: ("message", "customisation"),
    Operation.KERNEL: ("input", "associated"),
}


def _shown(data: bytes, around: int = 0) -> str:
    if len(data) <= _SHOWN_BYTES:
        return data.hex().upper() or "(empty)"
    start = around - around % _SHOWN_BYTES
    end = min(start + _SHOWN_BYTES, len(data))
    return f"{data[start:end].hex().upper()}  (bytes {start}..{end - 1} of {len(data)})"


def described(check: Check, findings: Sequence[WrongAnswer], source: str) -> Check:
    """Shows the first finding. `source` is where the expected outputs come from."""
    trial, cause, answer, _ = findings[0]
    call, expected = trial.call, trial.expected
    message, associated = _INPUT_NAMES[call.operation]
    inputs = {"key": call.key, "nonce": call.nonce, message: call.message, associated: call.associated}
    inputs = {name: value for name, value in inputs.items() if value or name == message or call.key}
    details = {"record": f"{trial.record.name}: {trial.what}"}
    details |= {name: _shown(value) for name, value in inputs.items()}
    counterexample = {"record": trial.record.name, **{name: value.hex() for name, value in inputs.items()}}

    if answer is not None:
        if expected is None:
            details["expected"] = "a rejection, with the output buffer zeroed or left alone"
            details["actual"] = f"returned {answer.status}; the buffer holds {_shown(answer.output)}"
        elif expected and not trial.is_met_by(answer.output):
            pairs = zip(expected, answer.output, strict=False)
            at = next((index for index, (one, other) in enumerate(pairs) if one != other), 0)
            details["expected"] = f"{_shown(expected, at)}  from {source}"
            details["actual"] = f"{_shown(answer.output, at)}  first differs in byte {at}"
        counterexample["expected"] = "rejected" if expected is None else expected.hex()
        counterexample["actual"] = (
            "rejected" if answer.status and expected is not None else answer.output.hex()
        )

    names = list(dict.fromkeys(finding.trial.record.name for finding in findings))
    if others := names[1:]:
        more = f"; and {len(others) - _MOST_LISTED} more" if len(others) > _MOST_LISTED else ""
        details["also wrong"] = "; ".join(others[:_MOST_LISTED]) + more
    return dataclasses.replace(
        check,
        status=Status.FAIL,
        summary=f"{trial.record.name}: {cause}",
        details={**details, **check.details},
        data={**check.data, "wrong": len(names), "counterexample": counterexample},
    )
