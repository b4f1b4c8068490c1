"""isecheck compare, and the commands that need no RTL."""

import dataclasses

import pytest
from isolation import edited, status, status_without
from sail_clauses import OPERANDS, bits, r_type

from isecheck.backends import sail
from isecheck.readers.manifest import load_ise
from isecheck.resources import ROOT
from isecheck.runtime.jobs import Settings, run_jobs
from isecheck.stages.compare import CompareJob

RARE = "X(rd) = X(rs1) + X(rs2) + (if X(rs1) == 0xDEADBEEF & X(rs2) == 0x01234567 then 16 else 0)"
XOR = "X(rd) = X(rs1) ^ X(rs2)"
FIRST = "".join(r_type(name, funct7) for funct7, name in enumerate(["same", "rare", "old", "gone", "even"]))
EQUAL = "".join(
    r_type(name, funct7, "X(rd) = (X(rs1) ^ X(rs2)) + ((X(rs1) & X(rs2)) << 1)")
    for funct7, name in enumerate(["same", "rare", "new", "gone", "even"])
)
UNEQUAL = (
    r_type("same", 0)
    + r_type("rare", 1, RARE)
    + r_type("old", 2)
    + r_type("even", 4, when="regidx_bits(rd)[0] == 0b0")
    + r_type("added", 5, XOR)
)
XPAIR = (ROOT / "specs/examples/xpair/xpair.sail").read_text()
XACC = (ROOT / "specs/examples/xacc/xacc.sail").read_text()


@pytest.fixture
def draft(tmp_path):
    """Writes an ISE that is Sail alone. All drafts have one name, as versions of a folder do."""

    def write(folder, text, xlen=32):
        (home := tmp_path / folder / "mine").mkdir(parents=True)
        (home / "mine.sail").write_text(text)
        (home / "ise.toml").write_text(f'version = 1\nxlen = {xlen}\n[spec]\nsources = ["mine.sail"]\n')
        return f"{folder}/mine"

    return write


def test_two_ways_of_writing_are_equal_whatever_the_names(isecheck, draft):
    run = isecheck("compare", draft("v1", FIRST), draft("v2", EQUAL), "--json")
    names = ["x.same", "x.rare", "x.old", "x.gone", "x.even", "x.new", "decode"]
    assert (run.status, run.statuses) == (0, dict.fromkeys(names, "proved"))
    assert run.check("x.old")["summary"] == "x.new in v2/mine"
    assert {"v1/mine/mine.sail", "v2/mine/mine.sail"} <= run.document["inputs"].keys()


def test_each_difference_has_a_word_and_operands(isecheck, draft):
    run = isecheck("compare", draft("v1", FIRST), draft("v2", UNEQUAL), "--json")
    assert run.status == 1
    assert run.statuses == {
        **{"x.same": "proved", "x.rare": "fail", "x.old": "proved", "x.gone": "fail", "x.even": "pass"},
        **{"x.added": "fail", "decode": "fail"},
    }
    rare = {name: int(value, 16) for name, value in run.check("x.rare")["counterexample"].items()}
    assert (rare["insn"] >> 25, rare["rs1"], rare["rs2"]) == (1, 0xDEADBEEF, 0x01234567)
    assert (rare["expected"], rare["actual"]) == (0xDEADBEEF + 0x01234567, 0xDEADBEEF + 0x01234567 + 16)
    assert run.check("x.gone")["summary"] == "only v1/mine decodes this word"
    assert run.check("x.added")["summary"] == "only v2/mine decodes this word"
    assert "16,384 of its 32,768 words" in run.check("x.even")["summary"]
    assert int(run.check("decode")["counterexample"]["insn"], 16) >> 25 in (3, 4, 5)


BOTH = "let a = X(rs1); let b = X(rs2); X(rd) = a; X(rd + 1) = {}".format
THIRD = "encdec_reg(rs3) @ 0b11 @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b110 @ encdec_reg(rd) @ 0b0001011"


