"""Runs cases on the core, and holds each answer against that of the reference C."""

import collections
import dataclasses
import time
from collections.abc import Sequence
from dataclasses import dataclass, field

from isecheck.backends.software.firmware import Firmware
from isecheck.backends.software.reference import Reference
from isecheck.errors import ToolError, ToolTimeout
from isecheck.records.algorithm import Algorithm, Kind
from isecheck.records.call import Answer, Blame, Call, CallFault, Offsets, Operation, Timing
from isecheck.records.case import Forgery, FuzzCase
from isecheck.records.check import Check, Status

__all__ = ["Scoreboard", "ScoredCalls", "seconds_for", "without_verdict"]

_SHOWN_BYTES = 24
# On a busy machine, in lock-step.
_SLOWEST_CYCLES_PER_SECOND = 50_000
# A shorter tag lets a forgery through by chance.
_SAFE_TAG_BYTES = 8


@dataclass(frozen=True)
class ScoredCalls:
    # Those before the first fault; all of them are right.
    answers: tuple[Answer, ...]
    fault: CallFault | None = None

    @property
    def timings(self) -> list[Timing]:
        return [answer.timing for answer in self.answers if answer.timing]


def _flipped(data: bytes, forgery: Forgery) -> bytes:
    changed = bytearray(data)
    for at, bits in enumerate(forgery.mask if data else b"", forgery.position):
        changed[at % len(data)] ^= bits
    return bytes(changed)


def _forged(call: Call, forgery: Forgery, tag_bytes: int) -> Call:
    body, tag = call.message[:-tag_bytes], call.message[-tag_bytes:]
    if forgery.part in ("associated", "nonce", "key"):
        parts = {"associated": call.associated, "nonce": call.nonce, "key": call.key}
        parts[forgery.part] = _flipped(parts[forgery.part], forgery)
        return dataclasses.replace(
            call, associated=parts["associated"], nonce=parts["nonce"], key=parts["key"]
        )
    messages = {
        "tag": body + _flipped(tag, forgery),
        "ciphertext": _flipped(body, forgery) + tag,
        "length": call.message[: forgery.position],
    }
    return dataclasses.replace(call, message=messages[forgery.part])


def _excerpt(data: bytes, at: int) -> str:
    start = at - at % 8 if len(data) > _SHOWN_BYTES else 0
    more = "..." * (start + _SHOWN_BYTES < len(data))
    return "..." * bool(start) + data[start : start + _SHOWN_BYTES].hex() + more


def _compare(call: Call, expected: Answer, actual: Answer) -> CallFault | None:
    def fault(kind: str, summary: str, **details: str) -> CallFault:
        return CallFault(Blame.KERNEL, kind, f"{actual.function or 'the call'} {summary}", details)

    decrypts = call.operation is Operation.DECRYPT
    if expected.status and not actual.status:
        return fault(
            "accepted", "accepted a forgery" if decrypts else "accepted what the reference C refuses"
        )
    if actual.status and not expected.status:
        refusal = "rejected a genuine ciphertext" if decrypts else "refused what the reference C accepts"
        return fault("refused", refusal, returned=str(actual.status))
    if actual.damage:
        return dataclasses.replace(fault("damage", "; ".join(actual.damage)), overran=actual.overran)
    if expected.status:
        if decrypts and actual.released:
            return fault(
                "released", "rejected a forgery, but released plaintext", output=_excerpt(actual.output, 0)
            )
        return None
    if actual.output != expected.output:
        at = next(n for n, byte in enumerate(expected.output) if byte != actual.output[n])
        summary = f"differs from the reference C from byte {at} of {len(expected.output)} on"
        return fault(
            "output", summary, expected=_excerpt(expected.output, at), actual=_excerpt(actual.output, at)
        )
    return None


