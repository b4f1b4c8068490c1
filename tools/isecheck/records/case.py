"""A fuzzing case, and the file in which a failing one is saved."""

import json
from dataclasses import dataclass
from typing import Any

from isecheck.records.call import Call

__all__ = ["CASE_VERSION", "CONSTANT_TIME", "FORGED_PARTS", "FORGERY", "Forgery", "FuzzCase", "SavedCase"]

CASE_VERSION = 1
CONSTANT_TIME, FORGERY = "constant-time", "forgery"
FORGED_PARTS = ("tag", "ciphertext", "associated", "nonce", "key", "length")


@dataclass(frozen=True)
class Forgery:
    """XORs `mask` into a part from `position` on, wrapping around.

    The part "length" cuts the ciphertext and tag down to `position` bytes instead.
    """

    part: str
    position: int
    mask: bytes = b""


@dataclass(frozen=True)
class FuzzCase:
    # To decrypt, its message is the plaintext, which the reference C encrypts first.
    call: Call
    forgery: Forgery | None = None

    def __str__(self) -> str:
        call = self.call
        parts = [f"{call.kernel or call.operation} of {len(call.message)} bytes"]
        parts += [f"{len(call.associated)} bytes of associated data"] if call.associated else []
        parts += [f"{call.output_bytes} bytes of output"] if call.output_bytes is not None else []
        parts += [f"{name} at offset {n}" for name, n in call.offsets._asdict().items() if n]
        parts += ["in place"] * call.in_place + ["NULL for empty buffers"] * call.null_if_empty
        if forgery := self.forgery:
            cut = f"cut to {forgery.position} bytes"
            flipped = f"forged {forgery.part} (XOR {forgery.mask.hex()} from byte {forgery.position})"
            parts.append(cut if forgery.part == "length" else flipped)
        return ", ".join(parts)

    def to_json(self) -> dict[str, Any]:
        stored = {name: v.hex() if isinstance(v, bytes) else v for name, v in vars(self.call).items()}
        stored["offsets"] = self.call.offsets._asdict()
        if self.forgery:
            stored["forgery"] = {**vars(self.forgery), "mask": self.forgery.mask.hex()}
        return {name: value for name, value in stored.items() if value is not None}


@dataclass(frozen=True)
class SavedCase:
    algorithm: str
    implementation: str
    check: str
    # Made in order, from reset. There are several only if the last does not fail alone.
    calls: tuple[FuzzCase, ...]
    # For constant time: the same calls with other secrets.
    compared_with: tuple[FuzzCase, ...] = ()

    def text(self) -> str:
        lists = {
            name: [case.to_json() for case in getattr(self, name)] for name in ("calls", "compared_with")
        }
        return json.dumps({"version": CASE_VERSION, **vars(self), **lists}, indent=1) + "\n"
