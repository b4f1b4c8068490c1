"""RTL and manifests as people have them, and clear refusals of what is broken."""

import pytest
from units import XORROL_CLAIM, XORROL_RESULT, ascon_unit, write_ise, xoodyak_unit

PROVED = {"xoodyak.xorrol": "proved", "decode": "proved"}

NARROW_UNIT = """
module narrow #(parameter ROTATION = 0) (
  input [6:0] funct7, input [1:0] custom, input [31:0] a, b, input enable, input [1:0] mode,
  output miss, output [31:0] y, output busy
);
  assign miss = !(enable && mode == 2 && funct7 == 7'b0100000 && custom == 2'b01);
  assign y = (a << ROTATION | a >> 32 - ROTATION) ^ {b[17:0], b[31:18]};
  assign busy = 0;
endmodule
"""
NARROW_MANIFEST = """
parameters = { ROTATION = 5 }
[rtl.ports]
funct7 = "insn_i[31:25]"
custom = "{insn_i[6], insn_i[5]}"
a = "rs1_i"
b = "rs2_i"
enable = 1
mode = "2'b10"
miss = "!claim_o"
y = "rd_o"
"""


def test_packages_includes_defines_and_file_lists_under_awkward_paths(isecheck, tmp_path):
    folder = tmp_path / "café; 'my' $unit"
    for name, text in {
        "inc dir/amounts.svh": "// Größe, in Latin-1\r\n`define FIRST 5\r\n",
        "pkg.sv": '`include "amounts.svh"\npackage p;\n'
        "localparam First = `FIRST, Second = `SECOND; endpackage",
        "lib/rol.v": "module rol #(parameter N = 0) (input [31:0] a, output [31:0] y);\n"
        "assign y = a << N | a >> 32 - N; endmodule",
        "top é.sv": xoodyak_unit(
            "wire [31:0] u, v; rol #(p::First) r1 (rs1_i, u);"
            "rol #(p::Second) r2 (rs2_i, v); assign rd_o = u ^ v;"
        ),
        "inner.f": "pkg.sv\n",
        "unit.f": '// sources\n+incdir+"inc dir"\n+define+SECOND=14\n-y lib +libext+.v\n'
        '-f inner.f\n"top é.sv"\n',
    }.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode("latin-1" if "Latin" in text else "utf-8-sig"))
    options = ("--rtl", folder / "unit.f", "--out", "öut put", "--json")
    assert isecheck("prove", "xoodyak", *options).statuses == PROVED
    assert all(check.get("cached") for check in isecheck("prove", "xoodyak", *options).checks)

    (folder / "inc dir/amounts.svh").write_text("`define FIRST 6\n")
    run = isecheck("prove", "xoodyak", *options)
    assert run.statuses["xoodyak.xorrol"] == "fail"
    case = tmp_path / "öut put" / run.check("xoodyak.xorrol")["files"]["case"]
    assert isecheck("replay", "xoodyak", case, "--on", "rtl", *options).status == 1


def test_verilog_2005_with_names_that_systemverilog_reserves(isecheck, tmp_path):
    (tmp_path / "old.v").write_text(
        "`default_nettype none\n`timescale 1ns/10ps\nmodule old (insn_i, rs1_i, rs2_i, claim_o, rd_o);\n"
        "input wire [31:0] insn_i, rs1_i, rs2_i; output wire claim_o; output wire [31:0] rd_o;\n"
        "reg [31:0] byte;\n"
        f"always @* byte = {XORROL_RESULT};\nassign #1 rd_o = byte;\n"
        f"assign claim_o = {XORROL_CLAIM};\nendmodule\n"
    )
    assert isecheck("prove", "xoodyak", "--rtl", "old.v", "--json").statuses == PROVED


def test_a_users_module_may_share_a_name_with_a_sail_function(isecheck, tmp_path):
    helper = "module execute (input [31:0] a, output [31:0] y); assign y = a; endmodule"
    (tmp_path / "u.sv").write_text(xoodyak_unit("execute e (right, rd_o);", before=helper))
    assert isecheck("prove", "xoodyak", "--rtl", "u.sv", "--json").statuses == PROVED


