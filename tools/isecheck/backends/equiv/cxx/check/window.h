// Trusted. A window is a part of the graph whose leaves are free. What holds for all their values holds in
// the graph, whichever nodes the search has put inside.
#pragma once

#include "../graph.h"

class Window {
 public:
  // Numbered from 0, which is the constant. A leaf is an input.
  std::vector<Node> nodes;
  Word roots;
  size_t leaves = 0;

  // `inside` is in ascending order.
  void cut(const Graph &graph, const std::vector<Id> &inside, const Word &outputs) {
    numbers_.ids.clear(), roots.clear(), leaves = 0;
    numbers_.add(0);
    nodes.assign(1, kLeaf);
    for (Id id : inside) {
      const Node &node = graph.nodes[id];
      if (node.op == Op::Input) continue;
      const Lit a = local(node.a), b = local(node.b);
      numbers_.add(id);
      nodes.push_back({a, b, node.op, 0, 0});
    }
    for (Lit output : outputs) roots.push_back(local(output));
  }

  // The graph's own number for each node.
  const std::vector<Id> &ids() const { return numbers_.ids; }

  // Equal for two windows only if they have the same gates and roots.
  Word structure() const {
    Word all{Lit(roots.size())};
    all.insert(all.end(), roots.begin(), roots.end());
    for (const Node &node : nodes) all.insert(all.end(), {Lit(node.op), node.a, node.b});
    return all;
  }

  // 64 values of each node. `leaf` is given how many leaves came before, and the leaf's number in the graph.
  template <class Leaf>
  void simulate(Leaf leaf) {
    values_.assign(nodes.size(), 0);
    for (size_t n = 1, count = 0; n < nodes.size(); n++) {
      const Node &node = nodes[n];
      if (node.op == Op::Input) values_[n] = leaf(count++, numbers_.ids[n]);
      else values_[n] = node.op == Op::And ? value(node.a) & value(node.b) : value(node.a) ^ value(node.b);
    }
  }

  uint64_t value(Lit x) const { return lanes_of(x, values_[node_of(x)]); }

 private:
  static constexpr Node kLeaf{0, 0, Op::Input, 0, 0};
  Numbering numbers_;
  std::vector<uint64_t> values_;

  Lit local(Lit x) {
    if (!numbers_.has(node_of(x))) numbers_.add(node_of(x)), nodes.push_back(kLeaf), leaves++;
    return literal(numbers_[node_of(x)]) | (x & 1);
  }
};

constexpr size_t kMostTabledLeaves = 12;

// Simulates every value of the leaves, 64 at a time, for as long as `holds` is true.
template <class Holds>
bool in_every_row(Window &window, Holds holds) {
  static constexpr uint64_t kCounting[] = {0xaaaaaaaaaaaaaaaa, 0xcccccccccccccccc, 0xf0f0f0f0f0f0f0f0,
                                           0xff00ff00ff00ff00, 0xffff0000ffff0000, 0xffffffff00000000};
  if (window.leaves > kMostTabledLeaves) return false;
  for (uint64_t row = 0; row < uint64_t(1) << window.leaves; row += 64) {
    window.simulate([row](size_t n, Id) { return n < 6 ? kCounting[n] : -(row >> n & 1); });
    if (!holds()) return false;
  }
  return true;
}

// Whether the two roots have the same truth table.
inline bool equal_by_truth_table(Window &window) {
  return in_every_row(window, [&] { return window.value(window.roots.at(0)) == window.value(window.roots.at(1)); });
}
