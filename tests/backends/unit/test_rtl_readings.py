"""What is proved is what gets built: each construct that tools may read differently, wrong and right."""

import pytest
from units import RTL, XORROL_CLAIM, XORROL_RESULT, write_ise, xoodyak_unit

from isecheck.backends.unit import elaborate
from isecheck.errors import InputError
from isecheck.readers.manifest import load_ise

PROVED = {"xoodyak.xorrol": "proved", "decode": "proved"}
REFUTED = {"xoodyak.xorrol": "fail", "decode": "proved"}
# The line of the body in `unit`.
LINE = 10


def unit(body, before=""):
    """`body` assigns y, which is right if it equals `right`. It may branch on s."""
    assert "\n" not in before
    return xoodyak_unit(f"logic [31:0] y; assign rd_o = y; wire [2:0] s = rs2_i[2:0];\n{body}", before=before)


def clocked_unit(body):
    """`body` assigns rd_o in the cycle in which `take` is set."""
    return f"""module my_unit (
  input logic clk_i, rst_ni, req_valid_i, rsp_ready_i, input logic [31:0] insn_i, rs1_i, rs2_i,
  output logic req_ready_o, rsp_valid_o, claim_o, output logic [31:0] rd_o
);
  wire [31:0] right = {XORROL_RESULT};
  assign claim_o = {XORROL_CLAIM};
  assign req_ready_o = !rsp_valid_o || rsp_ready_i;
  wire take = req_valid_i && req_ready_o && claim_o;
  always_ff @(posedge clk_i) if (!rst_ni) rsp_valid_o <= 0; else if (req_ready_o) rsp_valid_o <= take;
{body}
endmodule
"""


def prove(isecheck, tmp_path, rtl):
    (tmp_path / "unit.sv").write_text(rtl)
    return isecheck("prove", "xoodyak", "--rtl", "unit.sv", "--top", "my_unit", "--json", "-j1")


def comb(statements):
    return f"always_comb begin y = right; {statements} end"


# A simulator gives the right result for each of these, and a synthesis tool need not.
BROKEN_PROMISES = {
    "full_case comment": comb("case (s) // synopsys full_case\n 0, 1: y = right; endcase"),
    "full_case attribute": comb("(* full_case *) case (s) 0, 1: y = right; endcase"),
    "parallel_case comment": comb(
        "case (1'b1) /* synthesis parallel_case */ s[0]: y = right; s[1]: y = s[0] ? 0 : right; endcase"
    ),
    "another vendor's spelling": comb("case (s) // ambit synthesis case = full\n 0: y = right; endcase"),
    "unique case with a label twice": comb(
        "unique casez (s) 3'b?1?: y = right; 3'b010: y = 0; default: ; endcase"
    ),
    "unique0 case inside": comb("unique0 case (s) inside [0:3]: y = right; 3: y = 0; endcase"),
    "priority case": comb("priority case (s) 0: y = right; endcase"),
    "unique if": comb("unique if (s[0]) y = right; else if (s[1]) y = s[0] ? 0 : right; else y = right;"),
    "priority if": comb("priority if (s[0]) y = right; else if (s[1]) y = right;"),
    "a variable with two states": "bit b; " + comb("b = 0; priority case (s) 0: b = 0; endcase y ^= b;"),
    "one bit in a loop": comb("for (int i = 4; i < 6; i++) priority if (s[0]) y[i] = right[i];"),
    "an array": "logic m[2]; " + comb("m = '{0, 0}; priority if (s[0]) m = '{0, 0}; y ^= m[1];"),
    "a function's result": (
        "function automatic bit f(input [2:0] v); unique case (v) 0: return 0; endcase return 0; "
        "endfunction assign y = right ^ f(s);"
    ),
    "a write beyond an array": "logic m[4]; " + comb("m = '{default: 0}; m[s] = s[2]; y ^= m[1];"),
}


@pytest.mark.parametrize("body", BROKEN_PROMISES.values(), ids=BROKEN_PROMISES)
def test_what_a_synthesis_tool_may_choose_is_refuted_and_named(isecheck, tmp_path, body):
    run = prove(isecheck, tmp_path, unit(body))
    assert run.statuses == REFUTED
    assert run.check("xoodyak.xorrol")["undefined"][0].startswith(f"unit.sv:{LINE}, when")


@pytest.mark.parametrize("attribute", ['rom_style = "block"', "syn_ramstyle = 1"])
def test_a_read_beyond_an_array_is_refuted_whatever_its_attribute(isecheck, tmp_path, attribute):
    body = f"(* {attribute} *) logic m[4]; initial m = '{{default: 0}}; assign y = right ^ m[s];"
    assert prove(isecheck, tmp_path, unit(body)).statuses == REFUTED


def test_a_register_that_only_the_reset_assigns_has_that_value(isecheck, tmp_path):
    def statuses(value):
        body = f"""bit flip; always_ff @(posedge clk_i or negedge rst_ni)
          if (!rst_ni) begin : named flip <= {value}; rd_o <= 0; end else if (take) rd_o <= right ^ flip;"""
        return prove(isecheck, tmp_path, clocked_unit(body)).statuses

    assert (statuses(1), statuses(0)) == (REFUTED, PROVED)


