"""State and memory in the Sail, in the unit's ports and in what isecheck says of an ISE."""

import dataclasses

import pytest
from sequences import FOREIGN, WIDE, step
from units import write_ise, xoodyak_unit

from isecheck.backends import sail
from isecheck.backends.netlist import aig
from isecheck.backends.sail.collisions import clashes
from isecheck.backends.sail.translation.comparison import compare_translations
from isecheck.backends.sail.translation.netlist import spec_netlist
from isecheck.backends.unit import elaborate
from isecheck.errors import InputError, ToolError
from isecheck.readers.manifest import load_ise
from isecheck.records.instruction import Operands
from isecheck.records.sequence import Access, Step
from isecheck.resources import ROOT

XACC_RTL = (ROOT / "rtl/examples/xacc_unit.sv").read_text()
XPAIR_RTL = (ROOT / "rtl/examples/xpair_unit.sv").read_text()


def nightly(*values):
    return pytest.param(*values, marks=pytest.mark.nightly)


def one_instruction(folder, registers, body, word="0x000 @ encdec_reg(rs1) @ 0b010 @ 0b00000 @ 0b0001011"):
    text = f"""{registers}
union clause instruction = ONE : regidx
mapping clause encdec = ONE(rs1) <-> {word}
mapping clause assembly = ONE(rs1) <-> "one" ^ spc() ^ reg_name(rs1)
function clause execute ONE(rs1) = {{ {body}; RETIRE_SUCCESS }}
"""
    ise = write_ise(folder / "one", XACC_RTL, sail=text)
    (ise / "ise.toml").write_text("xlen = 32\n" + (ise / "ise.toml").read_text())
    return load_ise(str(ise))


def test_the_model_keeps_its_state_until_a_reset():
    add, read = step("xacc", "xacc.add", 0xFFFFFFFF), step("xacc", "xacc.overflow")
    steps = [add, FOREIGN, read, step("xacc", "xacc.swap", 7, reset=True)]
    model = sail.model(load_ise("xacc"))
    effects = [effect[:3] for effect in model.run(steps)]
    assert effects == [(True, None, 1 << 32), (False, None, 1 << 32), (True, 1, 1 << 32), (True, 1, 7)]
    assert [effect.rd for effect in model.run([read, read], state=1 << 32)] == [1, 1]


def test_accesses_come_in_order_at_aligned_addresses():
    steps = [step("xpair", "xpair.load", 0x1003, loads=(7, 9)), step("xpair", "xpair.store", 0xFFFFFFFC)]
    loaded, stored = sail.model(load_ise("xpair")).run(steps)
    assert loaded.accesses == (Access(False, 0x1000, 7), Access(False, 0x1004, 9))
    assert stored.accesses == (Access(True, 0xFFFFFFFC, 7), Access(True, 0, 9))


def test_wide_state_sp_and_split_immediates():
    ise = load_ise(WIDE)
    table = sail.table(ise)
    file, long = table.state
    assert (file.sail_type, set(file.parts(file.reset).values())) == ("vector(16, bits(32))", {"0x00000007"})
    assert (long.low, long.reset) == (512, 0xA << 316)
    _, _, stir, spill = table.instructions
    assert (stir.registers, stir.has_memory, stir.implicit) == ((), False, {})
    assert (spill.operands, spill.has_memory, spill.implicit) == (("offset", "rs1"), True, {"rs3": 2})

    legal = step(WIDE, "spill", 0x100, immediates=(0xE8,), sp=0x2000, loads=(5,))
    illegal = Step(Operands(legal.operands.insn | 0x1F << 7), (6,))
    first, second = sail.model(ise).run([legal, illegal])
    assert first.accesses == (Access(True, 0x20E8, 0), Access(False, 0x100, 5))
    # The clause has written before it finds the word illegal.
    assert second == (False, None, first.state, ())


@pytest.mark.nightly
def test_wide_state_translates_faithfully():
    ise = load_ise(WIDE)
    assert compare_translations(ise, sail.table(ise), 600) > 1000


@pytest.mark.parametrize(
    ("port", "message"),
    [
        ("state_o", r"pair\[0\]"),
        ("access_addr_o", "access 1"),
        ("accesses_o", "access"),
        ("fault_o", "fault"),
    ],
)
def test_a_mistranslated_effect_is_found(monkeypatch, port, message):
    simulate = aig.simulate
    monkeypatch.setattr(aig, "simulate", lambda *a: [row | {port: row[port] ^ 1} for row in simulate(*a)])
    ise = load_ise("xpair")
    with pytest.raises(ToolError, match=f"(?s)differs from its C model.*for .*{message}"):
        compare_translations(ise, sail.table(ise), 600)


def test_what_knows_no_state_refuses_it():
    ise, rows = load_ise("xacc"), [Operands(0)]
    for stateless in (
        lambda: sail.model(ise).evaluate(rows),
        lambda: spec_netlist(ise),
    ):
        with pytest.raises(ToolError, match="has state or memory"):
            stateless()


@pytest.mark.parametrize(
    ("registers", "body", "message"),
    [
        (
            "register total : bits(8)",
            "total = X(rs1)[7..0]",
            r'spec.sail:1: the register "total" needs an init',
        ),
        ("register total : int = 0", "total = 1", r'spec.sail:1: the register "total" must be bits\(n\)'),
        ("", "()", "needs encdec_reg.rd. .* neither state nor memory"),
        nightly("register total : bits(8200) = zeros()", "()", "past the limit of 8192 bits"),
        nightly("register total' : bool = false", "()", "only letters, digits"),
    ],
)
def test_unfit_state_is_refused(tmp_path, registers, body, message):
    with pytest.raises(InputError, match=message):
        sail.table(one_instruction(tmp_path, registers, body))


