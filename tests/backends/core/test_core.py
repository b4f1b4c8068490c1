"""Rocket with units attached: verdicts, lock-step, the trace, and the three ports."""

import dataclasses
import functools
import random

import pytest
from folders import TEST_DATA
from sequences import on_unit, results

from isecheck.backends import core, sail
from isecheck.backends.riscv_cc import CompileError, compile_program
from isecheck.backends.unit import elaborate
from isecheck.errors import InputError, ToolError
from isecheck.readers.manifest import load_ise
from isecheck.records.instruction import Operands
from isecheck.records.ise import Rtl
from isecheck.runtime import templates

FILES = TEST_DATA / "core"
BLEND = load_ise(str(FILES / "blend"))
# blend a0, a1, a2, a3
BLEND_WORD = 0x6EC5F55B
OPERANDS = f"li a1, 0x700; li a2, 0x20; li a3, 3; here: .word {BLEND_WORD}"


@functools.cache
def built(*names, **options):
    return core.build([BLEND if name == "blend" else load_ise(name) for name in names], **options)


def staged(stages, fault=0):
    sources = (*BLEND.rtl.sources, FILES / "blend" / "blend_staged_unit.sv")
    parameters = {"STAGES": str(stages), "FAULT": str(fault)}
    return dataclasses.replace(BLEND, rtl=Rtl(sources, "blend_staged_unit", parameters=parameters))


def edited(folder, old, new, ise=BLEND):
    """An ISE with one edit to its one RTL file."""
    text = ise.rtl.sources[0].read_text()
    assert old in text
    (folder / "unit.sv").write_text(text.replace(old, new))
    return dataclasses.replace(ise, rtl=Rtl((folder / "unit.sv",), ise.rtl.top))


@pytest.fixture
def assemble(tmp_path):
    def program(body):
        source = tmp_path / "main.S"
        source.write_text(f'#include "isecheck.h"\n.globl main\nmain: {body}\nli a0, 0\nret\n')
        return compile_program([source])

    return program


def run_hazards(folder, chosen, length=1500):
    """Run every instruction of every unit right behind, and right before, all else that writes a register."""
    draw = random.Random(1)
    numbers = [0, 10, 11, 12, 13, 14]
    load = "lw" if chosen.xlen == 32 else "ld"
    lines = [f"{load} x{number}, {8 * number}(s0)" for number in numbers]
    for _ in range(length):
        d, a, b, c = (draw.choice(numbers) for _ in range(4))
        instruction = draw.choice(draw.choice(chosen.slots[:1] * 4 + chosen.slots).table.instructions)
        word = f".word {instruction.encode(draw.choice(instruction.variants), rd=d, rs1=a, rs2=b, rs3=c)}"
        offset = 8 * draw.randrange(200)
        others = [
            *[f"add x{d}, x{a}, x{b}"] * 3,
            *[f"{load} x{d}, {offset}(s0)"] * 3,
            f"lbu x{d}, {offset}(s0)",
            f"addi s2, s2, 1024; {load} x{d}, 0(s2)",
            f"mul x{d}, x{a}, x{b}",
            f"divu x{d}, x{a}, x{b}",
            f"csrrw x{d}, mscratch, x{a}",
            f"bltu x{a}, x{b}, 2f; {word}; 2:",
        ]
        lines.append(word if draw.random() < 0.5 else draw.choice(others))
    source = folder / "hazards.S"
    registers = [f"x{number}" for number in numbers]
    source.write_text(templates.render(FILES / "hazards.S.j2", lines=lines, registers=registers))
    program = compile_program([source], xlen=chosen.xlen)
    return core.run(chosen, program, input=draw.randbytes(1 << 17), lockstep=True, trace=True)


def assert_clean(outcome, xlen=32):
    assert outcome.ok, outcome.summary
    assert (
        outcome.compared == sum(outcome.unit_words.values()) == sum(r.by_unit for r in outcome.trace) > 2000
    )
    assert len(outcome.trace) == outcome.retired
    # Lock-step sees what goes into a unit. These sums see what comes out, as Rocket's ALU got it.
    sums = [r for r in outcome.trace if r.expanded & 0xFE00707F == 0x33 and r.rd]
    assert len(sums) > 300
    assert all(r.value == (r.rs1 + r.rs2) % (1 << xlen) for r in sums)