def with_third(register):
    """rs3 and the old rd arrive on one port."""
    text = r_type("third", 0, f"X(rd) = X({register})").replace(bits(0), THIRD)
    if register == "rd":
        return text.replace("encdec_reg(rs3)", "0b00001")
    text = text.replace(OPERANDS, f"{OPERANDS} ^ sep() ^ reg_name(rs3)")
    return text.replace("(rs2, rs1, rd)", "(rs3, rs2, rs1, rd)").replace("(regidx,", "(regidx, regidx,")


def test_the_second_result_and_the_third_source_are_compared(isecheck, draft):
    same = r_type("same", 0, BOTH("a - b"))
    first = same + r_type("rare", 1, BOTH("b")) + r_type("zero", 2, BOTH("zeros()")) + with_third("rd")
    second = same + r_type("rare", 1, BOTH("if b == 0x12345678 then a else b"))
    second += r_type("zero", 2, "X(rd) = X(rs1)") + with_third("rs3")
    run = isecheck("compare", draft("v1", first), draft("v2", second), "--json")
    assert [run.statuses[f"x.{name}"] for name in ("same", "rare", "zero", "third")] == [
        "proved",
        *["fail"] * 3,
    ]
    rare, third = (run.check(name)["counterexample"] for name in ("x.rare", "x.third"))
    assert (rare["what"], rare["rs2"]) == ("rd2", "0x12345678")
    assert run.check("x.zero")["counterexample"]["actual"] == "not written"
    assert third["rd"] != third["rs3"]


def test_two_widths_are_refused(isecheck):
    run = isecheck("compare", "zksh", "zksh-rv64")
    assert run.status == 2
    assert "zksh is for RV32 and zksh-rv64 for RV64" in run.stderr


def test_decoders_that_differ_break_one_rule(tmp_path, draft):
    first, second = (load_ise(str(tmp_path / draft(*one))) for one in (("v1", FIRST), ("v2", UNEQUAL)))
    CompareJob(first, second).run(Settings(tmp_path / "out"))
    config = tmp_path / "out/mine+mine/compare/compare.sby"
    assert status(config, "decode") == "FAIL"
    assert status_without(["SameWordsAreLegal"], config, "proof.sv", "decode") == "PASS"


def test_a_table_that_lacks_words_gives_no_verdict(tmp_path, draft, monkeypatch):
    """Only TablesAreExact sees that the instructions' proofs would leave words out."""
    ise = load_ise(str(tmp_path / draft("v1", FIRST)))
    table = sail.table(ise)
    lacking = dataclasses.replace(table, instructions=table.instructions[:1])
    monkeypatch.setattr(sail, "table", lambda _: lacking)
    checks = run_jobs([CompareJob(ise, ise)], Settings(tmp_path / "out", use_cache=False))
    assert [(check.name, check.status) for check in checks] == [("x.same", "proved"), ("decode", "error")]
    assert "cannot list such an instruction" in checks[1].summary


def test_an_ise_that_is_sail_alone_is_shown_replayed_and_exported(isecheck, draft, tmp_path):
    ise = draft("v1", FIRST)
    assert "x.rare" in isecheck("show", ise).stdout
    (tmp_path / "v.csv").write_text("mnemonic,imm,insn,rs1,rs2,rd\nx.same,0,0x00f7768b,0x2,0x3,0x5\n")
    assert isecheck("replay", ise, "v.csv").status == 0
    for name in ("opcodes", "sail-riscv"):
        assert isecheck("export", name, ise).status == 0
    for command in (("prove", ise), ("replay", ise, "v.csv", "--on", "rtl"), ("export", "fusesoc", ise)):
        run = isecheck(*command)
        assert run.status == 2
        assert 'v1/mine/ise.toml: names no RTL file; list it under "rtl.sources", or give --rtl' in run.stderr


