"""Corners of the language in which a tool departs from slang's reading, each wrong and right."""

import pytest
from rtl_oracles import elaborated
from test_rtl_readings import LINE, clocked_unit, comb, unit
from units import RTL, write_ise

from isecheck.backends.unit import elaborate
from isecheck.errors import InputError
from isecheck.readers.manifest import load_ise
from isecheck.runtime.templates import render


def read(folder, rtl):
    return elaborate(load_ise(str(write_ise(folder, rtl, 'top = "my_unit"'))))


def reset_block(before, in_reset):
    return clocked_unit(
        f"logic k; always @(posedge clk_i or negedge rst_ni) begin {before} "
        f"if (!rst_ni) begin rd_o <= 0; {in_reset} end else if (take) rd_o <= right ^ k; end"
    )


def second_clock(assignment):
    return clocked_unit(f"logic c; {assignment} always @(posedge c) if (take) rd_o <= right;")


def delayed(statements):
    return clocked_unit(f"always @(posedge clk_i) begin {statements} end")


ECHO = "module echo (input i, output wire o, r); assign o = i, r = o; endmodule"
BRANCHES = "function automatic f(input v); if (v) return 1; return 0; endfunction"
SETS = "task automatic t(ref logic v); v = 1; endtask"
CLOCKING = "clocking c @(posedge s[0]); output k; endclocking always @(posedge s[0]) c.k <= 1;"
OFF, ON = "/* synopsys translate_off */", "/* synopsys translate_on */"
# What is refused, the cause, and a twin that is accepted.
TWINS = {
    "an assignment before the test of the reset": (
        reset_block("k <= rs1_i[0];", ""),
        "on the edge of the reset too",
        reset_block("k <= rs1_i[0];", "k <= 0;"),
    ),
    "a clock through <=": (
        second_clock("always @* c <= clk_i;"),
        'the clock "c" is delayed',
        second_clock("always @* c = clk_i;"),
    ),
    "a clock through a delay": (
        second_clock("wire d; assign #1 d = clk_i; assign c = d;"),
        'the clock "d" is delayed',
        second_clock("wire d = clk_i; assign c = d;"),
    ),
    "a delay that overtakes": (
        delayed("rd_o <= #1 0; if (take) rd_o <= right;"),
        "with a longer delay",
        delayed("if (!rst_ni) rd_o <= #1 0; else if (take) rd_o <= right;"),
    ),
    "a delay in a task": (
        clocked_unit("task t; rd_o <= #0.5 0; endtask always @(posedge clk_i) begin t; rd_o <= right; end"),
        "with a longer delay",
        delayed("rd_o <= #0.5 0; if (take) rd_o <= #1 right;"),
    ),
    "@* that reads only an initial value": (
        unit("logic k = 0, z; always @* z = k; assign y = right ^ z;"),
        "never runs it",
        unit("logic k = 0, z; always_comb z = k; assign y = right ^ z;"),
    ),
    "a second driver that is read back": (
        unit("wor w; wire r; echo e (1'b0, w, r); assign w = s[0], y = right ^ r;", ECHO),
        "reads it back",
        unit("wire [1:0] w; wire r; echo e (1'b0, w[0], r); assign w[1] = s[0], y = right ^ r;", ECHO),
    ),
    "a wired net with no driver": (
        unit("wor [1:0] w; assign w[0] = 0, y = right ^ w;"),
        "have no driver",
        unit("wor [1:0] w; assign w[0] = 0, w = 0, y = right ^ w;"),
    ),
    "an open drain": (
        unit("wire w; assign (strong0, highz1) w = s[0]; assign y = right ^ w ^ s[0];"),
        "lets the net float",
        unit("wire w; assign (strong0, weak1) w = s[0]; assign y = right ^ w ^ s[0];"),
    ),
    "a pulled net": (
        unit("tri0 w; assign y = right ^ w;"),
        "builds no tri0 net",
        unit("supply0 w; assign y = right ^ w;"),
    ),
    "a test for x": (
        unit("logic t; " + comb("t = 'x; y ^= t !== 1'bx;")),
        "only a simulator can test",
        unit(comb("y ^= s === 3'd1 && s[1];")),
    ),
    "an x for a bit": (
        unit("bit t; assign t = 'x, y = right ^ t;"),
        "two states",
        unit("bit t; assign t = 1'b0 & 1'bx, y = right ^ t;"),
    ),
    "a pragma in a macro": (
        unit(f"`define OFF {OFF}\n{ON} assign y = right;"),
        "where the macro is used",
        unit(f"{OFF}\n`define SIMULATION\n{ON} assign y = right;"),
    ),
    "an x for a function's branch": (
        unit(f"{BRANCHES} assign y = right ^ f(1'bx);"),
        "this is x here",
        unit(f"{BRANCHES} assign y = right ^ f(1'b0);"),
    ),
    "a bit that nothing assigns": (
        unit("bit m[2]; initial m[0] = 0; assign y = right ^ m[s[0]];"),
        "nothing assigns some bits",
        unit("bit m[2]; initial m[0] = 0; assign y = right ^ m[0];"),
    ),
    "a write through a reference": (
        unit(f"{SETS} logic k = 0; always @(s) t(k); assign y = right ^ k;"),
        "a ref argument",
        unit(f"{SETS} logic k = 0, other; always @(s) t(other); assign y = right ^ k;"),
    ),
    "a write through a clocking block": (
        unit(f"logic k = 0; {CLOCKING} assign y = right ^ k;"),
        "no variable",
        unit(f"logic k = 0; {CLOCKING} assign y = right;"),
    ),
    "a long decimal number": (
        unit("assign y = right ^ (4294967295 > 64'sd0);"),
        "give it one",
        unit("assign y = right & 4294967295 & 32'd4294967295 & 'b1111111111111111_1111111111111111;"),
    ),
    "what Yosys lacks": (
        unit("assign y = right ^ (s > 7.5);"),
        "Yosys cannot read",
        unit("assign y = right ^ (s > int'(7.5));"),
    ),
}