def test_input_comes_back_as_output():
    data = random.Random(0).randbytes(3001)
    outcome = core.run(built(), compile_program([FILES / "echo.c"]), input=data)
    assert outcome.ok
    assert outcome.output == b"\xa5" * 3 + data


def test_exit_code_is_not_a_pass(assemble):
    outcome = core.run(built(), assemble("li a0, 7; ret"))
    assert (outcome.verdict, outcome.exit_code, outcome.ok) == ("exit", 7, False)


@pytest.mark.parametrize(
    ("body", "detail"),
    [("here: j here", "itself"), ("here: beqz zero, here", "cycle limit"), ("here: wfi", "cycle limit")],
)
def test_a_hang_names_its_instruction(assemble, body, detail):
    program = assemble(f"li a0, 0x41; slti x0, a0, ISECHECK_PUT8; {body}")
    outcome = core.run(built(), program, max_cycles=3000)
    assert (outcome.verdict, outcome.ok, outcome.output) == ("hang", False, b"A")
    assert outcome.at.pc == program.address("here")
    assert detail in outcome.summary


@pytest.mark.parametrize(
    ("body", "insn", "summary"),
    [
        (f"here: .word {BLEND_WORD}", BLEND_WORD, "illegal instruction"),
        # rori with a shift amount that only RV64 has.
        ("here: .word 0x62055513", 0x62055513, "illegal instruction"),
        ("here: .half 0", 0, "illegal instruction"),
        ("here: lw a0, -3(sp)", 0xFFD12503, "misaligned load (address 0x47fffffd)"),
        ("here: sw a0, 16(zero)", 0x00A02823, "store outside memory (address 0x00000010)"),
    ],
)
def test_a_trap_names_its_instruction(assemble, body, insn, summary):
    program = assemble(body)
    outcome = core.run(built(), program, lockstep=True)
    assert (outcome.verdict, outcome.at.pc, outcome.at.insn) == ("trap", program.address("here"), insn)
    assert summary in outcome.summary
    assert program.locate(outcome.at.pc).endswith("+0x0")


def test_every_free_word_traps_unless_a_unit_claims_it(assemble):
    chosen = built("blend")
    # In custom-2, OP and OP-IMM, every funct7 and funct3. The base ISA's own words retire in no unit.
    words = [
        funct7 << 25 | 24 << 20 | 11 << 15 | funct3 << 12 | 10 << 7 | opcode
        for opcode in (0x5B, 0x33, 0x13)
        for funct7 in range(128)
        for funct3 in range(8)
    ]
    body = "la t0, isecheck_skip_illegal; csrw mtvec, t0; .half 0; " + "".join(f".word {w}; " for w in words)
    body += "lw a0, isecheck_illegal_count; slti x0, a0, ISECHECK_PUT32"
    outcome = core.run(chosen, assemble(body), lockstep=True, trace=True)
    assert outcome.ok, outcome.summary
    assert set(outcome.unit_words) == {word for word in words if chosen.slot_of(word)}
    base = (10 + 8) + (6 * 128 + 3)
    trapped = len(words) - base - len(outcome.unit_words) + 1
    assert sum(r.trapped for r in outcome.trace) == int.from_bytes(outcome.output, "little") == trapped


def test_code_can_be_written_and_then_run(assemble):
    body = f"la t0, here; li t1, {BLEND_WORD}; sw t1, 0(t0); fence.i; .balign 4; here: .word 0"
    assert core.run(built("blend"), assemble(body)).unit_words == {BLEND_WORD: 1}


def test_a_wrong_unit_is_caught_without_rebuilding_rocket(assemble, tmp_path):
    wrong = core.build([edited(tmp_path, "+ 1)", "+ 2)")])
    assert wrong.simulator == built("blend").simulator
    program = assemble(OPERANDS)
    assert core.run(built("blend"), program, lockstep=True).compared == 1
    assert core.run(wrong, program, lockstep=["zbkb"]).compared == 0
    outcome = core.run(wrong, program, lockstep=True)
    assert (outcome.verdict, outcome.units, outcome.expected) == ("mismatch", ("blend",), 0x6E3)
    at = outcome.at
    assert (at.pc, at.insn) == (program.address("here"), BLEND_WORD)
    assert (at.rs1, at.rs2, at.rs3, at.rd, at.value) == (0x700, 0x20, 3, 10, 0x6E2)


