"""The calls that a record stands for, and what each must give."""

import dataclasses
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from isecheck.backends.software.tag_sweep import forged_tags
from isecheck.records.call import Answer, Batch, Call, CallFault, Operation
from isecheck.records.known_answer import KnownAnswer

__all__ = ["KatTrial", "Runner", "Session", "WrongAnswer", "as_stated", "decryptions", "forgeries", "swept"]

_BATCH_CALLS, _BATCH_BYTES = 4096, 8 << 20
# Under a shorter tag, changed data is accepted by chance.
_SAFE_TAG_BYTES = 4


class Runner(Protocol):
    def run(self, calls: Sequence[Call], timeout: float = ...) -> Batch: ...


class KatTrial(NamedTuple):
    record: KnownAnswer
    # Such as "encryption" or "a changed tag".
    what: str
    call: Call
    # None stands for a rejection.
    expected: bytes | None

    def is_met_by(self, output: bytes) -> bool:
        return output.startswith(self.expected or b"") if self.record.truncated else output == self.expected


class WrongAnswer(NamedTuple):
    trial: KatTrial
    cause: str
    answer: Answer | None = None
    fault: CallFault | None = None


def as_stated(records: Sequence[KnownAnswer]) -> list[KatTrial]:
    names = {Operation.ENCRYPT: "encryption", Operation.HASH: "hashing", Operation.DECRYPT: "an invalid case"}
    return [KatTrial(r, r.call.kernel or names[r.call.operation], r.call, r.output) for r in records]


def _decrypt(record: KnownAnswer, sealed: bytes, associated: bytes) -> Call:
    return dataclasses.replace(
        record.call, operation=Operation.DECRYPT, message=sealed, associated=associated
    )


def decryptions(records: Sequence[KnownAnswer]) -> list[KatTrial]:
    return [
        KatTrial(r, "decryption", _decrypt(r, r.output or b"", r.call.associated), r.call.message)
        for r in records
    ]


def _flipped(data: bytes, turn: int) -> bytes:
    """One bit changed. Successive turns reach every byte, and then every bit."""
    changed = bytearray(data)
    changed[turn % len(data)] ^= 1 << (turn % len(data) + turn // len(data)) % 8
    return bytes(changed)


def forgeries(records: Sequence[KnownAnswer]) -> Iterator[KatTrial]:
    for turn, record in enumerate(records):
        sealed, size = record.output or b"", len(record.call.message)
        ciphertext, tag, associated = sealed[:size], sealed[size:], record.call.associated
        forged = {"tag": _decrypt(record, ciphertext + _flipped(tag, turn), associated)}
        if len(tag) >= _SAFE_TAG_BYTES:
            if ciphertext:
                forged["ciphertext"] = _decrypt(record, _flipped(ciphertext, turn) + tag, associated)
            other = _flipped(associated, turn) if associated else b"\0"
            forged["associated data"] = _decrypt(record, sealed, other)
        yield from (
            KatTrial(record, f"a forgery with changed {part}", call, None) for part, call in forged.items()
        )


def swept(record: KnownAnswer) -> list[KatTrial]:
    """The tag sweep, on a record of an empty message."""
    return [
        KatTrial(
            KnownAnswer(f"{record.name}, {change}", record.call, record.output),
            "a forgery with changed tag",
            _decrypt(record, tag, record.call.associated),
            None,
        )
        for tag, change in forged_tags(record.output or b"").items()
    ]


def _wrong(trial: KatTrial, answer: Answer, compare: bool) -> str | None:
    if trial.expected is None:
        if answer.status == 0:
            return f"{trial.what} is accepted"
        if answer.released:
            return f"{trial.what} is rejected, but its plaintext is released"
    elif answer.status:
        refused = trial.call.operation is Operation.DECRYPT
        return "a genuine message is rejected" if refused else f"{trial.what} returns {answer.status}"
    elif compare and not trial.is_met_by(answer.output):
        return f"{trial.what} gives another result"
    return f"{trial.what} {answer.damage[0]}" if answer.damage else None


def _batches(trials: Sequence[KatTrial]) -> Iterator[Sequence[KatTrial]]:
    start = size = 0
    for end, trial in enumerate(trials, 1):
        size += trial.call.size
        if end == len(trials) or end - start == _BATCH_CALLS or size > _BATCH_BYTES:
            yield trials[start:end]
            start, size = end, 0


@dataclass
class Session:
    """The calls of one check on one implementation, which share its time."""

    runner: Runner
    seconds: float
    findings: list[WrongAnswer] = field(default_factory=list)

    def run(self, calls: Sequence[Call]) -> Batch:
        began = time.monotonic()
        batch = self.runner.run(calls, timeout=self.seconds)
        self.seconds -= time.monotonic() - began
        return batch

    def last_calls(self, records: Sequence[KnownAnswer]) -> list[KnownAnswer]:
        """The records, with each Monte Carlo test run up to its last call. All of those advance together."""
        advanced = list(records)
        while going := [index for index, record in enumerate(advanced) if record.calls > 1]:
            outputs = self.attempt(as_stated([advanced[index] for index in going]), compare=False)
            if self.findings:
                return []
            for index, output in zip(going, outputs, strict=True):
                advanced[index] = advanced[index].after(output)
        return advanced

    def attempt(self, trials: Sequence[KatTrial], compare: bool = True) -> list[bytes]:
        """The outputs, as far as the run got. Without `compare`, any output is taken."""
        outputs = []
        for some in _batches(trials):
            batch = self.run([trial.call for trial in some])
            answered = some[: len(batch.answers)] if batch.fault else some
            for trial, answer in zip(answered, batch.answers, strict=True):
                outputs.append(answer.output)
                if cause := _wrong(trial, answer, compare):
                    self.findings.append(WrongAnswer(trial, cause, answer))
            if batch.fault:
                last = some[min(len(batch.answers), len(some) - 1)]
                self.findings.append(WrongAnswer(last, batch.fault.summary, fault=batch.fault))
                break
        return outputs