def regions(off, on):
    return f"always_comb begin y = right ^ 1;\n{off}\ny = right;\n{on}\nend"


STATIC = "function [31:0] f(input [31:0] v); reg [31:0] t = 0; begin t = t ^ v; f = t; end endfunction "
PEEKS = "function automatic [31:0] f(input v); return right; endfunction "
WRITES = "logic w; function automatic f(input v); w = v; return 0; endfunction "
REFUSED = {
    "static variable": (unit(STATIC + "assign y = f(right);"), '"t" is static'),
    "static variable on one path": (
        unit("function f(input v); reg t; if (v) t = 0; f = t; endfunction assign y = right ^ f(s[0]);"),
        '"t" is static',
    ),
    "static output": (
        unit("task t(input v, output o); if (v) o = 0; endtask logic b; " + comb("t(s[0], b); y ^= b;")),
        '"o" is static',
    ),
    "static result": (
        unit("function bit f(input v); if (v) f = 0; endfunction assign y = right ^ f(s[0]);"),
        "result of the call before",
    ),
    "static recursion": (
        unit("function f(input [1:0] v); f = v ? f(v >> 1) : 0; endfunction assign y = right ^ f(s);"),
        "calls itself",
    ),
    "static variable of a block": (
        unit("always_comb begin static logic t = 0; t ^= s[0]; y = right ^ t; end"),
        '"t" may be read here before',
    ),
    "read before write": (
        unit("logic [31:0] t; always_comb begin y = t; t = right; end"),
        '"t" may be read here before',
    ),
    "one bit read before write": (
        unit("logic [4:0] c; " + comb("c[0] = 0; for (int i = 3; i >= 0; i--) c[i+1] = c[i]; y ^= c[4];")),
        '"c" may be read here before',
    ),
    "nonblocking in always_comb": (
        unit("logic [31:0] t; always_comb begin t <= right; y = t; end"),
        '"t" may be read here before',
    ),
    "sensitivity list": (
        unit("always @(s) y = right;"),
        '"right" is read here but is not in the sensitivity list',
    ),
    "part of a vector in the list": (unit("always @(right[30:0]) y = right;"), "not in the sensitivity list"),
    "an expression in the list": (unit("always @(right | s) y = right;"), "not in the sensitivity list"),
    "@* and a function": (unit(PEEKS + "always @* y = f(s[0]);"), 'pass it to "f" as an argument'),
    "assign and a function": (unit(PEEKS + "assign y = f(s[0]);"), 'pass it to "f" as an argument'),
    "always_comb and a task": (
        unit("task automatic t(); y = right; endtask always_comb t();"),
        'pass it to "t"',
    ),
    "@* that reads nothing": (unit("logic z; always @* z = 0; assign y = right ^ z;"), "never runs it"),
    "no event control": (unit("always y = right;"), "no event control"),
    "delay in a block": (unit("always @* #5 y = right;"), "a simulator waits here"),
    "wait": (unit("always @* begin wait (s[0]); y = right; end"), "a simulator waits here"),
    "wait in a task": (
        unit("task pause; #1; endtask always @* begin pause; y = right; end"),
        "a simulator waits here",
    ),
    "event control in a block": (
        clocked_unit("always @(posedge clk_i) if (take) begin @(posedge clk_i); rd_o <= right; end"),
        "a simulator waits here",
    ),
    "event control in an assignment": (
        clocked_unit("always @(posedge clk_i) if (take) rd_o <= @(negedge clk_i) right;"),
        "a simulator waits here",
    ),
    "race": (
        clocked_unit("logic [31:0] r; always @(posedge clk_i) if (take) r = right; assign rd_o = r;"),
        'assigns "r" with =',
    ),
    "initialiser": (unit("logic [31:0] t = right; assign y = t;"), 'write "wire t = ..."'),
    "initial block": (
        unit("bit v, k; assign v = s[0]; initial k = v; assign y = right ^ k;"),
        "runs only once",
    ),
    "two initial blocks": (
        unit("logic k; initial k = 1; initial k = 0; assign y = right ^ k;"),
        "either may run first",
    ),
    "assertion with an effect": (unit(comb("assert (s != 0) else y = 0;")), "synthesis drops it"),
    "effect in one arm": (
        unit(WRITES + comb("w = 0; y ^= s[0] ? f(0) : 0; y ^= w;")),
        'assigns "w" outside it',
    ),
    "effect in an assign": (
        unit(WRITES + "initial w = 0; assign y[0] = f(s[0]); assign y[31:1] = right ^ w;"),
        'assigns "w" outside it',
    ),
    "increment in an expression": (
        unit("int n; " + comb("n = 0; y ^= s[0] && n++; y ^= n;")),
        "inside an expression",
    ),
    "branch on x": (unit("logic t; " + comb("t = 'x; if (t) y = 0;")), "this is x here"),
    "x in a label": (unit(comb("case (s) 3'b1?0: y = 0; default: ; endcase")), "write casez"),
    "force": (unit("assign y = right; always @* if (s == 0) force y = 0;"), "not supported"),
    "deposit": (unit("logic k = 0; always @(s) $deposit(k, 1); assign y = right ^ k;"), "$deposit"),
    "bind": (
        unit(
            "bind my_unit copy c (right, y);",
            "module copy (input [31:0] a, output [31:0] b); assign b = a; endmodule",
        ),
        "synthesis ignores bind",
    ),
    "vendor's promise": (
        unit('// synopsys one_hot "s"\nassign y = right;'.replace("\n", " */ ").replace("//", "/*")),
        "one_hot",
    ),
    "stray pragma": (
        unit(comb("case (s) 0: y = right; endcase /* synopsys full_case */")),
        "right after case",
    ),
    "promise and a break": (
        unit(comb("for (int i = 0; i < 2; i++) priority if (s[i]) break; else if (s[2]) y = right;")),
        "cannot check the promise",
    ),
}