def test_wrong_claims_are_caught(assemble, tmp_path):
    # This unit has moved to the OP opcode, where it covers andn.
    moved = core.build(
        [edited(tmp_path, "11_?????_?????_111_?????_1011011", "00_?????_?????_111_?????_0110011")]
    )

    outcome = core.run(moved, assemble("andn a0, a1, a2"))
    assert (outcome.verdict, outcome.units, outcome.at.insn) == (
        "double-claim",
        ("blend", "zbkb"),
        0x40C5F533,
    )
    assert core.run(moved, assemble("j 1f; andn a0, a1, a2; 1:")).ok

    outcome = core.run(moved, assemble(OPERANDS), lockstep=True)
    assert (outcome.verdict, outcome.at.trapped, outcome.expected) == ("mismatch", True, 0x6E3)

    outcome = core.run(moved, assemble(".word 0x80c5f533"), lockstep=True)
    assert (outcome.verdict, outcome.at.trapped, outcome.expected) == ("mismatch", False, None)


def test_units_that_share_a_word_must_agree(assemble, tmp_path):
    twin = dataclasses.replace(BLEND, name="twin")
    with pytest.raises(InputError, match="blend and twin cannot share a core: 0x0600705b"):
        core.build([BLEND, twin])
    assert core.run(core.build([BLEND, twin], may_share=True), assemble(OPERANDS)).ok
    wrong = {"twin": elaborate(edited(tmp_path, "+ 1)", "+ 2)"))}
    outcome = core.run(core.build([BLEND, twin], may_share=True, units=wrong), assemble(OPERANDS))
    assert (outcome.verdict, outcome.units) == ("double-claim", ("blend", "twin"))


def test_hazards_give_one_result_on_each_port(tmp_path):
    outcomes = []
    for ise, port in [(BLEND, ("execute", 0)), (staged(1), ("pipelined", 1)), (staged(2), ("pipelined", 2))]:
        chosen = core.build([ise])
        assert (chosen.slots[0].port, chosen.slots[0].latency) == port
        outcomes.append(run_hazards(tmp_path, chosen))
        assert_clean(outcomes[-1])
    assert outcomes[0].output == outcomes[1].output == outcomes[2].output
    assert outcomes[0].cycles < outcomes[1].cycles < outcomes[2].cycles


@pytest.mark.parametrize(
    "fault",
    [
        core.Fault(swap_operands=True),
        core.Fault(dropped_register=12),
        *(
            core.Fault(missed_bypass=(source, bypass))
            for source in ("rs1", "rs2", "rs3")
            for bypass in ("memory", "writeback", "load")
        ),
    ],
    ids=str,
)
def test_a_broken_integration_is_caught(tmp_path, fault):
    outcome = run_hazards(tmp_path, dataclasses.replace(built("blend"), fault=fault))
    assert outcome.verdict == "mismatch"
    assert outcome.at.value != outcome.expected
    if fault.dropped_register:
        assert (outcome.at.rd, outcome.at.wrote) == (12, False)


def test_an_instruction_waits_only_for_what_it_reads(assemble):
    def cycles(loaded, instruction):
        region = f"lbu {loaded}, -4(sp); {instruction}"
        marks = f"1: slti x0, x0, ISECHECK_BEGIN; {region}; slti x0, x0, ISECHECK_END"
        program = assemble(f"li t0, 4; .option norvc; {marks}; addi t0, t0, -1; bnez t0, 1b")
        return core.run(built("blend"), program).regions[-1].cycles

    # The field that would be rs2 holds 13, the number of a3.
    assert cycles("a3", "rori a0, a1, 13") == cycles("a4", f".word {BLEND_WORD}")
    assert cycles("a3", f".word {BLEND_WORD}") == cycles("a1", "add a0, a1, a2") == cycles("a4", "nop") + 2


