"""A seeded generator of small units that mix the constructs which tools may read differently.

A unit is a few blocks, each of which assigns one byte, `y`. Most are written with care. A risky one
may have the mistake that goes with its construct, and the generator does not know whether that shows.
"""

import random
import re

from units import RTL

from isecheck.runtime.templates import render

OPERANDS = ["a", "b", "p", "q", "s", "a[0]", "b[3]", "a[2:1]", "p[3:1]"]
UNARY = ["~", "-", "!", "&", "|", "^", "~&", "~|", "~^", "$signed", "$unsigned"]
BINARY = ["+", "-", "*", "&", "|", "^", "~^", "&&", "||", "<", "<=", ">", ">=", "==", "!=", "===", "!=="]
SHIFTS = ["<<", ">>", "<<<", ">>>"]
TOOLS = ["SYNTHESIS", "YOSYS", "__ICARUS__", "VERILATOR", "__slang__"]
PRAGMAS = ["// synopsys {}\n", "/* synopsys {} */", "// synthesis {}\n", "/*synthesis  {}*/"]
OTHER_PRAGMAS = ["// pragma {}\n", "/* cadence {} */"]
ATTRIBUTES = ["", '(* rom_style = "block" *)', '(* ram_style = "logic" *)', "(* mem2reg *)", "(* keep *)"]