def test_mapped_ports_and_what_the_unit_cannot_see(isecheck, tmp_path):
    write_ise(tmp_path / "narrow", NARROW_UNIT, NARROW_MANIFEST)
    run = isecheck("prove", "narrow", "--json")
    assert run.statuses == {"xoodyak.xorrol": "proved", "decode": "fail"}
    causes = [finding["cause"] for finding in run.check("decode")["findings"]]
    assert causes == ["funct3 is ignored", "bits 0..4 are ignored"]


def test_a_decoder_filter_is_printed_beside_every_verdict(isecheck, tmp_path):
    decoder = "[decoder]\npasses = [{ opcode = 0x2b, funct3 = 7 }]"
    write_ise(tmp_path / "narrow", NARROW_UNIT, NARROW_MANIFEST + decoder)
    run = isecheck("prove", "narrow", "--json")
    assert run.statuses == PROVED
    assert all("opcode 0x2b and funct3 0x7" in check["assumptions"][0] for check in run.checks)
    assert isecheck("prove", "narrow").stdout.count("assuming     the core's decoder") == 2


def test_a_filter_that_stops_a_specified_word_fails(isecheck, tmp_path):
    write_ise(tmp_path / "blocked", xoodyak_unit(), "[decoder]\npasses = [{ opcode = 0x0b }]")
    assert isecheck("prove", "blocked", "--json").statuses == {"xoodyak.xorrol": "vacuous", "decode": "fail"}


def test_a_subset_is_proved_and_stated(isecheck, tmp_path):
    spec = 'builtin = "ascon"\ninstructions = ["ascon.sigma.lo"]'
    write_ise(tmp_path / "half", ascon_unit(defined="imm < 5 && !insn_i[30]"), spec=spec)
    run = isecheck("prove", "half", "--json")
    assert run.statuses == {"ascon.sigma.lo": "proved", "decode": "proved"}
    assert run.check("decode")["assumptions"] == ["a subset of the specification: ascon.sigma.lo"]


def waiver(finding):
    return f'[[waivers]]\nfinding = "{finding}"\nreason = "the core <traps> first"\n'


def test_waivers_excuse_their_finding_only_and_show_in_the_results(isecheck, tmp_path):
    def decode(waivers):
        lax = ascon_unit(defined="1", form="!insn_i[31] && insn_i[6:0] == 7'b0101011")
        write_ise(tmp_path / "lax", lax, waivers, spec='builtin = "ascon"')
        return isecheck("prove", "lax", "--json").check("decode")

    partly = decode(waiver("imm 5..31 is accepted"))
    assert partly["status"] == "fail"
    assert int(partly["counterexample"]["insn"], 16) >> 12 & 7 != 7
    assert partly["details"]["findings"].startswith("funct3 is ignored (ascon.sigma.lo, ascon.sigma.hi)")

    wholly = decode(
        waiver("imm 5..31 is accepted") + waiver("funct3 is ignored") + waiver("opcode is ignored")
    )
    assert wholly["status"] == "pass"
    assert all("the core <traps> first" in line for line in wholly["assumptions"])
    assert len(wholly["assumptions"]) == 2
    assert wholly["stale_waivers"] == ["opcode is ignored"]


UNPROVABLE = {
    "latch": (
        "logic [31:0] held; always @* if (claim_o) held = right; assign rd_o = held;",
        '"held" is a latch',
    ),
    "loop": ("wire spin; assign spin = spin ^ rs1_i[0]; assign rd_o = right ^ spin;", "combinational loop"),
    "masked loop": ("wire [31:0] w = rs1_i[0] ? right : w | right; assign rd_o = w;", "combinational loop"),
    "two drivers": ("assign rd_o = right; assign rd_o = rs1_i;", '"rd_o" has two drivers'),
    "two processes": (
        "logic r; always @* r = rs1_i[1]; always @* r = rs1_i[0]; assign rd_o = right ^ r;",
        "two drivers",
    ),
    "driven input": ("assign rs1_i[0] = 1'b0; assign rd_o = right;", "has two drivers"),
    "black box": ("box b (right, rd_o);", "black box"),
    "unknown module": ("nowhere b (right, rd_o);", "unit.sv:9:3: unknown module 'nowhere'"),
    "hidden state": ("logic [31:0] r; always @(posedge rs1_i[0]) r <= right; assign rd_o = r;", "flip-flop"),
    "table from a file": (
        'logic m[2]; initial $readmemh("m.hex", m); assign rd_o = m[0];',
        "unit.sv:9: $readmem",
    ),
    "syntax error": ("assign rd_o = ;", "unit.sv:9:17: expected expression"),
}


