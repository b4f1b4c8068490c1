// Finds the S-boxes in an instruction: large cones of few inputs. As tables, they get the gates that a
// look-up in the reference gets, however the Sail computes them.
#pragma once

#include <map>

#include "table.h"

class Collapse {
 public:
  // For each node, its table or kUnset.
  Word replacement;
  bool has_table_of_a_byte = false;

  Collapse(Graph &graph, const Word &outputs) : g_(graph), supports_(graph.size()), seen_(graph.size()) {
    for (Id id = 1; id < g_.size() && !outputs.empty(); id++) supports_[id] = support(id);
    for (Lit output : outputs) visit(node_of(output));
    replacement.assign(g_.size(), kUnset);
    for (const auto &[index, roots] : groups_) {
      has_table_of_a_byte |= index.size() == kMostInputs;
      TruthTables tables(g_, index);
      std::vector<Column> columns;
      for (Id root : roots) columns.push_back(tables.of(literal(root)));
      const Word built = ConstantTable(g_, index).build(columns);
      for (size_t n = 0; n < roots.size(); n++) replacement[roots[n]] = built[n];
    }
    replacement.resize(g_.size(), kUnset);
  }

 private:
  static constexpr size_t kFewestInputs = 3, kMostInputs = 8;
  // One bit of a byte's S-box takes more than this, even as a tree of muxes.
  static constexpr size_t kGatesOfAnSbox = 100;
  // The inputs below a node. Past the limit, only the size counts.
  struct Support {
    std::array<Lit, 2 * kMostInputs> inputs;
    size_t size = 0;
  };
  Graph &g_;
  std::vector<Support> supports_;
  std::vector<bool> seen_;
  std::map<Word, std::vector<Id>> groups_;
  Numbering cone_;

  Support support(Id id) const {
    const Node &node = g_.nodes[id];
    if (node.op == Op::Input) return {{literal(id)}, 1};
    const Support &a = supports_[node_of(node.a)], &b = supports_[node_of(node.b)];
    Support both{{}, kMostInputs + 1};
    if (std::max(a.size, b.size) > kMostInputs) return both;
    const Lit *p = a.inputs.data(), *q = b.inputs.data();
    both.size = std::set_union(p, p + a.size, q, q + b.size, both.inputs.data()) - both.inputs.data();
    return both;
  }

  void count_gates(Id id, size_t enough) {
    if (g_.nodes[id].op == Op::Input || cone_.has(id) || cone_.ids.size() >= enough) return;
    cone_.add(id);
    count_gates(node_of(g_.nodes[id].a), enough);
    count_gates(node_of(g_.nodes[id].b), enough);
  }

  void visit(Id id) {
    const Node node = g_.nodes[id];
    if (node.op == Op::Input || seen_[id]) return;
    seen_[id] = true;
    const Support &own = supports_[id];
    const bool splits = own.size == supports_[node_of(node.a)].size + supports_[node_of(node.b)].size;
    if (own.size >= kFewestInputs && own.size <= kMostInputs && !splits) {
      const size_t enough = std::min((size_t(1) << own.size) + 8, kGatesOfAnSbox);
      cone_.ids.clear();
      count_gates(id, enough);
      if (cone_.ids.size() >= enough) return groups_[Word(&own.inputs[0], &own.inputs[own.size])].push_back(id);
    }
    visit(node_of(node.a));
    visit(node_of(node.b));
  }
};