def test_regions_show_what_depends_on_a_secret():
    program = compile_program([FILES / "regions.c"])
    first, again, other = (core.run(built(), program, input=bytes([s]), trace="regions") for s in (2, 2, 5))
    assert first == again
    assert [region.tag for region in first.regions] == [10, 10, 10, 10, 11, 12]
    assert len(first.trace) == sum(region.retired + 2 for region in first.regions)
    assert first.regions[:4] == other.regions[:4]
    assert first.regions[0].refills > 0
    assert first.regions[4].pc_hash == other.regions[4].pc_hash
    assert first.regions[4].address_hash != other.regions[4].address_hash
    assert first.regions[5].pc_hash != other.regions[5].pc_hash


def test_an_unfinished_region_is_not_a_pass(assemble):
    assert core.run(built(), assemble("slti x0, x0, ISECHECK_BEGIN")).verdict == "misuse"


def test_rocc_runs_beside_the_execute_stage(tmp_path):
    chosen = built("xclmul")
    assert [slot.port for slot in chosen.slots] == ["rocc", "execute", "execute"]
    assert_clean(run_hazards(tmp_path, chosen))
    swapped = dataclasses.replace(built("ascon", rocc=("ascon",)), fault=core.Fault(swap_operands=True))
    assert run_hazards(tmp_path, swapped).verdict == "mismatch"


def test_a_combinational_unit_goes_through_rocc_on_request(tmp_path):
    direct, through = (run_hazards(tmp_path, built("ascon", rocc=names)) for names in ((), ("ascon",)))
    assert_clean(through)
    assert through.output == direct.output
    assert through.cycles > direct.cycles


def test_rocc_cannot_trap_but_the_run_still_ends(assemble):
    chosen = built("xclmul")
    assert not chosen.traps_custom_words
    outcome = core.run(chosen, assemble(f".word {BLEND_WORD}"))
    assert (outcome.verdict, outcome.at.insn) == ("unclaimed", BLEND_WORD)


def test_a_rocc_unit_that_never_answers_is_named(assemble, tmp_path):
    silent = edited(tmp_path, "rsp_valid_o = occupied_q", "rsp_valid_o = 1'b0", load_ise("xclmul"))
    # Nothing reads the result, so the program itself reaches its end.
    program = assemble("here: .insn r 0x0b, 7, 0, t3, a1, a2")
    outcome = core.run(core.build([silent]), program, max_cycles=20_000)
    assert (outcome.verdict, outcome.units, outcome.at.pc) == ("hang", ("xclmul",), program.address("here"))


def test_what_rocc_cannot_hold_is_refused_with_the_reason():
    assert core.rocc_obstacle(sail.table(load_ise("ascon"))) is None
    assert "outside the four custom opcodes" in core.rocc_obstacle(sail.table(load_ise("zbkx")))
    table = sail.table(load_ise("xclmul"))
    variant = table.instructions[0].variants[0]
    unflagged = (dataclasses.replace(variant, word=variant.word & ~0x1000),)
    instructions = (dataclasses.replace(table.instructions[0], variants=unflagged),)
    assert "funct3 110" in core.rocc_obstacle(dataclasses.replace(table, instructions=instructions))
    with pytest.raises(core.CannotAttach, match="blend has a third source"):
        core.build([staged(2, fault=2)])


def test_a_unit_that_stalls_the_pipeline_is_caught(assemble):
    outcome = core.run(core.build([staged(2, fault=4)]), assemble(f"li a1, 0; .word {BLEND_WORD}"))
    assert (outcome.verdict, outcome.units, outcome.at.insn) == ("unit-fault", ("blend",), BLEND_WORD)


def blend_rows():
    draw = random.Random(2)
    words = [BLEND_WORD] * 3 + [0x13]
    return [Operands(draw.choice(words), *(draw.getrandbits(32) for _ in range(3))) for _ in range(400)]


@pytest.mark.parametrize("ise", [BLEND, staged(2)], ids=["combinational", "clocked"])
def test_rows_are_evaluated_without_the_core(ise):
    rows = blend_rows()
    assert results(ise, rows) == sail.model(BLEND).evaluate(rows)


