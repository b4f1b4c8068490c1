"""Ibex with units attached: its sources and verdicts, and faults in units and in the integration."""

import dataclasses
import functools
import itertools
import random

import pytest
import test_core
from test_core import BLEND, BLEND_WORD, FILES, OPERANDS, assert_clean, run_hazards, staged
from test_lint import lint

from isecheck.backends import core, sail
from isecheck.backends.core import ibex
from isecheck.backends.core.faults import diagnose
from isecheck.backends.core.hosting import Configuration
from isecheck.backends.riscv_cc import compile_program
from isecheck.backends.software import firmware
from isecheck.backends.unit import elaborate
from isecheck.errors import InputError, SetupError
from isecheck.readers.algorithm import implementations_for
from isecheck.readers.cores import CORES
from isecheck.readers.manifest import load_ise
from isecheck.records.call import Blame, Call, Operation
from isecheck.resources import ROOT

assemble = test_core.assemble

LATENCY, AREA = load_ise("eliminate"), load_ise("eliminate-area")


@functools.cache
def built(name=None):
    return core.build([BLEND if name == "blend" else load_ise(name)] if name else [], host="ibex")


def word(ise, mnemonic, *immediates, **numbers):
    (instruction,) = (each for each in sail.table(ise).instructions if each.mnemonic == mnemonic)
    (variant,) = (each for each in instruction.variants if each.immediates == immediates)
    return f".word {instruction.encode(variant, **numbers)}"


def with_fault(ise, folder, old, new):
    """The ISE with one edit to its top module."""
    *others, top = ise.rtl.sources
    assert top.read_text().count(old) == 1
    (folder / top.name).write_text(top.read_text().replace(old, new))
    return dataclasses.replace(ise, rtl=dataclasses.replace(ise.rtl, sources=(*others, folder / top.name)))


def round_trip(ise):
    """Stores a1 at isecheck_input + 8 with seed 1, and puts out what memory holds and what a load gives."""
    seeds = "li t0, 0x12345678; csrw 0x801, t0; " if ise is LATENCY else ""
    store, load = word(ise, "sec.sw", 8, 1, rs2=11, rs1=12), word(ise, "sec.lw", 8, 1, rd=13, rs1=12)
    put = "lw a0, 8(a2); slti x0, a0, ISECHECK_PUT32; use: slti x0, a3, ISECHECK_PUT32"
    return f"{seeds}li a1, 0x5ec2e7; la a2, isecheck_input; store: {store}; load: {load}; {put}"


@pytest.mark.parametrize("text", ["assign other = 1;", "assign stall = a; assign stall = b;"])
def test_an_edit_needs_its_anchor_exactly_once(text):
    edit = {"file": "core.sv", "anchor": "assign stall = ", "becomes": "assign stall = unit | "}
    assert ibex.edited({"core.sv": "assign stall = a;"}, [edit]) == {"core.sv": "assign stall = unit | a;"}
    with pytest.raises(SetupError, match=r"core\.sv has 'assign stall = ' [02] times, not once"):
        ibex.edited({"core.sv": text}, [edit])


def test_doctor_finds_the_pinned_ibex(isecheck):
    (row,) = (tool for tool in isecheck("doctor", "--json").document["tools"] if tool["name"] == "ibex")
    assert (row["state"], row["version"]) == ("ok", ibex.RELEASE)
    assert f'"{ibex.PACKAGE}=={ibex.RELEASE}"' in (ROOT / "pyproject.toml").read_text()


@pytest.mark.parametrize("simulated", [False, True])
def test_our_modules_are_clean(tmp_path, simulated):
    unit = elaborate(AREA)
    texts = ibex.simulated_sources() if simulated else ibex.sources(unit, sail.table(AREA))
    for name, text in texts.items():
        (tmp_path / name).write_text(text)
    top = ["isecheck_core", "-GRenaming=1"] if simulated else ["isecheck_ibex", *unit.sources[:-1]]
    files = [*(tmp_path / name for name in texts), *([] if simulated else unit.sources[-1:])]
    options = ["-Wno-fatal", f"-I{tmp_path}", *(f"-D{name}" for name in ibex.DEFINES)]
    linted = lint(*options, "--top-module", *top, *files)
    # Ibex's own files have warnings, which its own flow waives.
    ours = [
        line for line in linted.stderr.splitlines() if line[:1] == "%" and f"{tmp_path}/isecheck_" in line
    ]
    assert (linted.returncode, ours) == (0, [])


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ('core = "ibex"\nxlen = 64', "Ibex, a 32-bit core"),
        ('[ibex]\nregister_file = "renaming"', 'no effect without core = "ibex"'),
        ('core = "ibex"\n[ibex]\nregister_file = "renamed"', 'did you mean "renaming"'),
    ],
)
def test_a_manifest_cannot_ask_for_what_ibex_lacks(tmp_path, keys, cause):
    (tmp_path / "unit.sv").touch()
    rest = '[spec]\nbuiltin = "xoodyak"\n[rtl]\nsources = ["unit.sv"]'
    (tmp_path / "ise.toml").write_text(f"version = 1\n{keys}\n{rest}")
    with pytest.raises(InputError, match=cause):
        load_ise(str(tmp_path))