@pytest.mark.parametrize(("wrong", "cause", "right"), TWINS.values(), ids=TWINS)
def test_it_is_refused_with_its_line_and_its_twin_is_not(tmp_path, wrong, cause, right):
    with pytest.raises(InputError, match=rf"unit\.sv:{LINE}: .*{cause}"):
        read(tmp_path / "wrong", wrong)
    assert read(tmp_path / "right", right).top == "my_unit"


def test_a_region_may_not_run_on_into_the_next_file(tmp_path):
    (tmp_path / "off.svh").write_text(f"\n{OFF}\n")
    with pytest.raises(InputError, match=r"off\.svh:2: some tools skip on into the next file"):
        read(tmp_path, unit("assign y = right;", '`include "off.svh"'))
    assert read(tmp_path, unit("assign y = right;") + OFF).top == "my_unit"


def test_a_macro_may_be_defined_in_a_skipped_region(tmp_path):
    def cancelling(statement):
        body = comb(f"\n`ifdef SEEN\n{statement}\n`endif\n{OFF} {statement} {ON}")
        return unit(f"{OFF}\n`define SEEN\n{ON} {body}")

    with pytest.raises(
        InputError, match="Yosys, which defines macros in a skipped region too, reads another"
    ):
        read(tmp_path / "wrong", cancelling("y = ~y;"))
    assert read(tmp_path / "right", cancelling("y = right;")).top == "my_unit"


@pytest.mark.parametrize("other", ["/* altera translate_on */", "/* synopsys translate_on again */"])
def test_a_region_lasts_until_a_spelling_that_the_tool_knows(tmp_path, other):
    def mixed(statement):
        return unit(comb(f"y = 0; {OFF} {other} {statement} {OFF} {ON}"))

    with pytest.raises(InputError, match="reads another circuit"):
        read(tmp_path / "wrong", mixed("y = right;"))
    assert read(tmp_path / "right", mixed("y = y;")).top == "my_unit"


@pytest.mark.parametrize("operator", ["*", "/", "%", "**"])
def test_readings_with_signed_arithmetic_are_compared(tmp_path, operator):
    def readings(operand):
        start = f"wire [3:0] w; assign y = w, w = $signed(rs1_i[3:0]) {operator} $signed"
        return unit(f"\n`ifdef SYNTHESIS\n{start}({{s, 1'b1}});\n`else\n{start}({operand});\n`endif")

    with pytest.raises(InputError, match="reads another circuit"):
        read(tmp_path / "wrong", readings("{s ^ 3'd1, 1'b1}"))
    assert read(tmp_path / "right", readings("{s, 1'b0} + 4'd1")).top == "my_unit"