@pytest.mark.parametrize(("fault", "reason"), [(1, "drops an answer"), (2, "no answer"), (3, "no request")])
def test_a_broken_handshake_is_caught(fault, reason):
    assert reason in on_unit(staged(2, fault), blend_rows()).fault[1]


def test_x_is_not_zero_and_assertions_are_ignored(tmp_path):
    folder = tmp_path / "é $HOME"
    folder.mkdir()
    checks = "assume (rs1_i == 0); assert (rs2_i == 0);\n`ifdef VERILATOR\n$error; $fatal;\n`endif\n"
    ise = edited(folder, "+ 1);", f"+ 1) ^ 'x; always_comb if (rs3_i == 0) begin {checks} end")
    rows = [Operands(BLEND_WORD, 1, 1)]
    first = results(ise, rows)
    assert first not in ([0], [None], [])
    assert first == results(ise, rows)


def test_a_unit_that_ends_its_simulation_gives_no_result(assemble, tmp_path):
    # Synthesis does not see this, so the unit elaborates.
    stopper = "`ifdef VERILATOR\nalways_comb if (claim_o && rs3_i == 3) $finish;\n`endif\nendmodule"
    ise = edited(tmp_path, "endmodule", stopper)
    index, reason = on_unit(ise, [Operands(BLEND_WORD, rs3=n) for n in range(6)]).fault
    assert (index, "$finish" in reason) == (3, True)
    assert core.run(core.build([ise]), assemble(OPERANDS)).verdict == "unit-fault"


def test_no_function_displaces_the_start_up_code(tmp_path):
    source = tmp_path / "start.c"
    source.write_text(
        "__attribute__((weak)) int start(void) { return 5; } int main(void) { return start(); }"
    )
    assert core.run(built(), compile_program([source])).exit_code == 5


def test_a_program_is_rebuilt_when_a_header_changes(tmp_path):
    source, header = tmp_path / "a program.c", tmp_path / "code.h"
    source.write_text('#include "code.h"\nint unused(void) { return 1; }\nint main(void) { return CODE; }\n')
    for code in (3, 4):
        header.write_text(f"#define CODE {code}\n")
        program = compile_program([source])
        assert core.run(built(), program).exit_code == code
    (main,) = (symbol for symbol in program.symbols if symbol.name == "main")
    assert program.footprint([source]).code == main.size == 4
    header.write_text("#define CODE missing\n")
    with pytest.raises(CompileError, match=r"a program\.c:3:.*missing"):
        compile_program([source])


def test_a_program_for_the_other_xlen_is_refused():
    with pytest.raises(ToolError, match="not an ELF file for RV32"):
        core.run(built(), compile_program([FILES / "echo.c"], xlen=64))


@pytest.mark.nightly
@pytest.mark.parametrize("name", ["mp-full", "mp-reduced"])
def test_rv64_forwards_three_sources(tmp_path, name):
    assert_clean(run_hazards(tmp_path, built(name)), xlen=64)
    broken = dataclasses.replace(built(name), fault=core.Fault(missed_bypass=("rs3", "load")))
    assert run_hazards(tmp_path, broken).verdict == "mismatch"


@pytest.mark.nightly
def test_rv64_holds_a_two_stage_unit_in_the_multipliers_place(tmp_path):
    ise = load_ise("mp-full")
    names = ["ise_pkg", "mp_full_terms", "pipeline_control", "mp_full_two_stage_unit"]
    sources = tuple(ise.rtl.sources[0].with_name(f"{name}.sv") for name in names)
    chosen = core.build([dataclasses.replace(ise, rtl=Rtl(sources, names[-1]))])
    assert (chosen.slots[0].port, chosen.slots[0].latency) == ("pipelined", 2)
    assert_clean(run_hazards(tmp_path, chosen), xlen=64)


@pytest.mark.nightly
def test_rocc_keeps_several_requests_in_a_pipelined_unit(tmp_path):
    chosen = built("sparkle-pipelined")
    assert chosen.slots[0].port == "rocc"
    outcome = run_hazards(tmp_path, chosen)
    assert_clean(outcome)
    assert outcome.output == run_hazards(tmp_path, built("sparkle")).output
