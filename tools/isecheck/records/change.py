"""How a check differs from the same check of an earlier run."""

from dataclasses import dataclass
from enum import StrEnum

__all__ = ["Change", "ChangeKind"]


class ChangeKind(StrEnum):
    """The worst come first."""

    NEW_FAILURE = "new failure"
    LOST_PROOF = "lost proof"
    LOST_VERDICT = "lost verdict"
    VANISHED = "vanished"
    SLOWER_PROOF = "slower proof"
    MORE_CYCLES = "more cycles"
    FIXED = "fixed"


@dataclass(frozen=True)
class Change:
    kind: ChangeKind
    check: str
    before: str
    after: str
