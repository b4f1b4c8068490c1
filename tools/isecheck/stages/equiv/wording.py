"""What the engine's findings say, as sentences."""

from collections.abc import Sequence

from isecheck.backends.equiv.engine import Finding
from isecheck.backends.equiv.task import Subject
from isecheck.backends.riscv_cc import Program
from isecheck.records.instruction import ABI_NAMES

__all__ = ["LEAKS", "LIMITS", "RULES", "fault_text", "garbage_text"]

# The engine cannot go on past these, whether or not the core can.
LIMITS = {
    "wide-address": "an address depends on more than 10 unknown bits",
    "wide-jump": "the target of a jump depends on the input",
    "paths": "its branches on the input nest more than 300 deep, or their ways do not meet again",
    "accesses": "the number of a unit's accesses depends on the input",
    "illegal": "no Sail defines the word {value:#010x}",
    "hang": "it does not return",
}
# A call may break these unseen by the core's driver.
RULES = {
    "read": "reads outside its buffers, its frame and its own data",
    "write": "writes outside its output, its frame and its own variables",
    "below": "uses the stack below sp, where an interrupt may write",
    "saved": "does not preserve the callee-saved register {register}",
}
_OTHERS = {
    "misaligned": "makes a misaligned access",
    "fetch": "jumps out of the code, to {value:#x}",
    "measured": "makes {value} calls through ISECHECK_MEASURE in place of one",
    "output": "differs from the reference C",
    "length": "reports a wrong length",
    "refused": "refuses what the reference C accepts",
    "accepted": "accepts what it must reject",
    "released": "rejects a forgery, but releases plaintext",
}
LEAKS = {
    "branch": "a branch depends on a secret",
    "address": "an address depends on a secret",
    "multiply": "a secret reaches a multiplication, whose time varies on this core",
    "divide": "a secret reaches a division, whose time varies on this core",
}
# `Name` of cxx/task.h, from kOutput on.
_OUTPUT, _LENGTH, _REGISTERS, _REGISTERS_AT_THE_CALL, _STACK, _OUTSIDE, _OWN_DATA, _STATE = range(6, 14)
_OF_THE_REFERENCE = 0x100


def fault_text(finding: Finding) -> str:
    text = {**LIMITS, **RULES, **_OTHERS, **LEAKS}[finding.kind]
    return text.format(value=finding.value, register=ABI_NAMES[finding.value % 32])


def garbage_text(garbage: Sequence[int], subject: Subject) -> str:
    """Names a value that the call was not given."""
    name, bit = garbage
    program: Program = subject.firmware.program
    if name >= _OF_THE_REFERENCE:
        return "a value that the reference C never set"
    if name >= _STATE:
        slot = subject.units[name - _STATE][0]
        register = next(r for r in slot.table.state if r.low <= bit < r.low + r.width)
        return f"what {register.name} of {slot.name} held on entry"
    if name in (_REGISTERS, _REGISTERS_AT_THE_CALL):
        return f"what {ABI_NAMES[bit // 64]} held on entry"
    if name == _OWN_DATA:
        # The engine keeps the low 29 bits of an address.
        address = program.address("isecheck_call") >> 29 << 29 | bit // 8
        return f"what an earlier call left in {program.locate(address)}"
    return {
        _OUTPUT: f"what byte {bit // 8} of the output held before",
        _LENGTH: "what the length held before",
        _STACK: "a byte of the stack that it never wrote",
        _OUTSIDE: "a byte outside its buffers",
    }[name]