@pytest.mark.parametrize(
    "body",
    [
        "if X(rs1) == 0x12345678 then foreach (i from 0 to 4) store_word(X(rs1), zeros())",
        nightly("store_word(if X(rs1) == 0x12345678 then X(sp) else zeros(), zeros())"),
        nightly("store_word(zeros(), zeros()); if X(rs1) == 0x12345678 then X(rs1) = zeros()"),
    ],
)
def test_a_clause_that_no_unit_could_follow_is_a_fault(tmp_path, body):
    model = sail.model(one_instruction(tmp_path, "", body))
    assert model.run([Step(Operands(0x200B, 1))])[0].claimed
    with pytest.raises(ToolError, match="it may make 4 memory accesses"):
        model.run([Step(Operands(0x200B, 0x12345678))])


def xoodyak_with(folder, definition, first_term):
    text = (ROOT / "specs/xoodyak/xoodyak.sail").read_text()
    text = f"{definition}\n" + text.replace("(X(rs1)[31..0] <<< 5)", first_term)
    return write_ise(folder / "mine", xoodyak_unit(), sail=text)


@pytest.mark.parametrize(
    ("definition", "first_term"),
    [
        ("function sp(w : bits(32)) -> bits(32) = w <<< 5", "sp(X(rs1)[31..0])"),
        ("function load_word(w : bits(32)) -> bits(32) = w <<< 5", "load_word(X(rs1)[31..0])"),
        nightly("function store_word(w : bits(32)) -> bits(32) = w <<< 5", "store_word(X(rs1)[31..0])"),
        nightly("let sp = 5", "(X(rs1)[31..0] <<< sp)"),
        nightly("", "({ let sp = X(rs1)[31..0]; sp <<< 5 })"),
        nightly("val sp : bits(32) -> bits(32)\nfunction sp(w) = w <<< 5", "sp(X(rs1)[31..0])"),
        nightly("function turn(w : bits(32)) -> bits(32) = w <<< 5\noverload sp = {turn}", "sp(X(rs1))"),
    ],
)
def test_an_ise_may_have_its_own_use_for_the_stateful_names(isecheck, tmp_path, definition, first_term):
    ise = xoodyak_with(tmp_path, definition, first_term)
    proved = isecheck("prove", ise)
    assert proved.status == 0, proved.stdout + proved.stderr
    assert not sail.table(load_ise(str(ise))).stateful


def test_an_error_beside_a_stateful_name_is_the_one_shown(tmp_path):
    own = xoodyak_with(tmp_path, "function load_word(w : bits(32)) -> bits(32) = w", "misspelt(X(rs1))")
    with pytest.raises(InputError, match="misspelt"):
        sail.table(load_ise(str(own)))
    with pytest.raises(InputError, match="misspelt") as refusal:
        sail.table(one_instruction(tmp_path, "", "let _ = load_word(X(sp));\n\n\n misspelt(X(sp))"))
    assert "let _" not in str(refusal.value)


@pytest.mark.nightly
def test_a_register_name_that_sail_trips_on_is_explained(tmp_path):
    ise = one_instruction(tmp_path, "register x : bits(3) = 0b101", "x = x + 1")
    with pytest.raises(ToolError, match="give the registers longer names"):
        sail.verilog(ise)


def with_rtl(folder, name, rtl, ports=None):
    (folder / "unit.sv").write_text(rtl)
    ise = load_ise(name)
    changed = dataclasses.replace(ise.rtl, sources=((folder / "unit.sv").resolve(),), ports=ports or {})
    return dataclasses.replace(ise, rtl=changed)


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        (
            "xacc",
            "state_sum_o",
            "sum_o",
            r"no port \"state_sum_o\", which shows the Sail's register sum : bits",
        ),
        ("xacc", "[31:0] state_sum_o", "[30:0] state_sum_o", "has 31 bits, but state_sum_o has 32"),
        (
            "xpair",
            "mem_done_i",
            "ack_i",
            'no port "mem_done_i", which it needs since the Sail accesses memory',
        ),
    ],
)
def test_a_missing_or_narrow_port_is_named(tmp_path, name, old, new, message):
    rtl = {"xacc": XACC_RTL, "xpair": XPAIR_RTL}[name].replace(old, new)
    with pytest.raises(InputError, match=message):
        elaborate(with_rtl(tmp_path, name, rtl))


def test_ports_can_be_mapped_and_one_can_show_all_state(tmp_path):
    rtl = XPAIR_RTL.replace("mem_done_i", "ack").replace("state_pair_o", "debug")
    unit = elaborate(with_rtl(tmp_path, "xpair", rtl, {"ack": "mem_done_i", "debug": "state_o"}))
    assert (unit.state_bits, unit.has_memory, unit.clears_rd) == (64, True, False)


def test_show_and_list_give_the_state(isecheck):
    assert isecheck("show", "xacc", "--json").document["state"] == [
        {"name": "sum", "type": "bits(32)", "bits": 32, "port": "state_sum_o", "reset": ["0x00000001"]},
        {"name": "overflowed", "type": "bool", "bits": 1, "port": "state_overflowed_o", "reset": ["0x0"]},
    ]
    shown = isecheck("show", WIDE).stdout
    assert "all 0x00000007" in shown and "may access memory: spill\nread sp: spill\n" in shown
    assert "64 bits, memory" in isecheck("list", "xpair").stdout


def test_two_units_cannot_share_an_instruction_that_has_state():
    ise = load_ise("xacc")
    twin = dataclasses.replace(ise, name="twin")
    assert [clash.first for clash in clashes(ise, twin)] == ["xacc.add", "xacc.swap", "xacc.overflow"]
    assert clashes(ise, load_ise("xpair")) == []