@dataclass
class Scoreboard:
    """For one check. Raises ToolTimeout past its limit, and ToolError if the reference C is wrong."""

    firmware: Firmware
    reference: Reference
    seconds: float
    # How often each word of a unit has retired.
    retired: collections.Counter[int] = field(default_factory=collections.Counter)
    started: float = field(default_factory=time.monotonic)

    @property
    def seconds_used(self) -> float:
        return time.monotonic() - self.started

    @property
    def seconds_left(self) -> float:
        return self.seconds - self.seconds_used

    def _ask(self, calls: Sequence[Call]) -> tuple[Answer, ...]:
        # Only the code under test has to cope with awkward buffers.
        plain = [
            dataclasses.replace(c, offsets=Offsets(), in_place=False, null_if_empty=False) for c in calls
        ]
        batch = self.reference.run(plain, self.seconds_left)
        if batch.fault:
            output = "".join(f"\n{text}" for text in batch.fault.details.values())
            raise ToolError(f"{batch.fault.summary} on {FuzzCase(plain[len(batch.answers)])}{output}")
        for call, answer in zip(plain, batch.answers, strict=True):
            may_refuse = call.operation is Operation.DECRYPT or (
                self.reference.algorithm.kind is Kind.CXOF and call.associated
            )
            if answer.damage or (answer.status and not may_refuse):
                wrong = answer.damage[0] if answer.damage else f"returned {answer.status}"
                raise ToolError(f"the reference C {wrong} on {FuzzCase(call)}")
        return batch.answers

    def expectations(self, cases: Sequence[FuzzCase]) -> tuple[list[Call], tuple[Answer, ...]]:
        """The calls that the cases stand for, and what the reference C answers."""
        tag_bytes = self.reference.algorithm.tag_bytes
        calls = [case.call for case in cases]
        if self.firmware.implementation.fixed_output:
            calls = [dataclasses.replace(call, output_bytes=None) for call in calls]
        genuine = {}
        if sealed := [n for n, call in enumerate(calls) if call.operation is Operation.DECRYPT]:
            encrypted = self._ask(
                [dataclasses.replace(calls[n], operation=Operation.ENCRYPT) for n in sealed]
            )
            for n, answer in zip(sealed, encrypted, strict=True):
                calls[n] = genuine[n] = dataclasses.replace(calls[n], message=answer.output)
                if forgery := cases[n].forgery:
                    calls[n] = _forged(calls[n], forgery, tag_bytes)
        expected = self._ask(calls)
        for n, call in genuine.items():
            if calls[n] == call and (expected[n].status or expected[n].output != cases[n].call.message):
                raise ToolError(f"the reference C does not decrypt its own ciphertext on {cases[n]}")
            only_the_tag = (
                not cases[n].call.message and dataclasses.replace(calls[n], message=call.message) == call
            )
            if calls[n] != call and not expected[n].status and (tag_bytes >= _SAFE_TAG_BYTES or only_the_tag):
                raise ToolError(f"the reference C accepts a forgery on {cases[n]}")
        return calls, expected

    def run(self, cases: Sequence[FuzzCase], repeat: int = 1) -> ScoredCalls:
        calls, expected = self.expectations(cases)
        batch = self.firmware.run(calls, self.seconds_left, repeat)
        self.retired.update(batch.retired)
        for n, answer in enumerate(batch.answers):
            if fault := _compare(calls[n // repeat], expected[n // repeat], answer):
                return ScoredCalls(batch.answers[:n], fault)
        return ScoredCalls(batch.answers, batch.fault)


def seconds_for(algorithm: Algorithm, check: str) -> float:
    """What a long kernel adds to its check's time limit, for each call."""
    return sum(k.cycles for k in algorithm.kernels if k.name == check) / _SLOWEST_CYCLES_PER_SECOND


def without_verdict(check: Check, error: ToolError, judge: Scoreboard) -> Check:
    """So that one check's time-out does not cost the others of its job."""
    if isinstance(error, ToolTimeout):
        return check.verdict(Status.TIMEOUT, f"no verdict within {judge.seconds:.3g} s")
    return check.with_error(Status.ERROR, str(error))
