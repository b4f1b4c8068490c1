"""No generated unit that would be proved differs from its simulation or from its synthesis."""

from collections import Counter

import pytest
from random_rtl import KINDS, random_unit
from rtl_oracles import compare, elaborated, simulated, synthesised
from units import xoodyak_unit

from isecheck.backends.unit import netlist
from isecheck.backends.unit.frontend import design
from isecheck.backends.unit.frontend.rewriting import Rewriter

BATCH = 50
BITS = 512 * 32
ORACLES = {"simulated": simulated, "synthesised": synthesised}


def written(folder, seeds, **options):
    files = []
    for name, text in (random_unit(seed, **options) for seed in seeds):
        files.append(folder / f"{name}.sv")
        files[-1].write_text(text)
    return files


def survey(files):
    """The counts, and each disagreement."""
    traces, refusals = elaborated(files)
    counts = Counter(generated=len(files), refused=len(refusals), accepted=len(traces))
    disagreements = []
    for oracle, run in ORACLES.items():
        for name, trace in run([file for file in files if file.stem in traces]).items():
            bits, cycle = compare(traces[name], trace)
            counts.update({oracle: 1, f"{oracle} bits": bits})
            if cycle is not None:
                disagreements.append(f"{name} differs in cycle {cycle} when it is {oracle}")
    return counts, disagreements


def check(folder, seeds):
    counts, disagreements = Counter(), []
    for start in range(0, len(seeds), BATCH):
        more, differing = survey(written(folder, seeds[start : start + BATCH]))
        counts += more
        disagreements += differing
    print(dict(counts))
    assert disagreements == []
    # Neither refusing all, nor an x in each result, nor an oracle that reads nothing may pass.
    assert 0.6 < counts["accepted"] / counts["generated"] < 0.95
    for oracle in ORACLES:
        assert counts[oracle] > 0.75 * counts["accepted"]
        assert counts[f"{oracle} bits"] > 0.85 * counts[oracle] * BITS


@pytest.mark.nightly
def test_a_sample_of_units_agrees_with_a_simulator_and_a_synthesis_tool(tmp_path):
    check(tmp_path, range(2000, 2100))


@pytest.mark.nightly
def test_two_thousand_units_agree_with_a_simulator_and_a_synthesis_tool(tmp_path):
    check(tmp_path, range(2000))


@pytest.mark.parametrize(
    ("owner", "guard", "kind"),
    [
        (design, "check_processes", "sensitivity"),
        (design, "check_processes", "order"),
        (design, "check_clocking", "register"),
        (Rewriter, "free_broken_promises", "case"),
        (Rewriter, "free_wild_writes", "write"),
        (netlist, "_check_reading", "macro"),
        (netlist, "_check_reading", "region"),
    ],
)
def test_a_guard_that_is_switched_off_is_missed(tmp_path, monkeypatch, owner, guard, kind):
    monkeypatch.setattr(owner, guard, lambda *_: None)
    _, disagreements = survey(written(tmp_path, range(8), kinds=[kind], risk=1, blocks=2))
    assert disagreements


def against_its_table(file, trace):
    """A Xoodyak unit that is right only if the generated one gives the results in the trace."""
    table = sum(int(trace[32 * n : 32 * n + 32], 2) << 32 * (n ^ n >> 1) for n in range(256))
    body = f"""localparam logic [255:0][31:0] TABLE = 8192'h{table:x};
      wire [31:0] y;
      {file.stem} u (.clk_i(1'b0), .rst_ni(1'b1), .rs1_i, .rd_o(y));
      assign rd_o = right ^ y ^ TABLE[rs1_i[7:0]];"""
    return xoodyak_unit(body, before=file.read_text())


def test_prove_passes_a_unit_only_with_the_results_that_both_tools_give(isecheck, tmp_path):
    def status(file, trace):
        (tmp_path / "unit.sv").write_text(against_its_table(file, trace))
        return isecheck("prove", "xoodyak", "--rtl", "unit.sv", "--top", "my_unit", "-j1").status

    careful = written(tmp_path, range(4), kinds=[kind for kind in KINDS if kind != "register"], risk=0)
    traces = {name: trace for name, trace in simulated(careful).items() if set(trace) == {"0", "1"}}
    file = next(file for file in careful if file.stem in traces)
    trace = traces[file.stem]
    assert status(file, trace) == 0
    assert status(file, trace[:999] + str(1 - int(trace[999])) + trace[1000:]) == 1

    risky = written(tmp_path, range(10, 20), kinds=["case"], risk=1, blocks=1)
    runs, builds = simulated(risky), synthesised(risky)
    differing = [
        file
        for file in risky
        if file.stem in builds and "x" not in runs[file.stem] and runs[file.stem] != builds[file.stem]
    ]
    assert status(differing[0], runs[differing[0].stem]) == 1
