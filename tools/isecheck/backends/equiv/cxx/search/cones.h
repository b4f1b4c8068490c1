// Ways to choose the inside of a window.
#pragma once

#include "../graph.h"

// Grows downwards from some roots, highest node first.
class Frontier {
 public:
  explicit Frontier(const Graph &graph) : g_(graph) {}

  void start(const Word &roots) {
    seen_.ids.clear(), gates_.clear(), taken_.clear(), inputs_ = 0;
    seen_.add(0);
    for (Lit root : roots) include(root);
  }

  bool is_whole() const { return gates_.empty(); }
  size_t leaves() const { return gates_.size() + inputs_; }
  size_t size() const { return taken_.size(); }
  // In ascending order.
  const std::vector<Id> &inside() { return inside_.assign(taken_.rbegin(), taken_.rend()), inside_; }

  // Whether the next step adds a leaf.
  bool widens() const {
    const Node &node = g_.nodes[gates_.front()];
    return !seen_.has(node_of(node.a)) && !seen_.has(node_of(node.b));
  }

  void grow() {
    std::pop_heap(gates_.begin(), gates_.end());
    taken_.push_back(gates_.back());
    gates_.pop_back();
    include(g_.nodes[taken_.back()].a), include(g_.nodes[taken_.back()].b);
  }

  void grow_to(size_t count) {
    while (!is_whole() && size() < count) grow();
  }

 private:
  const Graph &g_;
  Numbering seen_;
  std::vector<Id> gates_, taken_, inside_;
  size_t inputs_ = 0;

  void include(Lit x) {
    if (seen_.has(node_of(x))) return;
    seen_.add(node_of(x));
    if (g_.at(x).op == Op::Input) return void(inputs_++);
    gates_.push_back(node_of(x));
    std::push_heap(gates_.begin(), gates_.end());
  }
};

// Grows where that adds the fewest leaves, and then nearest to the roots. So it finds the inputs of an S-box
// of which an earlier call has made a part, whose nodes lie below some of those inputs.
class Reconvergence {
 public:
  explicit Reconvergence(const Graph &graph) : g_(graph) {}

  void start(const Word &roots) {
    seen_.ids.clear(), leaves_.clear(), inside_.clear();
    seen_.add(0);
    for (Lit root : roots) include(root);
  }

  size_t leaves() const { return leaves_.size(); }
  // In ascending order.
  const std::vector<Id> &inside() const { return inside_; }
  bool is_whole() const { return leaves_.empty() || cost(*next()) == kNever; }
  bool widens() const { return cost(*next()) > 1; }

  void grow() {
    const auto chosen = next();
    const Id id = *chosen;
    leaves_.erase(chosen);
    inside_.insert(std::upper_bound(inside_.begin(), inside_.end(), id), id);
    include(g_.nodes[id].a), include(g_.nodes[id].b);
  }

 private:
  static constexpr int kNever = 3;
  const Graph &g_;
  Numbering seen_;
  // The leaves are in the order in which they were met.
  std::vector<Id> leaves_, inside_;

  int cost(Id id) const {
    const Node &node = g_.nodes[id];
    return node.op == Op::Input ? kNever : !seen_.has(node_of(node.a)) + !seen_.has(node_of(node.b));
  }

  std::vector<Id>::const_iterator next() const {
    return std::min_element(leaves_.begin(), leaves_.end(), [&](Id x, Id y) { return cost(x) < cost(y); });
  }

  void include(Lit x) {
    if (!seen_.has(node_of(x))) seen_.add(node_of(x)), leaves_.push_back(node_of(x));
  }
};

// The gates below some roots in ascending order, without those that have one of the marks `stops`.
inline std::vector<Id> cone_of(const Graph &g, const Word &roots, uint8_t stops = 0) {
  std::vector<bool> seen(g.size());
  std::vector<Id> found;
  const auto include = [&](Lit x) {
    if (seen[node_of(x)] || g.at(x).op == Op::Input || g.at(x).marks & stops) return;
    seen[node_of(x)] = true;
    found.push_back(node_of(x));
  };
  for (Lit root : roots) include(root);
  for (size_t n = 0; n < found.size(); n++) include(g.nodes[found[n]].a), include(g.nodes[found[n]].b);
  std::sort(found.begin(), found.end());
  return found;
}
