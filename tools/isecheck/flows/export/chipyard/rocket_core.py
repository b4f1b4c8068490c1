"""Three marked insertions in the user's RocketCore.scala, which call IsecheckPipeline.scala."""

import hashlib
import re
import shutil
from pathlib import Path

from isecheck.errors import InputError
from isecheck.readers.text import MEBIBYTE, read_bytes

__all__ = ["FILE", "digest", "hooked", "unhooked", "write"]

FILE = "generators/rocket-chip/src/main/scala/rocket/RocketCore.scala"
COMMIT = "c1dda582"
# The definitions that the hook relies on, in their order, each with its `digest` at that commit.
KNOWN = {
    "id_inst": "4b319e04350b",
    "id_ctrl": "f8c49c2e0ac0",
    "id_rs": "49fbfffdcb7c",
    "id_do_fence": "8e6acb694976",
    "bypass_sources": "a92ffa5751af",
    "ex_rs": "c688239c4226",
    "wb_set_sboard": "14003f49ca43",
    "rf_wen": "95f68ff23f8f",
    "rf_waddr": "eca36c297e01",
    "rf_wdata": "ad093abcb566",
    "id_sboard_clear_bypass": "b688947991d2",
    "ex_cannot_bypass": "1e32ea182998",
    "data_hazard_ex": "9f0607d36ea6",
    "mem_cannot_bypass": "db5088f018a9",
    "data_hazard_mem": "bd9cd0fb666f",
    "ctrl_stalld": "29e74eb9ef24",
    "coreMonitorBundle": "08b2bf5aec17",
}
_OPEN, _CLOSE = "/* isecheck { */", "/* } isecheck */"
_INSERTED = re.compile(f"{re.escape(_OPEN)}.*?{re.escape(_CLOSE)}")
_COMMENT = re.compile(r"//[^\n]*|/\*.*?\*/", re.DOTALL)
# Before a definition, or before its value.
_INSERTIONS = {
    ("id_rs", "head"): "val isecheckHook = new IsecheckPipeline("
    "Rocket.this, rf, id_inst(0), ibuf.io.inst(0).bits.rvc);",
    ("rf_wdata", "value"): "isecheckHook resultOr",
    ("coreMonitorBundle", "head"): "isecheckHook.attach(this);",
}


def _definitions(text: str, name: str) -> list[re.Match[str]]:
    """Members of the pipeline's class, each up to the next line that is indented no further."""
    code = _COMMENT.sub(lambda comment: re.sub(r"[^\n]", " ", comment[0]), text)
    member = rf"(?m)^  (?P<head>(?:val|def) {name}\b[^=\n]*=\s*)(?P<value>.*(?:\n   .*)*)"
    return list(re.finditer(member, code))


def digest(text: str, name: str) -> str | None:
    """Of the name's one definition, without its layout and comments."""
    found = _definitions(text, name)
    return hashlib.sha256("".join(found[0][0].split()).encode()).hexdigest()[:12] if len(found) == 1 else None


def _read(checkout: Path) -> str:
    if not (checkout / FILE).is_file():
        raise InputError(
            f"{checkout / FILE}: no such file; --pipeline edits Rocket, "
            "so --out must be a Chipyard checkout with its submodule rocket-chip"
        )
    return read_bytes(checkout / FILE, MEBIBYTE).decode(errors="surrogateescape")


def unhooked(checkout: Path) -> str:
    text = _INSERTED.sub("", _read(checkout))
    if left := re.search(f"{re.escape(_OPEN)}|{re.escape(_CLOSE)}|isecheckHook", text):
        line = text.count("\n", 0, left.start()) + 1
        raise InputError(f"{checkout / FILE}:{line}: isecheck's insertion was edited; restore the file")
    return text


def hooked(checkout: Path) -> str:
    text, last = unhooked(checkout), 0
    for name, known in KNOWN.items():
        found = _definitions(text, name)
        if digest(text, name) != known or found[0].start() < last:
            line = f":{text.count(chr(10), 0, found[0].start()) + 1}" if found else ""
            raise InputError(
                f"{checkout / FILE}{line}: isecheck does not recognise this version of Rocket: "
                f'"{name}" is {"not as" if found else "missing, which is"} in rocket-chip {COMMIT}. '
                "Nothing was changed. An ISE that fits RoCC can do without --pipeline"
            )
        last = found[0].start()
    for (name, part), code in _INSERTIONS.items():
        at = _definitions(text, name)[0].start(part)
        text = f"{text[:at]}{_OPEN} {code} {_CLOSE}{text[at:]}"
    return text


def write(checkout: Path, text: str | None) -> list[Path]:
    """The same text leaves the file's date alone, so that nothing is built again."""
    if text is None:
        return []
    file = (checkout / FILE).resolve()
    if text != _read(checkout):
        whole = file.with_name(f".{file.name}.isecheck")
        try:
            whole.write_bytes(text.encode(errors="surrogateescape"))
            shutil.copymode(file, whole)
            whole.replace(file)
        except OSError as error:
            raise InputError(f"--out: cannot write {file}: {error.strerror}") from error
    return [checkout / FILE]
