// The netlist of some Sail, as backends/equiv/netlists.py writes it: AND gates between arithmetic cells.
#pragma once

#include "../task.h"
#include "arithmetic.h"

struct Port {
  Reader &in;
  std::string name = in.word();
  Word bits = in.list<Lit>();
  explicit Port(Reader &reader) : in(reader) {}
};

struct Cell {
  CellType type;
  bool is_signed;
  Word a, b, y;
  explicit Cell(Reader &in)
      : type(CellType(in.number())), is_signed(in.number()), a(in.list<Lit>()), b(in.list<Lit>()), y(in.list<Lit>()) {}
};

struct Netlist {
  Id first_gate;
  // Two for each gate.
  Word fanins;
  std::vector<Port> ports;
  std::vector<Cell> cells;
  // For each input of the gates, the cell that drives it, or -1.
  std::vector<int> driver;
  // Whether the instruction word alone decides a node.
  std::vector<bool> decoded;

  explicit Netlist(const std::string &path) {
    Reader in(path);
    first_gate = Id(in.number()) + 1;
    fanins = in.list<Lit>();
    ports = in.list<Port>();
    cells = in.list<Cell>();
    driver.assign(first_gate, -1);
    for (size_t n = 0; n < cells.size(); n++)
      for (Lit bit : cells[n].y) driver[node_of(bit)] = int(n);
    decoded.resize(first_gate + fanins.size() / 2);
    decoded[0] = true;
    for (Lit bit : port("insn_i")) decoded[node_of(bit)] = true;
    for (size_t n = 0; n < fanins.size(); n += 2)
      decoded[first_gate + n / 2] = decoded[node_of(fanins[n])] && decoded[node_of(fanins[n + 1])];
  }

  // No bits, if it has no such port.
  const Word &port(const std::string &name) const {
    static const Word none;
    for (const Port &one : ports)
      if (one.name == name) return one.bits;
    return none;
  }
};

// What is left of a netlist once the word is known. Only what an output needs is built.
class Residual {
 public:
  Graph graph;
  // Their results are inputs of the graph, whose name is the cell's number plus one.
  std::vector<Cell> cells;

  Residual(const Netlist &netlist, uint32_t word) : netlist_(netlist), values_(netlist.decoded.size(), kUnset) {
    values_[0] = kFalse;
    bind("insn_i", constant_word(word, 32));
  }

  void bind(const std::string &port, const Word &values) {
    const Word &bits = netlist_.port(port);
    for (size_t i = 0; i < bits.size(); i++) values_[node_of(bits[i])] = values.at(i);
  }

  Word output(const std::string &port, size_t first = 0, size_t count = ~size_t(0)) {
    const Word &bits = netlist_.port(port);
    Word result;
    for (size_t i = first; i < bits.size() && result.size() < count; i++) result.push_back(value(bits[i]));
    return result;
  }

 private:
  // A narrower cell is gates like any other, and can become part of a table.
  static constexpr size_t kNarrowCell = 6;
  const Netlist &netlist_;
  Word values_;

  Lit value(Lit x) {
    const Id id = node_of(x);
    if (values_[id] == kUnset) {
      if (id >= netlist_.first_gate) values_[id] = gate(id);
      else if (netlist_.driver[id] >= 0) evaluate(netlist_.cells[netlist_.driver[id]]);
      else throw std::runtime_error("the Sail's netlist has an input that equiv does not know");
    }
    return values_[id] ^ (x & 1);
  }

  Lit gate(Id id) {
    const Lit *fanins = &netlist_.fanins[2 * (id - netlist_.first_gate)];
    const bool second_first = netlist_.decoded[node_of(fanins[1])];
    const Lit a = value(fanins[second_first]);
    if (a == kFalse) return kFalse;
    const Lit b = value(fanins[!second_first]);
    // The netlist has each XOR as three ANDs.
    const Node &p = graph.at(a), &q = graph.at(b);
    if (a & b & 1 && p.op == Op::And && q.op == Op::And && p.a == (q.a ^ 1) && p.b == (q.b ^ 1))
      return graph.Xor(p.a, p.b);
    return graph.And(a, b);
  }

  void evaluate(const Cell &original) {
    Cell cell = original;
    for (Lit &bit : cell.a) bit = value(bit);
    for (Lit &bit : cell.b) bit = value(bit);
    const auto unknown = [](const Word &x) { return x.size() - std::count_if(x.begin(), x.end(), is_constant); };
    const auto is_zero = [](const Word &x) { return size_t(std::count(x.begin(), x.end(), kFalse)) == x.size(); };
    const bool copies = cell.type == CellType::Add && (is_zero(cell.a) || is_zero(cell.b));
    if (copies || unknown(cell.a) + unknown(cell.b) <= kNarrowCell) {
      Arithmetic(graph).compute(cell.type, cell.is_signed, cell.a, cell.b, cell.y);
    } else {
      for (size_t i = 0; i < cell.y.size(); i++) cell.y[i] = graph.input(uint32_t(cells.size() + 1), uint32_t(i), 0);
      cells.push_back(cell);
    }
    for (size_t i = 0; i < cell.y.size(); i++) values_[node_of(original.y[i])] = cell.y[i];
  }
};