@pytest.mark.parametrize(("options", "cause"), [({"rocc": ["blend"]}, "RoCC"), ({"icache_kib": 4}, "cache")])
def test_rockets_settings_are_refused(options, cause):
    with pytest.raises(core.CannotAttach, match=cause):
        core.build([dataclasses.replace(BLEND, core="ibex")], **options)


def test_input_comes_back_as_output():
    data = random.Random(0).randbytes(3001)
    outcome = core.run(built(), compile_program([FILES / "echo.c"]), input=data)
    assert (outcome.ok, outcome.output) == (True, b"\xa5" * 3 + data)


@pytest.mark.parametrize(
    ("body", "summary"),
    [
        (f"here: .word {BLEND_WORD}", "illegal instruction"),
        ("here: csrr a0, 0x800", "illegal instruction"),
        ("here: .half 0", "illegal instruction"),
        ("here: ecall", "environment call"),
        ("here: sw a0, 16(zero)", "store outside memory (address 0x00000010)"),
        ("here: lbu a0, 17(zero)", "load outside memory (address 0x00000011)"),
        ("here: j here", "jumps to itself"),
        ("here: beqz zero, here", "cycle limit"),
    ],
)
def test_a_verdict_names_its_instruction(assemble, body, summary):
    program = assemble(body)
    outcome = core.run(built(), program, lockstep=True, max_cycles=3000)
    assert (outcome.ok, outcome.at.pc) == (False, program.address("here"))
    assert summary in outcome.summary


def test_unclaimed_words_trap_and_claimed_ones_count_as_retired(assemble):
    chosen = built("blend")
    words = [funct7 << 25 | funct3 << 12 | 10 << 7 | 0x5B for funct7 in range(128) for funct3 in range(8)]
    body = "la t0, isecheck_skip_illegal; csrw mtvec, t0; " + "".join(f".word {w}; " for w in words)
    body += f"csrr t1, minstret; .word {BLEND_WORD}; csrr t2, minstret; sub t2, t2, t1; "
    body += "lw a0, isecheck_illegal_count; slti x0, a0, ISECHECK_PUT32; slti x0, t2, ISECHECK_PUT8"
    outcome = core.run(chosen, assemble(body), lockstep=True)
    claimed = {each for each in words if chosen.slot_of(each)}
    assert outcome.ok, outcome.summary
    assert claimed and set(outcome.unit_words) == claimed | {BLEND_WORD}
    assert outcome.output == (len(words) - len(claimed)).to_bytes(4, "little") + b"\2"


def test_hazards_give_the_result_that_rocket_gives(tmp_path):
    wanted = run_hazards(tmp_path, core.build([BLEND])).output
    for ise, register_file in zip((BLEND, staged(2)), CORES["ibex"].register_files, strict=True):
        chosen = core.build([dataclasses.replace(ise, core="ibex", register_file=register_file)])
        assert (chosen.host, chosen.simulator) == (
            "ibex",
            ibex.simulator(Configuration(32, register_file=register_file)),
        )
        outcome = run_hazards(tmp_path, chosen)
        assert_clean(outcome)
        assert outcome.output == wanted


def test_a_unit_that_never_answers_is_blamed(assemble):
    program = assemble(OPERANDS)
    outcome = core.run(core.build([staged(2, fault=2)], host="ibex"), program, max_cycles=20_000)
    assert (outcome.verdict, outcome.units, outcome.at.pc) == ("hang", ("blend",), program.address("here"))


@pytest.mark.parametrize("ise", [LATENCY, AREA], ids=lambda ise: ise.name)
def test_a_share_comes_back_and_only_one_configuration_masks_it(assemble, ise):
    outcome = core.run(built(ise.name), assemble(round_trip(ise)), lockstep=True)
    assert outcome.ok, outcome.summary
    share = (0x5EC2E7).to_bytes(4, "little")
    assert (outcome.output[:4] == share, outcome.output[4:]) == (ise is AREA, share)


def test_a_units_access_outside_memory_ends_the_run(assemble):
    outcome = core.run(built(AREA.name), assemble(word(AREA, "sec.sw", 16, 0)), lockstep=True)
    assert "store outside memory (address 0x00000010)" in outcome.summary


