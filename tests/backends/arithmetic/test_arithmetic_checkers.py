"""What a proof of arithmetic trusts, against Yosys and against all inputs of small circuits."""

import json
import random
import time

import pytest

from isecheck.backends.arithmetic import smt
from isecheck.backends.arithmetic.adders import Adders
from isecheck.backends.arithmetic.bit_vectors import BitVectorScript
from isecheck.backends.arithmetic.cells import FREE, Netlist
from isecheck.backends.arithmetic.integers import integer_model
from isecheck.backends.arithmetic.rewriting import vanishes, weighted
from isecheck.backends.arithmetic.simulation import Simulation
from isecheck.backends.arithmetic.word_graph import WordGraph, constant, extended
from isecheck.backends.netlist import yosys

BITS = 4
LANES = 1 << 2 * BITS
UNARY = "not pos neg logic_not reduce_and reduce_or reduce_xor reduce_xnor reduce_bool".split()  # noqa: SIM905
BINARY = "and or xor xnor add sub mul div mod eq ne eqx nex lt le gt ge logic_and logic_or".split()  # noqa: SIM905
SHIFTS = ["shl", "shr", "sshl", "sshr", "shift", "shiftx"]


def deadline():
    return smt.Deadline(time.monotonic() + 600)


def random_cell(seeded, index):
    """A cell in RTLIL, whose operands are `a` and `b` of this index, and the values to give them."""
    kind = seeded.choice([*UNARY, *BINARY, *SHIFTS])
    widths = {"A": seeded.randint(1, 10), "B": seeded.randint(1, 4 if kind in SHIFTS else 10)}
    signs = dict.fromkeys("AB", seeded.getrandbits(1))
    if kind in SHIFTS:
        signs = {"A": signs["A"] * (kind != "shiftx"), "B": seeded.getrandbits(1) * kind.startswith("shift")}
    wires, lines, given = [], [], {}
    for pin in "A" if kind in UNARY else "AB":
        width, name = widths[pin], f"{pin.lower()}{index}"
        bits = seeded.choice(
            [format(seeded.getrandbits(width), f"0{width}b"), "1" * width, "1".ljust(width, "0")]
        )
        lines += [f"parameter \\{pin}_SIGNED {signs[pin]}", f"parameter \\{pin}_WIDTH {width}"]
        if pin == "B" and (kind in ("div", "mod") or not seeded.randrange(4)):
            lines.append(f"connect \\B {width}'{bits}")
        else:
            wires.append(f"wire width {width} input {3 * index + 1 + (pin == 'B')} \\{name}")
            lines.append(f"connect \\{pin} \\{name}")
            given[name] = bits
    width = seeded.randint(1, 14)
    wires.append(f"wire width {width} output {3 * index + 3} \\y{index}")
    lines += [f"parameter \\Y_WIDTH {width}", f"connect \\Y \\y{index}"]
    return "\n".join([*wires, f"cell ${kind} \\cell{index}", *lines, "end"]), given


def test_each_cell_means_what_yosys_evaluates(tmp_path):
    seeded = random.Random(0)
    cells = [random_cell(seeded, index) for index in range(3000)]
    given = {name: bits for _, inputs in cells for name, bits in inputs.items()}
    (tmp_path / "cells.il").write_text("\n".join(["module \\top", *(text for text, _ in cells), "end\n"]))
    settings = " ".join(f"-set {name} {len(bits)}'b{bits}" for name, bits in given.items())
    table = " ".join(f"-show y{index}" for index in range(len(cells)))
    yosys.run_script(f"read_rtlil cells.il; write_json cells.json; eval {settings} {table}", tmp_path)
    log = (tmp_path / "yosys.log").read_text().splitlines()
    evaluated = [line.split("'")[1].rstrip(".") for line in log if line.startswith("Eval result")]

    graph = WordGraph()
    ports = Netlist(json.loads((tmp_path / "cells.json").read_text())["modules"]["top"]).read(graph, {})
    # What is left free is 0 in one lane, and 1 in the other.
    simulation = Simulation(
        graph, 2, lambda node: 2 if node.port.startswith(FREE) else 3 * int(given[node.port][~node.place])
    )
    for index, ((text, _), expected) in enumerate(zip(cells, evaluated, strict=True)):
        ours = "".join("0xx1"[simulation[bit]] for bit in reversed(ports[f"y{index}"]))
        # Yosys shortens a value that is all x.
        assert ours == expected.rjust(len(ours), "x"), (text, cells[index][1])


