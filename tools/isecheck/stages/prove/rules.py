"""The rules of a unit with a clock that hold whatever its interface, with what it means to break each."""

from isecheck.records.check import TIMING
from isecheck.records.interface import UnitInterface, UnitRule

__all__ = ["CLAIM", "PROGRESS", "SCOREBOARD", "STATE", "TIMING", "WITHOUT_STRAYS", "rules_by_name"]

STATE, CLAIM = "StateMatchesSpec", "ClaimMatchesSpec"
PROGRESS = ("RequestIsAnswered", "RequestIsTaken")
# The comparisons of a unit with state or memory with its Sail, in the order of blame.
SCOREBOARD = ("AccessMatchesSpec", "NoAccessIsMissing", "ResultMatchesSpec", STATE)
WITHOUT_STRAYS = "no illegal word that the unit claims is offered to it"

_RULES = (
    UnitRule("AccessMatchesSpec", "a memory access differs from the specification"),
    UnitRule("NoAccessIsMissing", "leaves out a memory access"),
    UnitRule("ResultMatchesSpec", "result differs from the specification"),
    UnitRule(STATE, "state differs from the specification"),
    UnitRule(CLAIM, "claim_o differs from the specification"),
    UnitRule("ClaimDependsOnlyOnWord", "claim_o depends on more than insn_i"),
    UnitRule(TIMING, "latency depends on operand values"),
    UnitRule("RequestIsAnswered", "a request is never answered"),
    UnitRule("RequestIsTaken", "a request is never taken"),
    UnitRule("AnswerIsAsAlone", "an answer differs from the one that its request gets alone"),
    UnitRule(
        "SingleRequestIsAnswered",
        "a request takes longer than any that was sampled, so its answer cannot be proved",
        is_limit=True,
    ),
)


def rules_by_name(interface: UnitInterface) -> dict[str, UnitRule]:
    """These and the interface's own, which come first."""
    own = {rule.name: rule for rule in interface.rules}
    return own | {rule.name: rule for rule in _RULES if rule.name not in own}
