"""What a batch of units gives in each cycle: as isecheck reads them, as simulated, and as synthesised.

A trace has 32 characters for each cycle of rtl/exhaustive_bench.sv, each 0, 1, x or z.
"""

import dataclasses
import functools
import re

from units import RTL

from isecheck.backends import sail
from isecheck.backends.netlist import yosys
from isecheck.backends.unit.netlist import write_netlist
from isecheck.backends.unit.sources import sources
from isecheck.errors import InputError
from isecheck.readers.manifest import load_ise
from isecheck.resources import tools_folder
from isecheck.runtime import cache, process
from isecheck.runtime.toolchain import conda

ICARUS = "iverilog-13_0"
SECONDS = 600


@functools.cache
def icarus():
    """The folder of its programs. Only tests use it, so it is not among isecheck's own tools."""
    prefix = tools_folder() / ICARUS
    with cache.locked(prefix):
        if not (prefix / "installed").exists():
            conda.install([ICARUS.replace("-", "=")], prefix)
            (prefix / "installed").touch()
    return prefix / "bin"


def _without_unreadable(files, run):
    """Runs a tool on the files, less those that it names in an error. Gives the ones that it took."""
    while files and (finished := run(files)).status:
        errors = "\n".join(re.findall(r".*(?:error|sorry|assert).*", finished.text, re.IGNORECASE))
        if named := [file for file in files if file.name in errors]:
            files = [file for file in files if file not in named]
        else:
            files = _readable_alone(files, run, finished)
    return files


def _readable_alone(files, run, finished):
    """For a tool that crashes, and names no file."""
    readable = [file for file in files if not run([file]).status]
    assert readable != files, finished.text
    return readable


def simulated(files):
    """By Icarus Verilog. Each file has a module of its own name."""
    with cache.scratch() as folder:

        def build(some):
            units = [f"`UNIT({file.stem}, {index})\n" for index, file in enumerate(reversed(some))]
            (folder / "units.svh").write_text("".join(units))
            options = ["-g2012", f"-DUNITS={len(some)}", "-s", "exhaustive_bench", "-o", "bench"]
            command = [icarus() / "iverilog", *options, RTL / "exhaustive_bench.sv", *some]
            return process.run(command, cwd=folder, timeout=SECONDS, check=False)

        files = _without_unreadable(files, build)
        if not files:
            return {}
        printed = process.run([icarus() / "vvp", "-n", "bench"], cwd=folder, timeout=SECONDS).text
    rows = re.findall(r"^results (\w+)", printed, re.MULTILINE)
    assert len(rows) == 512
    return {file.stem: "".join(row[32 * n : 32 * n + 32] for row in rows) for n, file in enumerate(files)}


def _written_and_simulated(files, folder):
    """The netlists of a batch are in all.v."""
    modules = re.findall(r"^module (\w+)(.*?^endmodule)", (folder / "all.v").read_text(), re.M | re.S)
    for name, text in modules:
        (folder / f"{name}.v").write_text(f"module {name}{text}\n")
    traces = simulated([folder / f"{file.stem}.v" for file in files])
    assert [file.read_text() for file in files if file.stem not in traces] == []
    return traces


def synthesised(files):
    """By Yosys's own Verilog front end, which shares nothing with slang."""
    with cache.scratch() as folder:

        def synthesise(some):
            reads = [f"read_verilog -sv {file}" for file in some]
            script = [*reads, "hierarchy", "synth -flatten -noabc -run coarse:check", "splitnets"]
            return yosys.run_script("\n".join([*script, "write_verilog -noattr all.v"]), folder, check=False)

        files = _without_unreadable(files, synthesise)
        return _written_and_simulated(files, folder) if files else {}


def elaborated(files):
    """The trace of each netlist that would be proved, with an x for a free value, and each refusal."""
    ise, accepted, refusals, script = load_ise("xoodyak"), [], {}, []
    table = sail.table(ise)
    with cache.scratch() as folder:
        for file in files:
            rtl = dataclasses.replace(ise.rtl, sources=(file,), top=file.stem)
            (folder / file.stem).mkdir()
            try:
                write_netlist(
                    dataclasses.replace(ise, rtl=rtl), table, sources(rtl), folder / file.stem, SECONDS
                )
            except InputError as error:
                refusals[file.stem] = str(error)
            else:
                accepted.append(file)
                script += [f"read_rtlil {file.stem}/unit.il", f"rename isecheck_unit {file.stem}"]
        if not accepted:
            return {}, refusals
        # In a proof, === sees a 0 or a 1 where the simulator of the netlist has an x.
        script += ["delete t:$anyseq", "chtype -map $eqx $eq", "chtype -map $nex $ne", "bwmuxmap"]
        yosys.run_script("\n".join([*script, "write_verilog -noattr all.v"]), folder)
        return _written_and_simulated(accepted, folder), refusals


_ONES, _ZEROS = str.maketrans("01xz", "0100"), str.maketrans("01xz", "1000")


def compare(one, other):
    """How many bits both traces define, and the first cycle in which such a bit differs, if any."""
    (ones, zeros), (other_ones, other_zeros) = (
        [int(trace.translate(table), 2) for table in (_ONES, _ZEROS)] for trace in (one, other)
    )
    differing = ones & other_zeros | zeros & other_ones
    first = (len(one) - differing.bit_length()) // 32 if differing else None
    return ((ones | zeros) & (other_ones | other_zeros)).bit_count(), first