@pytest.mark.parametrize(("body", "message"), UNPROVABLE.values(), ids=UNPROVABLE)
def test_rtl_that_a_proof_would_not_capture_is_refused(isecheck, tmp_path, body, message):
    box = "(* blackbox *) module box (input [31:0] a, output [31:0] y); endmodule"
    (tmp_path / "unit.sv").write_text(xoodyak_unit(body, before=box))
    (tmp_path / "m.hex").write_text("0\n0\n")
    run = isecheck("prove", "xoodyak", "--rtl", "unit.sv", "--top", "my_unit")
    assert (run.status, run.stdout) == (2, "")
    assert message in run.stderr


BAD_USE = {
    "wrong top": (["xoodyak", "--rtl", "unit.sv", "--top", "my_uint"], 'did you mean "my_unit"?'),
    "top that is a command": (["xoodyak", "--rtl", "unit.sv", "--top", "a; shell"], "not a Verilog name"),
    "several tops": (["xoodyak", "--rtl", "unit.sv", "--rtl", "narrow.sv"], "several top modules"),
    "missing port": (
        ["xoodyak", "--rtl", "narrow.sv"],
        'narrow has no port "claim_o"; its ports are a, b,',
    ),
    "no module": (["xoodyak", "--rtl", "empty.sv"], "empty.sv: found no module"),
    "missing file": (["xoodyak", "--rtl", "unti.sv"], 'did you mean "unit.sv"?'),
    "huge file": (["xoodyak", "--rtl", "huge.sv"], "limit of 16 MiB"),
    "misspelt ISE": (["acson"], 'did you mean "ascon"?'),
    "RTL for two ISEs": (["ascon", "grain", "--rtl", "unit.sv"], "exactly one ISE"),
    "no workers": (["ascon", "-j", "0"], "at least 1"),
}


@pytest.mark.parametrize(("arguments", "message"), BAD_USE.values(), ids=BAD_USE)
def test_bad_use_names_the_cause(isecheck, tmp_path, arguments, message):
    (tmp_path / "unit.sv").write_text(xoodyak_unit())
    (tmp_path / "narrow.sv").write_text(NARROW_UNIT)
    (tmp_path / "empty.sv").touch()
    with (tmp_path / "huge.sv").open("wb") as huge:
        huge.truncate(17 << 20)
    run = isecheck("prove", *arguments)
    assert run.status == 2
    assert message in run.stderr


BAD_MAPS = {
    "unknown port": ('a = "rs1_i"', 'aa = "rs1_i"', 'no such port; did you mean "a"?'),
    "unknown signal": ('"rs1_i"', '"rs1"', 'did you mean "rs1_i"?'),
    "wrong width": ("[31:25]", "[31:26]", "the port has 7 bits, but insn_i[31:26] has 6"),
    "missing source": ('b = "rs2_i"', 'b = "rs1_i"', 'narrow has no port "rs2_i"'),
    "loose input": ("enable = 1", "", 'nothing drives the input "enable"'),
    "Verilog in a map": ("enable = 1", 'enable = "1), .x("', "cannot read"),
    "unknown parameter": ("ROTATION =", "ROTATE =", "ROTATE"),
}


@pytest.mark.parametrize(("old", "new", "message"), BAD_MAPS.values(), ids=BAD_MAPS)
def test_a_bad_port_map_names_the_cause(isecheck, tmp_path, old, new, message):
    write_ise(tmp_path / "narrow", NARROW_UNIT, NARROW_MANIFEST.replace(old, new))
    run = isecheck("prove", "narrow")
    assert run.status == 2
    assert message in run.stderr
