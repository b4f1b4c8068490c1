"""The rules of a unit with a clock that hold whatever its interface, with what it means to break each."""

from isecheck.records.interface import Rule, UnitInterface

__all__ = ["CLAIM", "PROGRESS", "SCOREBOARD", "STATE", "TIMING", "rules_by_name"]

STATE, CLAIM, TIMING = "StateMatchesSpec", "ClaimMatchesSpec", "TimingIgnoresOperands"
PROGRESS = ("RequestIsAnswered", "RequestIsTaken")
# The comparisons of a unit with state or memory with its Sail, in the order of blame.
SCOREBOARD = ("AccessMatchesSpec", "NoAccessIsMissing", "ResultMatchesSpec", STATE)

_RULES = (
    Rule("AccessMatchesSpec", "a memory access differs from the specification"),
    Rule("NoAccessIsMissing", "leaves out a memory access"),
    Rule("ResultMatchesSpec", "result differs from the specification"),
    Rule(STATE, "state differs from the specification"),
    Rule(CLAIM, "claim_o differs from the specification"),
    Rule("ClaimDependsOnlyOnWord", "claim_o depends on more than insn_i"),
    Rule(TIMING, "latency depends on operand values"),
    Rule("RequestIsAnswered", "a request is never answered"),
    Rule("RequestIsTaken", "a request is never taken"),
    Rule("AnswerIsAsAlone", "an answer differs from the one that its request gets alone"),
    Rule(
        "LoneRunIsAnswered",
        "a request takes longer than any that was sampled, so its answer cannot be proved",
        is_limit=True,
    ),
)


def rules_by_name(interface: UnitInterface) -> dict[str, Rule]:
    """These and the interface's own, which come first."""
    return {rule.name: rule for rule in (*interface.rules, *_RULES)}
