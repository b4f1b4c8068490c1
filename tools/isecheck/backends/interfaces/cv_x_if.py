"""OpenHW's CORE-V eXtension interface, in its versions 1.0 and 0.2."""

import dataclasses
from collections.abc import Mapping

from isecheck.errors import InputError
from isecheck.records.instruction import InstructionSet
from isecheck.records.interface import Host, Option, Port, Role, UnitInterface, UnitRule
from isecheck.resources import ROOT

__all__ = ["PORTS", "describe", "obstacle"]

_MAX_ID_BITS = 5
_DEADLOCK = {"1.0": "System level deadlock avoidance", "0.2": "Handshake dependencies"}
_IDS = ("issue_req.id", "register.id", "commit.id", "result.id")


def _tied(*names: str, to: int = 0) -> list[Port]:
    return [Port(name, Role.CONTROL, optional=True, elastic=True, tied=to) for name in names]


def _operands(packet: str) -> list[Port]:
    return [
        Port(f"{packet}.rs_valid", Role.CONTROL, bits=2, optional=True, elastic=True, valid="issue_valid"),
        *(
            Port(f"{packet}.rs[{n}]", Role.OPERAND, bits=None, optional=True, valid="issue_valid")
            for n in range(3)
        ),
    ]


def _flags(packet: str, valid: str, *names: str) -> list[Port]:
    return [Port(f"{packet}.{name}", Role.DATA, optional=True, elastic=True, valid=valid) for name in names]


_ISSUE = (
    Port("clk_i", Role.CLOCK, aliases=("clock",)),
    Port("rst_ni", Role.RESET, aliases=("rst_n", "resetn")),
    Port("issue_valid", Role.CONTROL),
    Port("issue_ready", Role.HANDSHAKE),
    Port("issue_req.instr", Role.WORD, bits=32),
    Port("issue_req.id", Role.CONTROL, elastic=True, valid="issue_valid"),
    Port("issue_resp.accept", Role.CLAIM, valid="issue_ready"),
    Port("issue_resp.writeback", Role.DATA, elastic=True, valid="issue_ready"),
    *_flags("issue_resp", "issue_ready", "loadstore", "ecswrite"),
)
_COMMIT_AND_RESULT = (
    Port("commit_valid", Role.CONTROL, optional=True),
    Port("commit.id", Role.CONTROL, optional=True, elastic=True, valid="commit_valid"),
    Port("commit.commit_kill", Role.CONTROL, optional=True, valid="commit_valid", aliases=("commit_kill",)),
    Port("result_valid", Role.HANDSHAKE),
    Port("result_ready", Role.CONTROL, optional=True),
    Port("result.id", Role.HANDSHAKE, elastic=True, valid="result_valid"),
    Port("result.data", Role.DATA, bits=None, valid="result_valid"),
    Port("result.rd", Role.DATA, bits=5, valid="result_valid"),
    Port("result.we", Role.DATA, elastic=True, valid="result_valid"),
    *_flags("result", "result_valid", "hartid", "exc", "err", "dbg", "ecswe"),
    Port("mem_valid", Role.HANDSHAKE, optional=True),
    *_tied("issue_req.hartid", "commit.hartid", "compressed_valid", "compressed_req"),
    *_tied("compressed_req.instr", "compressed_req.hartid", "compressed_req.mode", "compressed_req.id"),
    *_tied("mem_ready", "mem_resp", "mem_result_valid", "mem_result"),
    *_tied("issue_req.mode", to=-1),
)
_OWN = {
    "1.0": (
        Port("register_valid", Role.CONTROL, optional=True, shown=False),
        Port("register_ready", Role.HANDSHAKE, optional=True),
        Port("register.id", Role.CONTROL, optional=True, elastic=True, shown=False),
        *_operands("register"),
        *_flags("issue_resp", "issue_ready", "register_read"),
        *_tied("register.hartid"),
        *_tied("register.ecs", "register.ecs_valid", to=-1),
    ),
    "0.2": (
        *_operands("issue_req"),
        *_flags("issue_resp", "issue_ready", "dualwrite", "dualread", "exc"),
        *_tied("issue_req.ecs", "issue_req.ecs_valid", to=-1),
    ),
}
PORTS = (*_ISSUE, *_OWN["1.0"], *_OWN["0.2"], *_COMMIT_AND_RESULT)