class Block:
    """Each method from `expression` on gives one kind of block. Names that start with _ become its own."""

    def __init__(self, chance, risky, earlier):
        self.chance, self.risky, self.earlier = chance, risky, earlier
        # Text that stands before the module.
        self.before = ""

    def pick(self, *choices):
        return self.chance.choice(choices)

    def slip(self, careful, *mistakes):
        return self.pick(*mistakes) if self.risky and self.chance.random() < 0.7 else careful

    def literal(self):
        width = self.chance.randint(1, 6)
        value = self.chance.getrandbits(width)
        return self.pick(f"{width}'d{value}", f"{width}'sh{value:x}", f"{width}'b{value:b}")

    def known(self, depth=2):
        """An expression that is never x, and reads an input."""
        if depth == 0:
            return self.pick(*OPERANDS)
        left, right = self.known(depth - 1), self.pick(self.known(depth - 1), self.literal())
        return self.pick(
            f"({left} {self.pick(*BINARY)} {right})",
            f"({right} {self.pick(*BINARY[:7])} {left})",
            f"({left} {self.pick(*SHIFTS)} {self.pick('s', 'q', 'b[1:0]', '1', '3')})",
            f"({self.pick(*UNARY)}({left}))",
            f"({self.known(0)} ? {left} : {right})",
            f"{{{left}, {right}}}",
            f"{{2{{{left}}}}}",
            f"{self.chance.randint(2, 9)}'({self.known(0)})",
            left,
        )

    def value(self):
        """An expression for data, which may take an earlier block's byte."""
        return self.pick(self.known(1), self.known(2), *(f"({y} ^ {self.known(1)})" for y in self.earlier))

    def head(self):
        return self.pick("always @*", "always @(*)", "always_comb")

    def expression(self):
        index = self.pick("s", "b", "q", "a[1:0]")
        corner = self.pick(
            f"({self.known(1)} {self.pick('/', '%')} {self.known(0)})",
            f"(p {self.pick('/', '%')} q)",
            f"({self.pick('2', '-1', 'a', 'p')} ** {self.pick('s', 'a[1:0]', '2')})",
            f"_v[{index}]",
            f"_v[{index} {self.pick('+:', '-:')} {self.chance.randint(1, 4)}]",
            f"({self.known(1)} ? {self.known(1)} : 4'bx)",
            f"({self.known(1)} {self.pick(*BINARY)} {self.pick('-3', '200', '7')})",
            self.known(3),
        )
        bounds = self.pick("7:0", "0:7", "9:2", "2:6", "3:-4")
        signed = self.pick("", "signed")
        return (
            f"wire [{bounds}] _v = {self.known()};\nwire {signed} [5:0] _w = {corner};\n"
            f"assign y = _w {self.pick(*BINARY[:7])} {self.value()};"
        )

    def case(self):
        keyword = self.pick("case", "casez", "casex")
        labels = [f"3'b{n:03b}" for n in range(8)]
        if keyword != "case":
            labels = ["3'b??1", "3'b?10", "3'b100", "3'b000"]
        self.chance.shuffle(labels)
        labels = self.slip(labels, labels[1:], labels[2:], [self.pick("3'b1??", "3'b010"), *labels])
        selector = "s"
        if self.chance.random() < 0.3:
            keyword, selector = "case", "1'b1"
            labels = self.slip(["s[0]", "s[1:0] == 2", "s[1:0] == 0"], ["s[0]", "s[1]", "s[1:0] == 0"])
        words = self.pick(["full_case"], ["parallel_case"], ["full_case", "parallel_case"])
        before, after = self.pick(
            (self.pick("unique", "unique0", "priority", ""), ""),
            (f"(* {', '.join(words)} *)", ""),
            ("", self.pick(*PRAGMAS).format(self.pick("", "", "infer_mux ", "with ") + " ".join(words))),
        )
        items = "".join(f"  {label}: y = {self.value()};\n" for label in labels)
        default = self.pick("", "", "", f"default: y = {self.value()};", "default: y = 'x;")
        return (
            f"{self.head()} begin\ny = {self.value()};\n"
            f"{before} {keyword} ({selector}) {after}\n{items}{default}\nendcase\nend"
        )

    def chain(self):
        tests = self.slip(["s < 2", "s == 2", "s > 2"], ["s < 3", "s == 2", "s > 2"], ["s < 2", "s > 3"])
        links = " else ".join(f"if ({test}) y = {self.value()};\n" for test in tests)
        start = self.slip(f"y = {self.value()};", "")
        return (
            f"{self.head()} begin\n{start}\n{self.pick('unique', 'priority', 'unique0', '', '')} {links}end"
        )

    def function(self):
        first = self.slip("t = v;", "if (v[0]) t = v;", "t[2:0] = v;", "")
        return (
            f"function {self.slip(self.pick('', 'automatic'), '')} [7:0] _f(input [7:0] v);\n"
            f"  {self.pick('reg', 'bit')} [7:0] t;\n  integer i;\n  begin\n  {first}\n"
            f"  for (i = 0; i < {self.chance.randint(1, 3)}; i = i + 1) t = t + (v >> i);\n"
            f"  _f = t ^ {self.slip(self.literal(), 'b', 's')};\n  end\nendfunction\n"
            f"{self.pick('assign', 'always @*', 'always_comb')} y = "
            f"{self.pick('_f(a)', '_f(_f(a))', '_f(a) - _f(p)')};"
        )

    def task(self):
        body = self.slip("o = v + 1;", "if (v[1]) o = v;", "o = v + b;")
        return (
            f"task _t(input [7:0] v, output [7:0] o);\n  {body}\nendtask\n"
            f"always @* begin _t({self.pick('a', 'p', self.known(1))}, y); y = y ^ a[1]; end"
        )

    def order(self):
        steps = [f"_t = {self.known()};", f"_u = _t + {self.known(1)};", f"y = _u ^ {self.value()};"]
        guarded = [f"if ({self.known(1)}) {steps[0]}", *steps[1:]]
        late = [steps[0].replace("=", "<=", 1), *steps[1:]]
        steps = self.slip(steps, steps[::-1], [steps[1], steps[0], steps[2]], guarded, late)
        return f"reg [7:0] _t, _u;\n{self.head()} begin\n" + "\n".join(steps) + "\nend"

    def loop(self):
        rounds = self.slip("_i = 0; _i < 4; _i = _i + 1", "_i = 3; _i >= 0; _i = _i - 1")
        return (
            f"reg [4:0] _c;\ninteger _i;\n{self.head()} begin\n_c[0] = {self.known(1)};\n"
            f"for ({rounds}) _c[_i + 1] = _c[_i] {self.pick('^', '&', '|')} a[_i] ^ b[3 - _i];\n"
            f"y = _c + {self.value()};\nend"
        )

    def sensitivity(self):
        events = self.slip(["_t", "_u"], ["_t"], ["_t", "_u[2:0]"], ["_t ^ _u"])
        return (
            f"wire [3:0] _t = a ^ {self.literal()}, _u = b + {self.known(0)};\n"
            f"always @({self.pick(', ', ' or ').join(events)}) y = {{_t, _u}} + {self.literal()};"
        )

    def waiting(self):
        pause = self.slip('if (a === 4\'bx) $display("x");', "@(b);", "wait (a[0]);", "#40;")
        return f"always @* begin\ny = {self.known()};\n{pause}\ny = y + {self.value()};\nend"

    def initialiser(self):
        careful = self.pick(f"wire [7:0] _t = {self.value()};", f"reg [7:0] _t = {self.literal()};")
        once = [f"{kind} [7:0] _t = {self.known()};" for kind in ("reg", "bit")]
        return (
            f"{self.slip(careful, *once, 'bit [7:0] _t; initial _t = a;')}\nassign y = _t + {self.value()};"
        )

    def table(self):
        low, size = self.pick(0, 0, 1), self.pick(4, 5, 8)
        bounds = self.pick(f"{low}:{low + size - 1}", f"{low + size - 1}:{low}")
        words = " ".join(f"_m[{low + n}] = {self.chance.getrandbits(8)};" for n in range(size))
        index = self.slip(f"a[1:0] + 3'd{low}", "s", "b", "q")
        return (
            f"{self.pick(*ATTRIBUTES)} reg [7:0] _m [{bounds}];\ninitial begin {words} end\n"
            f"assign y = _m[{index}] ^ {self.value()};"
        )

    def write(self):
        index = self.slip(self.pick("b[0]", "b[1:0]"), "s", "b", "q")
        rows = "_m[0] = a; _m[1] = p; _m[2] = q; _m[3] = s;"
        declaration, statements = self.pick(
            ("reg [3:0] _m [0:3];", f"{rows} _m[{index}] = ~a; y = {{_m[1], _m[2]}};"),
            ("reg [3:0] _m [0:3];", f"{rows} _m[1][{index}] = ~a[0]; y = {{_m[1], _m[2]}};"),
            ("logic [1:0][3:0] _m;", f"_m = {{a, p}}; _m[0][{index} +: 2] = ~a; y = _m;"),
            ("logic [1:0][3:0] _m;", f"_m = {{a, p}}; _m[0][{index}] = ~p[0]; y = _m;"),
            ("", f"y = {self.value()}; y[{index}] = a[1];"),
            ("", f"y = {self.value()}; y[{index} +: 3] = a;"),
        )
        return f"{declaration}\nalways @* begin {statements} end"

    def macro(self):
        value = self.known()
        other = self.slip(self.pick(f"{value} + 0 * a", value), f"~{value}", f"{value} ^ (b == 9)")
        return (
            f"`{self.pick('ifdef', 'ifndef')} {self.pick(*TOOLS)}\nassign y = {value};\n"
            f"`else\nassign y = {other};\n`endif"
        )

    def region(self):
        pragma = self.pick(*PRAGMAS, *OTHER_PRAGMAS)
        inside = self.slip(
            self.pick('if (^y === 1\'bx) $display("x");', "y = y ^ 0;"), "y = ~y;", "y[s] = 1;"
        )
        off, on = pragma.format("translate_off"), pragma.format("translate_on")
        return f"always @* begin\ny = {self.known()};\n{off}\n{inside}\n{on}\nend"

    def instances(self):
        kind, signed, bounds = self.pick("wor", "wand"), self.pick("", "signed"), self.pick("0:1", "1:0")
        self.before = (
            f"module _sub #(parameter K = 1) (input {signed} [1:0] i, output {signed} [1:0] o);\n"
            f"  assign o = i {self.pick('+', '^', '>>>', '<')} K;\nendmodule\n"
        )
        return self.pick(
            f"wire [3:0] _w;\n_sub #({self.literal()}) _u [{bounds}] (a, _w);\nassign y = _w;",
            f"wire [5:0] _w;\n_sub _u (.i({self.known(0)}), .o(_w));\ndefparam _u.K = 2;\nassign y = _w;",
            # With a bare cast as a driver, Icarus would join its operand to the wired net.
            f"{kind} [3:0] _w;\nassign _w = ~{self.known()}, _w = ~{self.known(1)};\nassign y = _w;",
            "wire [7:0] _w;\nfor (genvar g = 0; g < 4; g = g + 1) begin : _g\n"
            "  _sub #(g) u (rs1_i[2*g +: 2], _w[6 - 2*g +: 2]);\nend\nassign y = _w;",
        )

    def two_states(self):
        return (
            f"{self.pick('bit [7:0]', 'byte', 'int')} _t;\nalways @* begin\n"
            f"_t = {self.slip(self.known(), chr(39) + 'x')};\nif ({self.known(1)}) _t = {self.known()};\n"
            f"y = _t {self.pick(*SHIFTS)} s;\nend"
        )

    def register(self):
        delay = self.pick("", "", "#1")
        assigns = self.slip(f"<= {delay}", "=")
        update = self.slip("", "if (b[0]) _r <= 0;", "_r[s] <= 1;") if assigns != "=" else ""
        first = self.slip("", "_u <= b;")
        reset = self.pick("", " or negedge rst_ni")
        return (
            f"reg [3:0] _r, _u;\nalways @(posedge clk_i{reset}) begin\n{first}\n"
            f"if (!rst_ni) _r {assigns} {self.literal()};\n"
            f"else begin _r {assigns} _r + {self.known()}; {update} end\nend\n"
            + ("" if first else f"always @(posedge clk_i) if ({self.known(1)}) _u <= _r;\n")
            + "assign y = {_r, _u};"
        )


KINDS = (
    *(
        "expression",
        "expression",
        "case",
        "case",
        "chain",
        "function",
        "task",
        "order",
        "loop",
        "sensitivity",
    ),
    *("waiting", "initialiser", "table", "write", "macro", "region", "instances", "two_states", "register"),
)


def random_unit(seed, kinds=KINDS, risk=0.25, blocks=3):
    """The name and the text of a unit. `risk` is the chance that a block is risky."""
    chance, name = random.Random(seed), f"unit_{seed:04}"
    before, texts = "", []
    for number in range(blocks):
        block = Block(chance, chance.random() < risk, [f"y{n}" for n in range(number)])
        text = re.sub(r"\by\b", f"y{number}", getattr(block, chance.choice(kinds))())
        own = re.compile(r"\b_(?=[a-z])")
        before += own.sub(f"{name}_{number}_", block.before)
        texts.append(own.sub(f"{name}_{number}_", text))
    return name, render(RTL / "generated_unit.sv.j2", name=name, before=before, blocks=texts)
