"""The records of a known-answer file."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from isecheck.records.algorithm import Kind
from isecheck.records.call import Call

__all__ = ["NIST_FIELDS", "AnswerFile", "KnownAnswer", "Unfit"]

# The lines of a record in NIST's layout, after `Count`: the inputs by their name in a Call, then the output.
NIST_FIELDS: Mapping[Kind, tuple[Mapping[str, str], str]] = {
    Kind.AEAD: ({"Key": "key", "Nonce": "nonce", "PT": "message", "AD": "associated"}, "CT"),
    Kind.HASH: ({"Msg": "message"}, "MD"),
    Kind.XOF: ({"Msg": "message"}, "MD"),
    Kind.CXOF: ({"Msg": "message", "Z": "associated"}, "MD"),
}


@dataclass(frozen=True)
class KnownAnswer:
    # What finds it in the file, such as "Count 34, line 232".
    name: str
    call: Call
    # None for a decryption that must be rejected.
    output: bytes | None
    # Whether it has only the first bytes of the tag.
    truncated: bool = False
    # In a Monte Carlo test the output is that of the last of so many calls, each fed by those before it.
    calls: int = 1

    def after(self, output: bytes) -> "KnownAnswer":
        """The rest of a Monte Carlo test. A digest is shifted into the message, and a block replaces one."""
        kept = self.call.message[len(output) :]
        message = output + kept if self.call.kernel else kept + output
        return replace(self, call=replace(self.call, message=message), calls=self.calls - 1)


@dataclass(frozen=True)
class Unfit:
    """A record that the algorithm's interface cannot run."""

    name: str
    reason: str


@dataclass(frozen=True)
class AnswerFile:
    records: tuple[KnownAnswer, ...]
    unfit: tuple[Unfit, ...] = ()
    # The algorithm that the file says it is for.
    claims: str | None = None