@pytest.mark.nightly
@pytest.mark.parametrize("name", ["headers", "riscv-formal", "arch-test"])
def test_the_slower_exports_need_no_rtl_either(isecheck, draft, name):
    assert isecheck("export", name, draft("v1", FIRST)).status == 0


@pytest.mark.nightly
def test_registers_may_be_renamed_and_reordered(isecheck, draft):
    registers = "register sum : bits(32) = 0x00000001\n", "register overflowed : bool = false\n"
    text = edited(XACC, {"".join(registers): "".join(registers[::-1])}).replace("overflowed", "carried")
    run = isecheck("compare", "xacc", draft("v2", text), "--json")
    assert (run.status, set(run.statuses.values())) == (0, {"proved"})
    assert run.check("reset-state")["assumptions"] == ["the register overflowed of xacc is carried of mine"]


@pytest.mark.nightly
def test_state_that_differs_is_found(isecheck, draft):
    edits = {
        "sum : bits(32) = 0x00000001": "sum : bits(32) = 0x00000002\nregister swaps : bits(8) = 0x00",
        "  let old = sum;\n": "  let old = sum;\n  swaps = swaps + 1;\n",
        "== 0b1 then overflowed": "== 0b1 & sum != 0xC0FFEE00 then overflowed",
    }
    text = edited(XACC, edits)
    run = isecheck("compare", "xacc", draft("v2", text), "--json")
    assert run.statuses == {
        **{"xacc.add": "fail", "xacc.swap": "fail", "xacc.overflow": "proved"},
        **{"decode": "proved", "reset-state": "fail"},
    }
    added = run.check("xacc.add")["counterexample"]
    assert added["what"] == "overflowed"
    assert int(added["state"]["sum"], 16) + int(added["rs1"], 16) == 0x1_C0FF_EE00
    assert run.check("xacc.swap")["summary"] == "swaps differs"
    assert run.check("xacc.swap")["counterexample"]["state"] == {"sum": "0x00000001"}
    assert run.check("reset-state")["summary"] == "only mine has swaps : bits(8)"
    assert "sum is 0x00000001 in xacc and 0x00000002 in mine" in run.check("reset-state")["details"]["also"]


@pytest.mark.nightly
def test_the_order_of_accesses_counts(isecheck, draft):
    stores = (
        "  store_word(X(rs1), sign_extend(pair[0]));\n",
        "  store_word(X(rs1) + xlen_bytes, sign_extend(pair[1]));\n",
    )
    run = isecheck(
        "compare", "xpair", draft("v2", edited(XPAIR, {"".join(stores): "".join(stores[::-1])})), "--json"
    )
    assert [name for name, verdict in run.statuses.items() if verdict != "proved"] == ["xpair.store"]
    assert run.check("xpair.store")["summary"] == "access 1 differs"


@pytest.mark.nightly
def test_sp_is_not_taken_for_rs3_whose_port_it_shares(isecheck, draft):
    def third(kind, field, text, value):
        head = "OP(third, rs2, rs1, rd)"
        word = f"{field} @ 0b00 @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b111 @ encdec_reg(rd) @ 0b0001011"
        return (
            "register unused : bool = false\n"
            f"union clause instruction = OP : ({kind}, regidx, regidx, regidx)\n"
            f"mapping clause encdec = {head} <-> {word}\n"
            f'mapping clause assembly = {head} <-> "x.op" ^ {OPERANDS} ^ sep() ^ {text}\n'
            f"function clause execute {head} = {{ X(rd) = {value}; RETIRE_SUCCESS }}\n"
        )

    named = draft("v1", third("regidx", "encdec_reg(third)", "reg_name(third)", "X(third)"))
    implied = draft("v2", third("bits(5)", "third", "hex_bits_5(third)", "X(sp)"))
    found = isecheck("compare", named, implied, "--json").check("x.op")["counterexample"]
    assert found["expected"] == found["rs3"] != found["sp"] == found["actual"]
