"""Each rule of the simulators' monitors ends a run with its own words. A run stops at the first."""

import dataclasses
import functools
import struct

import pytest
import test_core
from isolation import FILES, lawless, nightly
from planted import with_fault, with_sail_fault
from sequences import on_unit, results, step
from test_core import BLEND, BLEND_WORD, OPERANDS, blend_rows, built, edited, staged
from test_core_state import both, word

from isecheck.backends import core, sail
from isecheck.backends.interfaces import NATIVE
from isecheck.backends.unit import elaborate
from isecheck.backends.unit.executor import UnitExecutor
from isecheck.backends.unit.host_cxx import compile_cxx
from isecheck.readers.manifest import load_ise
from isecheck.records.instruction import Operands
from isecheck.resources import ROOT

assemble = test_core.assemble
XPAIR = load_ise("xpair")
SAID = {rule.name: f"it {rule.summary}" for rule in NATIVE.rules}


@functools.cache
def lawless_unit():
    return elaborate(lawless("by_operand"))


def sequence_fault(number, mnemonic):
    steps = [step("xpair", mnemonic, number << 4)] * 40
    return UnitExecutor(lawless_unit(), sail.table(XPAIR), seed=1).run(steps).fault


@pytest.mark.parametrize(
    ("rule", "number", "mnemonic"),
    [
        (SAID["OneRequestAtATime"], 2, "xpair.xor"),
        (SAID["AnswerWaitsForReady"], 3, "xpair.xor"),
        (SAID["AnswerFollowsAccesses"], 4, "xpair.store"),
        (SAID["AccessHasRequest"], 5, "xpair.store"),
        (SAID["OneAccessAtATime"], 6, "xpair.store"),
        (SAID["AccessWaitsForReady"], 7, "xpair.load"),
        (SAID["AccessesAreFew"], 8, "xpair.store"),
        (SAID["ClearIsAllowed"], 9, "xpair.xor"),
        (SAID["ClearIsAllowed"], 10, "xpair.load"),
        ("it changes a memory access before it is taken", 11, "xpair.load"),
        ("it changes an answer before it is taken", 13, "xpair.xor"),
        ("it took no request in 100000 cycles", 18, "xpair.xor"),
    ],
)
def test_a_sequence_breaks_one_rule(rule, number, mnemonic):
    assert sequence_fault(0, mnemonic) is None
    assert sequence_fault(number, mnemonic)[1] == rule


@pytest.mark.parametrize(
    ("rule", "number"),
    [(SAID["AnswerHasRequest"], 1), ("it gave no answer in 100000 cycles", 17)],
)
def test_a_sequence_without_noise_breaks_one_rule(rule, number):
    run = UnitExecutor(lawless_unit(), sail.table(XPAIR)).run([step("xpair", "xpair.xor", number << 4)])
    assert run.fault[1] == rule


# An operand turns on each fault, so that one build has them all.
MOODY = {
    "valid[STAGES-1] && FAULT != 2;": "valid[STAGES-1] && mood != 1 && !(mood == 2 && stalled) || extra;",
    "= results[STAGES-1];": "= results[STAGES-1] ^ 32'(mood == 4 && stalled);",
    "advance && (FAULT != 4": "mood != 5 && advance && (FAULT != 4",
    "  blend_unit blend (.insn_i, .rs1_i, .rs2_i, .rs3_i, .claim_o,": """logic [3:0] mood;
      logic stalled, decoded;
      wire extra = mood == 3 && rsp_ready_i && !req_valid_i;
      always_ff @(posedge clk_i) begin
        stalled <= rst_ni && rsp_valid_o && !rsp_ready_i;
        if (!rst_ni) mood <= 0;
        else if (req_valid_i && rs2_i[31:4] == 28'h0bad000) mood <= rs2_i[3:0];
      end
      assign claim_o = decoded && mood != 6;
      blend_unit blend (.insn_i, .rs1_i, .rs2_i, .rs3_i, .claim_o(decoded),""",
}