def test_a_store_with_the_wrong_seed_is_caught(assemble, tmp_path):
    wrong = with_fault(LATENCY, tmp_path, "seeds_q[insn_i[31:30]]", "seeds_q[insn_i[31:30] ^ 2'd1]")
    chosen, program = core.build([wrong]), assemble(round_trip(LATENCY))
    # The load has the same mistake, so the program itself sees nothing wrong.
    assert core.run(chosen, program).output[4:] == (0x5EC2E7).to_bytes(4, "little")
    outcome = core.run(chosen, program, lockstep=True)
    assert (outcome.verdict, outcome.units) == ("mismatch", ("eliminate",))
    assert (outcome.at.pc, outcome.difference[0]) == (program.address("store"), "accesses")


@pytest.mark.parametrize("fault", [core.Fault(swap_operands=True), core.Fault(dropped_register=12)], ids=str)
def test_a_broken_port_is_caught(tmp_path, fault):
    outcome = run_hazards(tmp_path, dataclasses.replace(built("blend"), fault=fault))
    assert (outcome.verdict, outcome.at.by_unit) == ("mismatch", True)
    assert outcome.at.value != outcome.expected


@pytest.mark.parametrize(
    ("old", "new", "label", "detail"),
    [
        ("uses.rs3_is_sp ? 5'd2", "uses.rs3_is_sp ? 5'd12", "load", "memory accesses differ"),
        pytest.param(
            "? from_unit.mem_wdata :", "? ~from_unit.mem_wdata :", "store", "its last access",
            marks=pytest.mark.nightly,
        ),
        pytest.param(
            ".we_a_i          (rf_we)", ".we_a_i(rf_we && rf_waddr != 13)", "use", "value last written",
            marks=pytest.mark.nightly,
        ),
    ],
)  # fmt: skip
def test_a_fault_in_the_integrations_rtl_is_caught(assemble, old, new, label, detail):
    edit = {"file": "isecheck_ibex.sv", "anchor": old, "becomes": new}
    broken = ibex.simulator(Configuration(32), ibex.edited(ibex.simulated_sources(), [edit]))
    program = assemble(round_trip(AREA))
    chosen = dataclasses.replace(built(AREA.name), simulator=broken)
    outcome = core.run(chosen, program, lockstep=True)
    assert (outcome.verdict, outcome.at.pc) == ("mismatch", program.address(label))
    assert detail in outcome.detail
    assert diagnose(outcome, chosen, [AREA], program).blame is Blame.HARDWARE


@pytest.mark.parametrize("ise", [LATENCY, AREA], ids=lambda ise: ise.name)
def test_the_masked_kernel_uses_all_ten_instructions_and_every_seed(ise):
    (implementation,) = implementations_for(ise)
    batch = firmware.run(implementation, ise, [Call(Operation.KERNEL, bytes(48), kernel="kernel")])
    table = sail.table(ise)
    used = {table.find(each).mnemonic for each in batch.retired if table.find(each)}
    assert used - {"sec.csrrw"} == {each.mnemonic for each in sail.table(AREA).instructions}
    written = {each >> 20 for each in batch.retired if each & 0x7F == 0x73}
    assert written == ({0x800, 0x801, 0x802, 0x803} if ise is LATENCY else set())


def test_the_masked_aead_matches_the_reference(isecheck):
    run = isecheck("fuzz", "xoodyak-aead", "--ise", "eliminate", "--check", "decrypt", "--cases", 2, "--json")
    assert run.status == 0
    assert {(check["ise"], check["status"]) for check in run.checks} == {
        (LATENCY.name, "pass"),
        (AREA.name, "pass"),
    }
    assert (run.document["tools"]["ibex"], run.document["ises"][AREA.name]["core"]) == (ibex.RELEASE, "ibex")


@pytest.mark.nightly
def test_both_configurations_are_verified_on_ibex(isecheck):
    run = isecheck("verify", "eliminate", "--json")
    passed = {(check["ise"], check["stage"]) for check in run.checks if check["status"] == "pass"}
    assert run.status == 0
    assert passed >= set(itertools.product([LATENCY.name, AREA.name], ["archtest", "kat", "fuzz"]))


def test_the_masked_baseline_runs_on_ibex_too(isecheck):
    run = isecheck("bench", "xoodyak-aead", "--ise", "eliminate", "--work", "kernel", "--json")
    fast, small = (run.check("kernel", ise=name) for name in ("eliminate", "eliminate-area"))
    assert (run.status, fast["host"]) == (0, "ibex")
    assert "rocket" not in run.document["tools"]
    assert fast["ise_cycles"] < 0.6 * fast["base_cycles"]
    # The area-optimised unit does what the baseline does in software, in less code.
    assert small["ise_cycles"] == pytest.approx(small["base_cycles"], rel=0.01)
    assert small["ise_bytes"] < small["base_bytes"]