# Each rule's summary, and its section in 1.0 and in 0.2.
_RULES = {
    "AcceptWaitsForOperands": ("accepts an instruction before its operands are valid", "Register", "Issue"),
    "RegisterIsReadyWithIssue": ("register_ready differs from issue_ready", "Register", None),
    "ReadNamesItsSources": ("issue_resp.register_read leaves out a source", "Issue", None),
    "WritebackMatchesSpec": (
        "issue_resp.writeback does not say whether the instruction has an rd",
        "Issue",
        "Issue",
    ),
    "RejectionAsksForNothing": ("rejects an instruction, but sets other bits of issue_resp", None, "Issue"),
    "KilledHasNoResult": ("gives a result for an instruction that was killed", "Result", "Result"),
    "ResultHasInstruction": (
        "gives a result that no accepted instruction is waiting for",
        "Result",
        "Result",
    ),
    "ResultWaitsForCommit": ("gives a result before its instruction is committed", "Commit", "Commit"),
    "ResultWaitsForReady": ("withdraws or changes a result before result_ready rises", "Result", "Result"),
    "ResultNamesItsRegister": ("result.rd or result.we is not that of the instruction", "Result", "Result"),
    "NoSideEffect": (
        "signals an exception, a memory access or another effect that the Sail does not have",
        "Result",
        "Result",
    ),
}


def obstacle(table: InstructionSet) -> str | None:
    return next((f"{i.mnemonic} reads sp without naming it" for i in table.instructions if i.implicit), None)


def _assumptions(version: str, options: Mapping[str, Option]) -> tuple[str, ...]:
    stated = [
        f"the core keeps to CV-X-IF {version}, as hart 0 in machine mode, with every extension context on",
        "the core offers no compressed word, and neither retracts nor kills what it has committed",
    ]
    if version == "1.0":
        stated.append("the operands come with the issue: X_ISSUE_REGISTER_SPLIT is 0")
    if version == "1.0" and options["batch_commit"]:
        stated.append(
            "while instructions are undecided, an id that is not in flight is named only between two"
        )
    elif version == "1.0":
        stated.append("each commit or kill names one undecided instruction, and covers no other")
    if not options["early_commit"]:
        stated.append("the core commits or kills an instruction only after the cycle of its issue handshake")
    return tuple(stated)


def describe(options: Mapping[str, Option], widths: Mapping[str, int]) -> UnitInterface:
    is_old = any(name.startswith("issue_req.rs") for name in widths)
    version = str(options.get("version", "0.2" if is_old else "1.0"))
    id_bits = widths.get("issue_req.id", 1)
    if id_bits > _MAX_ID_BITS:
        raise InputError(
            f"issue_req.id has {id_bits} bits, and the limit is {_MAX_ID_BITS}; "
            "set X_ID_WIDTH under [rtl.parameters]"
        )
    sized = {**widths, **dict.fromkeys(_IDS, id_bits)}
    ports = tuple(
        dataclasses.replace(port, bits=sized.get(port.name, port.bits)) if port.elastic else port
        for port in (*_ISSUE, *_OWN[version], *_COMMIT_AND_RESULT)
    )
    rules = tuple(
        UnitRule(name, summary, clause=f"CV-X-IF {version}, {section} interface")
        for name, (summary, new, old) in _RULES.items()
        if (section := new if version == "1.0" else old)
    )
    host = Host(
        _assumptions(version, options),
        covers=("StallIsReached", "KillIsReached", "RejectionIsReached", "SecondResultIsReached"),
        progress_clause=f"CV-X-IF {version}, {_DEADLOCK[version]}: a result waits neither for result_ready "
        "nor for a later instruction",
        state_assumptions=("the core issues nothing while two rejected instructions wait for their commit",),
        tag_bits=id_bits,
        speculates=True,
        delays_operands=True,
        claim_cycles=8,
        values={**options, "version": version},
    )
    return UnitInterface(ports, rules, ROOT / "formal" / "interfaces" / "cv-x-if" / "host.svh.j2", host)