@pytest.fixture(scope="module")
def moody(tmp_path_factory):
    ise, folder = staged(1), tmp_path_factory.mktemp("moody")
    for right, wrong in MOODY.items():
        ise = with_fault(ise, folder, right, wrong)
    return ise


@pytest.mark.parametrize(
    ("rule", "mood"),
    [
        ("it gave no answer in 100000 cycles", 1),
        (SAID["AnswerWaitsForReady"], 2),
        (SAID["AnswerHasRequest"], 3),
        ("it changes an answer before it is taken", 4),
        ("it took no request in 100000 cycles", 5),
    ],
)
def test_rows_break_one_rule(moody, rule, mood):
    rows = [row for row in blend_rows() if row.insn == BLEND_WORD]
    assert results(moody, rows) == sail.model(BLEND).evaluate(rows)
    turning = [Operands(0x13, 0, 0x0BAD0000 | mood)]
    assert on_unit(moody, turning + rows).fault[1] == rule


@pytest.mark.parametrize(
    ("rule", "host", "mood"),
    [
        ("its latency changed, and the pipeline cannot wait", "rocket", 1),
        ("it refused a request, and the pipeline cannot wait", "rocket", 5),
        nightly("its result never came", "ibex", 1),
        nightly(SAID["AnswerHasRequest"], "ibex", 3),
        nightly("its claim depends on more than the word", "ibex", 6),
    ],
)
def test_a_unit_breaks_one_rule_of_its_port(assemble, moody, rule, host, mood):
    def run(operand):
        program = assemble(f"li a2, {operand}; .word {BLEND_WORD}; nop; nop; nop; .word {BLEND_WORD}")
        return core.run(core.build([moody], host=host), program, max_cycles=20_000)

    assert run(0).ok
    assert run(0x0BAD0000 | mood).detail == rule


@pytest.mark.parametrize(
    ("rule", "body"),
    [
        ("it jumps to itself", "1: j 1b"),
        ("the cycle limit was reached", "1: nop; j 1b"),
        ("nothing retires any more", "wfi"),
        ("it exits inside a region", "slti x0, x0, ISECHECK_BEGIN"),
        ("it begins a region inside another", "slti x0, x0, ISECHECK_BEGIN; slti x0, x0, ISECHECK_BEGIN"),
        ("it ends a region that was not begun", "slti x0, x0, ISECHECK_END"),
        ("it is no call of the simulator's", "slti x0, x0, 0x707"),
    ],
)
def test_a_program_breaks_one_rule(assemble, rule, body):
    outcome = core.run(built(), assemble(body), max_cycles=210_000 if body == "wfi" else 3000)
    assert (outcome.ok, outcome.detail) == (False, rule)


MOVED = ("11_?????_?????_111_?????_1011011", "00_?????_?????_111_?????_0110011")


@pytest.mark.parametrize(
    ("rule", "edit", "body"),
    [
        ("the result differs from the specification", ("+ 1)", "+ 2)"), OPERANDS),
        ("two units claim it", MOVED, "andn a0, a1, a2"),
        ("the specification decodes it, but the core did not execute it", MOVED, OPERANDS),
        ("the specification does not decode it", MOVED, ".word 0x80c5f533"),
    ],
)
def test_a_combinational_unit_breaks_one_rule(assemble, tmp_path, rule, edit, body):
    assert core.run(core.build([edited(tmp_path, *edit)]), assemble(body), lockstep=True).detail == rule


@pytest.mark.nightly
def test_a_claim_that_an_operand_takes_back_breaks_one_rule(assemble, tmp_path):
    chosen = core.build([edited(tmp_path, "claim_o =", "claim_o = rs3_i != 3 &&")])
    assert core.run(chosen, assemble(OPERANDS)).detail == "its claim depends on more than the word"