@pytest.mark.parametrize(("rtl", "cause"), REFUSED.values(), ids=REFUSED)
def test_what_a_simulator_runs_otherwise_is_refused_with_its_line(tmp_path, rtl, cause):
    with pytest.raises(InputError) as refusal:
        elaborate(load_ise(str(write_ise(tmp_path, rtl, 'top = "my_unit"'))))
    assert cause in str(refusal.value)
    assert f"unit.sv:{LINE}:" in str(refusal.value)


def unless(macro):
    return unit(f"`ifndef {macro}\nassign y = right;\n`else\nassign y = right ^ (rs1_i == 12345);\n`endif")


def only_for_simulators(off, on):
    return unit(f"always_comb begin y = right;\n{off}\nif (rs1_i == 12345) y = 0;\n{on}\nend")


TOOLS_DIFFER = {
    "VERILATOR": (unless("VERILATOR"), "Verilator"),
    "VCS": (unless("VCS"), "VCS"),
    "YOSYS": (unless("YOSYS"), "Yosys"),
    "SYNTHESIS": (only_for_simulators("`ifndef SYNTHESIS", "`endif"), "a simulator"),
    "synopsys": (only_for_simulators("// synopsys translate_off", "// synopsys translate_on"), "a simulator"),
    "cadence": (
        only_for_simulators("/* Cadence synthesis_off */", "/* Cadence synthesis_on */"),
        "a simulator",
    ),
    "mentor": (only_for_simulators("//rtl_synthesis off", "//rtl_synthesis on"), "a simulator"),
    "two vendors that cancel": (
        unit(
            comb(
                "\n// synopsys translate_off\ny = ~y;\n// synopsys translate_on\n// altera "
                "translate_off\ny = ~y;\n// altera translate_on\n"
            )
        ),
        "a synthesis tool that obeys only",
    ),
    "a register more": (
        clocked_unit(
            "logic [31:0] r; always @(posedge clk_i) begin\n`ifndef SYNTHESIS\nr <= right; "
            "if (take) rd_o <= r;\n`else\nif (take) rd_o <= right;\n`endif\nend"
        ),
        "a simulator",
    ),
    "another next state": (
        clocked_unit(
            "always @(posedge clk_i) begin if (take) rd_o <= right;\n`ifdef VCS\nif (rs1_i == 7) rd_o <= "
            "0;\n`endif\nend"
        ),
        "VCS",
    ),
}


@pytest.mark.parametrize(("rtl", "tool"), TOOLS_DIFFER.values(), ids=TOOLS_DIFFER)
def test_rtl_that_tells_tools_apart_is_refused_with_the_tool(tmp_path, rtl, tool):
    with pytest.raises(InputError, match=rf"unit\.sv:1[0-5]: from here on, {tool}.* reads another circuit"):
        elaborate(load_ise(str(write_ise(tmp_path, rtl))))


def test_a_macro_of_the_manifest_holds_for_every_tool(isecheck, tmp_path):
    write_ise(tmp_path / "fixed", TOOLS_DIFFER["SYNTHESIS"][0], "defines = { SYNTHESIS = 1 }")
    assert isecheck("prove", "fixed", "--json").statuses == PROVED


def test_right_rtl_with_each_of_these_constructs_is_proved(isecheck, tmp_path):
    run = prove(isecheck, tmp_path, (RTL / "right_constructs.sv").read_text())
    assert run.statuses == PROVED, run.stderr


def test_a_right_clocked_unit_with_simulation_only_code_is_proved(isecheck, tmp_path):
    body = """logic [31:0] t; always @(posedge clk_i) if (take) begin t = right; rd_o <= #1 t; end
      `ifndef SYNTHESIS
        initial begin #0.002; rd_o = $random; if (!rst_ni) rsp_valid_o = 0; end
        bind my_unit watcher w (clk_i, rd_o);
      `endif"""
    watcher = "module watcher (input c, input [31:0] v); always @(negedge c) $display(v); endmodule\n"
    rtl = watcher + clocked_unit(body).replace("always_ff", "always")
    assert prove(isecheck, tmp_path, rtl).statuses == PROVED
