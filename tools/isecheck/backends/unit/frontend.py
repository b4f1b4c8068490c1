"""Reads a user's RTL with slang, Yosys's SystemVerilog front end."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from isecheck.backends import yosys
from isecheck.errors import InputError, ToolError, suggestion
from isecheck.records.ise import Rtl
from isecheck.resources import shown

__all__ = ["READING_OPTIONS", "Design", "Frontend", "slang_errors"]

READING_OPTIONS = (
    "--single-unit --libraries-inherit-macros --threads 1 --timescale 1ns/1ps --unroll-limit 100000 "
    # Other tools accept these two, so RTL has them.
    "--allow-use-before-declare --relax-enum-conversions "
    # A unit's own assumptions must not narrow a proof.
    "--ignore-assertions --ignore-timing "
    # Out of range, an array gives x; a memory would wrap around.
    "--no-implicit-memories"
)
_OPTIONS = f"{READING_OPTIONS} --show-parsed-files --diag-abs-paths --diag-json diagnostics.json"
_PARSED = re.compile(r"^Parsing (\w+) file '(.*)'\.$", re.MULTILINE)
_MAX_ERRORS = 5


def slang_errors(folder: Path) -> list[tuple[str | None, str]]:
    """The place and the message of each error that `--diag-json diagnostics.json` has left there."""
    try:
        diagnostics = json.loads((folder / "diagnostics.json").read_text(errors="replace"))
    except (OSError, ValueError):
        return []
    return [(d.get("location"), d["message"]) for d in diagnostics if d["severity"] in ("error", "fatal")]


@dataclass(frozen=True)
class Design:
    """What the front end made of the files."""

    top: str
    # For each port: "input", "output" or "inout", and its width.
    ports: dict[str, tuple[str, int]]
    # Files that were found in library folders.
    libraries: tuple[Path, ...]
    files: tuple[Path, ...]
    verilog_2005: bool


@dataclass(frozen=True)
class Frontend:
    rtl: Rtl
    folder: Path
    timeout: float

    def _link(self, kind: str, paths: Sequence[Path]) -> list[str]:
        """Give each path a plain name, so that the user's text never enters a script."""
        names = [f"{kind}{index}" for index in range(len(paths))]
        for name, path in zip(names, paths, strict=True):
            if not (self.folder / name).is_symlink():
                (self.folder / name).symlink_to(path)
        return names

    def command(self, verilog_2005: bool) -> str:
        """The read_slang command up to the user's last file."""
        sources = self._link("source", self.rtl.sources)
        words = ["read_slang", _OPTIONS]
        words += [f"-I {name}" for name in self._link("include", self.include_dirs)]
        words += [f"-y {name}" for name in self._link("library", self.rtl.library_dirs)]
        (self.folder / "defines.svh").write_text(self.defines)
        (self.folder / "old.svh").write_text('`begin_keywords "1364-2005"\n')
        (self.folder / "new.svh").write_text("`end_keywords\n")
        words.append("defines.svh")
        for name, source in zip(sources, self.rtl.sources, strict=True):
            words.append(f"old.svh {name} new.svh" if verilog_2005 and source.suffix == ".v" else name)
        return " ".join(words)

    @property
    def include_dirs(self) -> list[Path]:
        """Tools differ on whether a file's own folder is searched, so it is always named."""
        return list(dict.fromkeys([*self.rtl.include_dirs, *(source.parent for source in self.rtl.sources)]))

    @property
    def defines(self) -> str:
        return "".join(f"`define {name} {value}\n" for name, value in self.rtl.defines.items())

    def errors(self) -> list[str]:
        """The front end's errors in the last run, each with its place."""
        return [
            f"{shown(Path(place))}: {message}" if place else message
            for place, message in slang_errors(self.folder)
        ]

    def _log(self) -> str:
        return (self.folder / "yosys.log").read_text(errors="surrogateescape")

    def _try(self, top: str | None, verilog_2005: bool) -> list[str]:
        overrides = "".join(f"-G '{name}={value}'\n" for name, value in self.rtl.parameters.items())
        (self.folder / "overrides.f").write_text(overrides)
        command = f"{self.command(verilog_2005)} -f overrides.f {f'--top {top}' if top else ''}"
        script = f"{command}\ndelete */c:*\nopt_clean -purge\nwrite_json ports.json"
        (self.folder / "diagnostics.json").unlink(missing_ok=True)
        finished = yosys.run_script(script, self.folder, self.timeout, check=False)
        if finished.status and (errors := self.errors()):
            return errors
        return [finished.tail(3)] if finished.refused() else []

    def _tops(self) -> list[str]:
        listed = re.search(r"^Top level design units:\n((?: +\S+\n)*)", self._log(), re.MULTILINE)
        return listed[1].split() if listed else []

    def _refuse(self, errors: list[str]) -> InputError:
        top, files = self.rtl.top, ", ".join(shown(source) for source in self.rtl.sources[-3:])
        if top and all("not a valid top-level module" in error for error in errors):
            self._try(None, verilog_2005=False)
            found = self._tops()
            hint = suggestion(top, found) or (
                f"; the top modules there are {', '.join(found)}" if found else ""
            )
            return InputError(f'{files}: there is no module "{top}" that can be the top{hint}')
        more = [f"and {len(errors) - _MAX_ERRORS} more"] if len(errors) > _MAX_ERRORS else []
        return InputError("\n".join(errors[:_MAX_ERRORS] + more))

    def _refuse_loaded_tables(self, files: Sequence[Path], top: str, verilog_2005: bool) -> None:
        """The front end would ignore such a file, or read it without saying so."""
        for file in files:
            before, call, _ = file.read_bytes().partition(b"$readmem")
            if call:
                # Only the elaborated design tells a call from a comment or a branch that is not taken.
                dump = f"{self.command(verilog_2005)} --top {top} --ast-compilation-only --dump-ast"
                if b'"$readmem' in yosys.run_script(dump, self.folder, self.timeout, check=False).stdout:
                    line = before.count(b"\n") + 1
                    raise InputError(
                        f"{shown(file)}:{line}: $readmem is not supported; write the table in the RTL"
                    )
                return

    def read(self) -> Design:
        verilog_2005 = False
        if errors := self._try(self.rtl.top, verilog_2005):
            verilog_2005 = any(source.suffix == ".v" for source in self.rtl.sources)
            if not verilog_2005 or self._try(self.rtl.top, verilog_2005):
                raise self._refuse(errors)
        tops = self._tops()
        if len(tops) != 1:
            files = ", ".join(shown(source) for source in self.rtl.sources[-3:])
            found = f"several top modules ({', '.join(tops)}); name one with --top" if tops else "no module"
            raise InputError(f"{files}: found {found}")
        modules = json.loads((self.folder / "ports.json").read_text(errors="replace"))["modules"]
        if tops[0] not in modules:
            raise InputError(f"{tops[0]} is a black box, and nothing can be proved of one")
        listed = sorted(modules[tops[0]]["ports"].items(), key=lambda port: (port[1]["direction"], port[0]))
        ports = {name: (port["direction"], len(port["bits"])) for name, port in listed}
        parsed = [(kind, (self.folder / name).resolve()) for kind, name in _PARSED.findall(self._log())]
        parsed = [(kind, file) for kind, file in parsed if not file.is_relative_to(self.folder.resolve())]
        files_read = tuple(dict.fromkeys(file for _, file in parsed))
        if not set(self.rtl.sources) <= set(files_read):
            raise ToolError(
                "Yosys does not list the files that it read, so no verdict could be cached safely"
            )
        self._refuse_loaded_tables(files_read, tops[0], verilog_2005)
        libraries = [file for kind, file in parsed if kind != "include" and file not in self.rtl.sources]
        return Design(tops[0], ports, tuple(dict.fromkeys(libraries)), files_read, verilog_2005)