def test_twins_that_differ_break_one_rule(assemble, tmp_path):
    wrong = {"twin": elaborate(edited(tmp_path, "+ 1)", "+ 2)"))}
    chosen = core.build([BLEND, dataclasses.replace(BLEND, name="twin")], may_share=True, units=wrong)
    outcome = core.run(chosen, assemble(OPERANDS), lockstep=True)
    assert outcome.detail == "two units share it, and their results differ"


def test_a_word_that_rocc_cannot_trap_on_breaks_one_rule(assemble):
    outcome = core.run(both(), assemble(f".word {BLEND_WORD}"), lockstep=True)
    assert outcome.detail == "no unit claims it, and RoCC cannot trap"


@pytest.mark.nightly
def test_a_specification_that_fails_breaks_one_rule(assemble, tmp_path):
    stops = with_sail_fault(BLEND, tmp_path, "  X(rd) =", "  assert(X(rs1) != 0x00000700);\n  X(rd) =")
    chosen = built("blend")
    slot = dataclasses.replace(chosen.slots[0], model=sail.model(stops).library)
    outcome = core.run(dataclasses.replace(chosen, slots=(slot,)), assemble(OPERANDS), lockstep=True)
    assert outcome.detail == "the specification fails on it"


@pytest.mark.parametrize(
    ("rule", "number"),
    [
        (SAID["AnswerHasRequest"], 1),
        (SAID["AnswerFollowsAccesses"], 4),
        (SAID["AccessHasRequest"], 5),
        (SAID["OneAccessAtATime"], 6),
        ("the memory accesses differ from the specification", 12),
        ("the state differs from the specification", 14),
        ("its result never came", 17),
    ],
)
def test_a_unit_with_memory_breaks_one_rule_on_the_core(assemble, rule, number):
    def run(offset):
        body = f"la s0, isecheck_input + 4096; srli s0, s0, 12; slli s0, s0, 12; addi s0, s0, {offset}"
        program = assemble(
            f"{body}; {word('xpair.store', rs1=8)}; li t0, 99; 1: addi t0, t0, -1; bnez t0, 1b"
        )
        chosen = core.build([XPAIR], units={"xpair": lawless_unit()})
        return core.run(chosen, program, lockstep=True, max_cycles=20_000)

    assert run(0).ok
    assert run(number << 4).detail == rule


@pytest.mark.parametrize(
    ("rule", "mnemonic", "after"),
    [
        ("it loaded something other than the value last stored", "xpair.load", "sw a1, 4(s0)"),
        ("the core loaded something other than the value last stored", "xpair.store", "lw a2, 4(s0)"),
    ],
)
def test_accesses_out_of_order_break_one_rule(assemble, rule, mnemonic, after):
    before = "la s0, isecheck_input; li a1, 5; li a2, 6; sw a2, 4(s0); lw a2, 4(s0); add a2, a2, a2"
    program = assemble(
        f".option norvc; {before}; .balign 64; nop; nop; nop; {word(mnemonic, rs1=8)}; {after}"
    )
    assert core.run(both(), program, lockstep=True).ok
    broken = dataclasses.replace(both(), fault=core.Fault(unordered_memory=True))
    assert core.run(broken, program, lockstep=True).detail == rule


@pytest.mark.nightly
def test_a_broken_scoreboard_breaks_one_rule(assemble, tmp_path):
    includes = [f"-I{ROOT}/rtl/rocket/{name}" for name in ("sim", "unit")]
    compile_cxx(
        ["-DISECHECK_XLEN=32", *includes, FILES / "broken_scoreboard.cpp", "-ldl", "-o", "core"], tmp_path
    )
    chosen = dataclasses.replace(built("blend"), simulator=tmp_path / "core")

    def detail(written):
        # divu a1, a2, a3. A write to x0 is no write.
        return core.run(
            chosen, assemble("nop"), input=struct.pack("<3I", 0x02D655B3, written, BLEND_WORD)
        ).detail

    assert detail(11) == ""
    assert detail(0) == "it ran before a source register was written"
    assert detail(14) == "it gave an answer that nothing awaited"
