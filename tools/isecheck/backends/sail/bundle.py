"""The parts of Sail's documentation bundle that isecheck needs, with the text and place of each clause."""

import json
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from isecheck.backends.sail.compiler import Workspace, own_digest
from isecheck.backends.sail.sources import SailFiles, sources
from isecheck.readers.sail.tokens import without_comments
from isecheck.records.ise import Ise
from isecheck.runtime import cache, toolchain

__all__ = ["Json", "read_bundle", "split_arguments"]

Json = Mapping[str, Any]


def split_arguments(text: str) -> list[str]:
    """Split at the commas that no bracket encloses."""
    parts, depth = [""], 0
    for character in text:
        depth += (character in "([{") - (character in ")]}")
        if character == "," and not depth:
            parts.append("")
        else:
            parts[-1] += character
    return [part.strip() for part in parts if part.strip()]


def _clauses(bundle: Json, kind: str, name: str) -> list[dict[str, Any]]:
    found = bundle[f"{kind}s"].get(name, {}).get(kind, [])
    return found if isinstance(found, list) else [found]


def _code(source: Json | str, files: SailFiles) -> str:
    """Sail gives the text of what is in the prelude or its library, and the place of all else."""
    if isinstance(source, str):
        return without_comments(source)
    index = files.index(source["file"])
    text = b"" if index is None else files.copies[index].encode()
    return without_comments(text[source["loc"][2] : source["loc"][5]].decode(errors="replace"))


def _own(clauses: list[dict[str, Any]], files: SailFiles) -> list[Json]:
    """The user's clauses, each with its place, its lines and its code."""
    own: list[Json] = []
    for clause in clauses:
        source = clause["source"]
        if isinstance(source, str):
            if "ISECHECK_ILLEGAL" in source:
                continue
            place, lines = (0, 0), source
        else:
            place = files.index(source["file"]) or 0, source["loc"][0]
            lines = "\n".join(files.copies[place[0]].split("\n")[place[1] - 1 : source["loc"][3]])
        parts = {part: _code(clause[part], files) for part in ("body", "guard") if part in clause}
        own.append(clause | {"place": place, "lines": lines, "code": _code(source, files)} | parts)
    return own


def _mark_memory(bundle: Json) -> None:
    """Tell of each execute clause whether the calls that Sail lists lead from it to memory."""
    links = {name: function.get("links", []) for name, function in bundle["functions"].items()}
    # Without the prelude's stateful.sail, functions of these names are the ISE's own.
    reaching = {"load_word", "store_word"} if "isecheck_note" in links else set()
    while more := {n for n in links.keys() - reaching if any(link["id"] in reaching for link in links[n])}:
        reaching |= more
    clauses = _clauses(bundle, "function", "execute")

    def holds(clause: Json, link: Json) -> bool:
        source = clause["source"]
        if not isinstance(source, dict) or source["file"] != link["file"]:
            return False
        return bool(source["loc"][2] <= link["loc"][0] < source["loc"][5])

    calls = [link for link in links.get("execute", []) if link["id"] in reaching]
    # Sail places a call through an overload at the overload, so it could be in any clause.
    anywhere = any(not any(holds(clause, call) for clause in clauses) for call in calls)
    for clause in clauses:
        clause["memory"] = anywhere or any(holds(clause, call) for call in calls)


def _registers(bundle: Json, files: SailFiles) -> list[tuple[str, int, int, bool]]:
    """The ISE's registers in the order of its files: name, file, line, and whether it has an initialiser."""
    found = []
    for name, about in bundle.get("registers", {}).items():
        source, initialised = about["register"]["source"], "exp" in about["register"]
        if isinstance(source, dict) and (index := files.index(source["file"])) is not None:
            rank = index in files.roots
            found.append(((-rank, index, source["loc"][2]), (name, index, source["loc"][0], initialised)))
        elif not name.startswith("isecheck_"):
            found.append(((-1, -1, 0), (name, 0, 0, initialised)))
    return [declaration for _, declaration in sorted(found)]


def _types(bundle: Json, files: SailFiles) -> dict[str, Any]:
    """The members of each enum, under its aliases too, and the argument types of each instruction."""
    codes = {name: _code(about["type"], files) for name, about in bundle["types"].items()}
    bodies = {name: code.partition("=")[2].strip() for name, code in codes.items()}

    def members(name: str) -> list[str]:
        if bodies[name] in bodies and not re.search(r"\benum\b", codes[name]):
            return members(bodies[name])
        listed = split_arguments(bodies[name].strip("{}").replace("|", ","))
        return [re.split(r"\s|=>", one)[0] for one in listed] if re.search(r"\benum\b", codes[name]) else []

    arguments = {}
    for constructor in split_arguments(bodies["instruction"][1:-1]):
        name, _, types = map(str.strip, constructor.partition(":"))
        arguments[name] = split_arguments(types[1:-1] if types.startswith("(") else types)
    return {"enums": {name: found for name in codes if (found := members(name))}, "arguments": arguments}


def _excerpt(bundle: Json, files: SailFiles) -> Json:
    _mark_memory(bundle)
    assembly = _own(_clauses(bundle, "mapping", "assembly"), files)
    parts = (part for clause in assembly for part in clause.get("right", {}).get("patterns", []))
    return {
        "encdec": _own(_clauses(bundle, "mapping", "encdec"), files),
        "execute": _own(_clauses(bundle, "function", "execute"), files),
        "assembly": assembly,
        # The mappings that assembly clauses call.
        "names": {p["id"]: _own(_clauses(bundle, "mapping", p["id"]), files) for p in parts if "id" in p},
        "registers": _registers(bundle, files),
        **_types(bundle, files),
    }


def read_bundle(ise: Ise) -> tuple[Json, str]:
    """The excerpt, and a digest of the snapshot, the prelude, this back end and the compiler."""
    files = sources(ise)
    tools = toolchain.require("sail"), own_digest()
    digest = cache.digest(tools, ise.xlen, len(ise.sail.types), len(ise.sail.sources), files.digest)

    def fill(entry: Path) -> None:
        with cache.scratch() as folder:
            Workspace(ise, folder).run(["--doc", "--doc-format", "identity", "--doc-compact", "-o", "doc"])
            bundle = json.loads((folder / "doc" / "doc.json").read_text(errors="replace"))
        (entry / "bundle.json").write_text(json.dumps(_excerpt(bundle, files)))

    return json.loads((cache.build("sail-clauses", digest, fill) / "bundle.json").read_bytes()), digest
