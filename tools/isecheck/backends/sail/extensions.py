"""The members that an ISE's Sail adds to the enum `extension`."""

import json
import re
from pathlib import Path

from isecheck.backends.sail.clauses import read_clauses
from isecheck.backends.sail.compiler import Workspace
from isecheck.records.ise import Ise
from isecheck.runtime import cache

__all__ = ["extensions"]

# prelude/end.sail adds it.
_FILLER = "Ext_isecheck"


def extensions(ise: Ise) -> dict[str, bool]:
    """For each member, whether the Sail has a hartSupports clause for it."""

    def fill(entry: Path) -> None:
        with cache.scratch() as folder:
            Workspace(ise, folder).run(["--doc", "--doc-format", "identity", "--doc-compact", "-o", "doc"])
            bundle = json.loads((folder / "doc" / "doc.json").read_text(errors="replace"))
        # Sail prints a scattered enum as one definition, and gives its members in no other form.
        members = re.findall(r"[^\s{},]+", bundle["types"]["extension"]["type"].partition("=")[2])
        clauses = bundle["functions"]["hartSupports"]["function"]
        answered = {clause["pattern"].get("id") for clause in (clauses if isinstance(clauses, list) else [])}
        found = {name: name in answered for name in members if name != _FILLER}
        (entry / "extensions.json").write_text(json.dumps(found))

    stored = cache.build("sail-extensions", read_clauses(ise).digest, fill) / "extensions.json"
    return dict(json.loads(stored.read_bytes()))