def random_words(seeded):
    """A graph over two small inputs, and the last of the words that it computes."""
    graph = WordGraph()
    words = [(*(graph.input(port, place) for place in range(BITS)), 0) for port in "ab"]
    for _ in range(seeded.randint(3, 7)):
        a, b, number = words[-1], seeded.choice(words), constant(seeded.choice([-7, -2, 3, 5, 8, 13, 29]))
        kind = seeded.choice(["add", "sub", "mul", "mul", "div", "mod", "slice", "mux", "invert", "pack"])
        if kind == "slice":
            low = seeded.randrange(len(a))
            word = (*a[low : low + seeded.randint(1, 6)], *[0] * seeded.getrandbits(1))
        elif kind == "mux":
            select, width = seeded.choice([graph.less, graph.equal])(a, number), max(len(a), len(b))
            word = tuple(
                graph.mux(select, x, y) for x, y in zip(extended(a, width), extended(b, width), strict=True)
            )
        elif kind == "invert":
            word = tuple(bit ^ 1 for bit in a)
        elif kind == "pack":
            word = (*extended(a, seeded.randint(1, 8)), *b)
        else:
            word = graph.operation(kind, a, number if kind in ("div", "mod") or seeded.getrandbits(1) else b)
        words.append(word[:16])
    return graph, words[-1]


def all_inputs(graph):
    def column(node):
        return sum((lane >> node.place + BITS * (node.port == "b") & 1) << lane for lane in range(LANES))

    return Simulation(graph, LANES, column)


def is_unsatisfiable(solver, script):
    return smt.ask(solver, script, (), 10, deadline()).unsatisfiable


@pytest.mark.parametrize(
    "seeds", [range(25), pytest.param(range(25, 600), marks=pytest.mark.nightly)], ids=str
)
def test_the_integer_model_never_rules_out_what_an_input_gives(seeds):
    proofs = 0
    for seed in seeds:
        seeded = random.Random(seed)
        graph, word = random_words(seeded)
        numbers = all_inputs(graph).numbers(word)
        # Few samples suggest many wrong lemmas, and the rarest value is the likeliest to be lost.
        samples = Simulation(graph, 3, lambda _, seeded=seeded: seeded.getrandbits(3))
        rare, absent = min(numbers, key=numbers.count), max(numbers) + 1
        goals = [graph.equal(word, constant(value)) for value in (rare, absent)]

        def rules_out(model, formula):
            return is_unsatisfiable("z3", model.problem.script([formula]))

        model = integer_model(samples, goals, rules_out)
        assert not rules_out(model, model.read(goals[0])), seed
        proofs += rules_out(model, model.read(goals[1]))
    assert proofs > len(seeds) / 2


def test_the_bit_vector_script_finds_exactly_the_values_that_inputs_give():
    for seed in range(60):
        graph, word = random_words(random.Random(seed))
        numbers = all_inputs(graph).numbers(word)
        asked = [min(numbers) - 1, min(numbers), numbers[seed], max(numbers) - 1, max(numbers) + 1]
        script = BitVectorScript(graph, [graph.equal(word, constant(value)) for value in asked]).text
        assert smt.ask_each(script, len(asked), 10, deadline()) == [v not in numbers for v in asked], seed


def rippled(graph, a, b):
    carry, total = 0, []
    for x, y in zip(a, b, strict=True):
        total.append(graph.xor(graph.xor(x, y), carry))
        carry = graph.mux(graph.xor(x, y), carry, x)
    return total


@pytest.mark.parametrize("shuffled", [False, True])
def test_rewriting_accepts_a_product_and_no_spoilt_one_in_any_order_of_steps(shuffled):
    accepted = []
    for seed in range(200):
        seeded, graph, width = random.Random(seed), WordGraph(), 2 * BITS
        a, b = ([graph.input(port, place) for place in range(BITS)] for port in "ab")
        a, b = [*a, *[0] * seeded.getrandbits(1)], [*b, *[0] * seeded.getrandbits(1)]
        rows = [
            [0] * n + [graph.both(x, y) for x in extended(a, width - n)]
            for n, y in enumerate(extended(b, width))
        ]
        if seed % 2:
            row, place = seeded.choice(rows), seeded.randrange(width)
            row[place] = graph.xor(
                row[place], graph.all_of(bit ^ seeded.getrandbits(1) for bit in a[:BITS] + b[:BITS])
            )
        total = [0] * width
        for row in rows:
            total = rippled(graph, total, row)
        product = extended(graph.operation("mul", a, b), width)
        bits = [(sign << n, bit) for sign, word in ((1, total), (-1, product)) for n, bit in enumerate(word)]
        steps = Adders(graph).steps(bit for _, bit in bits)
        if shuffled:
            steps.insert(seeded.randrange(len(steps)), steps.pop(seeded.randrange(len(steps))))
        if vanishes(graph, weighted(bits), width, steps, lambda written: written > 20_000):
            accepted.append(seed)
            simulation = all_inputs(graph)
            assert simulation.numbers(total) == simulation.numbers(product), seed
    assert not any(seed % 2 for seed in accepted)
    assert len(accepted) > 10