def test_readings_with_undriven_nets_are_compared_net_by_net(tmp_path):
    """Chisel's output declares a variable for simulators alone, which changes Yosys's order of nets."""

    def readings(first):
        nets = "".join(f"wire [7:0] open{n};" for n in range(12))
        terms = " ^ ".join(f"(open{n} & rs1_i[{n} +: 8])" for n in range(1, 12))
        spare = f"logic [31:0] seeds[0:0]; wire [7:0] w = {first};"
        both = f"\n`ifdef SYNTHESIS\nwire [7:0] w = open0;\n`else\n{spare}\n`endif\n"
        return unit(f"{nets}{both}assign y = w ^ {terms};")

    with pytest.raises(InputError, match="reads another circuit"):
        read(tmp_path / "wrong", readings("open0 ^ rs2_i[7:0]"))
    assert read(tmp_path / "right", readings("open0")).top == "my_unit"


def writes(declaration, statement):
    return f"{declaration} m; always_comb begin m = 0; {statement} y0 = m; end"


ROWS = "logic [1:0][3:0]"
# In each of these, some tool is free to give y0 any value for some input.
FREE = [
    writes("logic [7:0]", "m[b] = 1;"),
    writes("logic [7:0]", "m[s -: 2] = 1;"),
    writes("logic [4:1]", "m[b[1:0]] = 1;"),
    writes("logic [3:-4]", "m[q] = 1;"),
    writes(ROWS, "m[0][s] = 1; m[0] = 0;"),
    writes(ROWS, "m[0][b[1:0] +: 2] = 3; m[0] = 0;"),
    writes(ROWS, "for (int i = 0; i < 5; i++) m[0][i] = 1; m[0] = 0;"),
    writes("struct packed {logic [3:0] u, v;}", "m.v[s] = 1; m.v = 0;"),
    "function automatic [3:0] f(input [2:0] i); f = 0; f[i] = 1; endfunction assign y0 = f(s);",
    writes("bit [7:0]", "if (s == 1) m = 'x;"),
    "always_comb begin y0 = 0; case (s) /* synopsys and also full_case */ 0: y0 = 1; endcase end",
    "wire w; bufif1 (w, a[0], a[1]); assign y0 = w;",
]
# And in these, y0 is always 0.
ZERO = [
    writes("logic [7:0]", "m[s] = 1; m ^= 1 << s;"),
    writes("logic [7:0]", "m[s +: 2] = 3; m ^= 3 << s;"),
    writes("logic [7:0]", "m[4 * b[0] +: 4] = a; m ^= a << 4 * b[0];"),
    writes("logic [7:1]", "m[s] = 1; m ^= 1 << s >> 1;"),
    writes("logic [0:7]", "m[s] = 1; m ^= 128 >> s;"),
    writes(ROWS, "if (s < 4) m[1][s] = 1; m ^= 16 << s;"),
    f"{ROWS} m; assign y0 = m ^ {{2{{4'(1 << s)}}}};"
    "for (genvar g = 0; g < 2; g++) always_comb begin m[g] = 0; if (s < 4) m[g][s] = 1; end",
    writes("bit [7:0]", "m = 'x; m = 0;"),
    "always_comb begin y0 = 0; /* synthesis tools would need full_case */ y0 = y0; end",
    "wire w; bufif1 (w, a[0], 1'b1); assign y0 = w ^ a[0];",
    "assign y0 = (a inside {b, 4'b1?0?}) ^ (a == b || a[3] && !a[1]);",
    "always_comb case (p) inside q, -1: y0 = p != q && p != -1; default: y0 = p == q || p == -1; endcase",
    "always_comb begin y0 = -3 * a; repeat (2'd3) y0 += a; repeat (2'd2 + 2'd2) y0++; repeat (-1) y0++; end",
    "supply0 [1:0] g, h; supply1 [3:0] v; assign y0 = {g, h, ~v};",
]


def test_a_result_is_free_only_where_tools_may_differ(tmp_path):
    blocks = {f"corner_{number}": block for number, block in enumerate(FREE + ZERO)}
    for name, block in blocks.items():
        text = render(RTL / "generated_unit.sv.j2", name=name, before="", blocks=[block])
        (tmp_path / f"{name}.sv").write_text(text)
    traces, refusals = elaborated([tmp_path / f"{name}.sv" for name in blocks])
    assert refusals == {}
    assert [blocks[name] for name, trace in traces.items() if set(trace) - {"0", "1"}] == FREE
    assert [blocks[name] for name, trace in traces.items() if set(trace) == {"0"}] == ZERO
