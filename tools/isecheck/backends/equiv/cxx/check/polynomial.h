// Trusted. Shows a = b by rewriting a + b to zero over GF(2), where x * x = x. It takes the highest node x,
// writes the polynomial as x * Q + R, and makes one of two steps. The search only chooses which.
//
//   substitute   x becomes the sum or the product of its fanins
//   split        Q and R must each be zero
#pragma once

#include "../graph.h"

// Its nodes in descending order, and then zeros. With none, it is 1.
using Monomial = std::array<Id, 8>;
using Polynomial = std::vector<Monomial>;

class PolynomialChecker {
 public:
  // False means only that it was not shown within `budget` monomials.
  template <class Splits>
  bool equal(const Graph &graph, Lit a, Lit b, long budget, Splits splits) {
    budget_ = budget;
    Polynomial &sum = levels_[0];
    sum.clear();
    return add(sum, {}, a, kTrue) && add(sum, {}, b, kTrue) && is_zero(graph, 0, splits);
  }

 private:
  // A heap for each depth of splits.
  std::array<Polynomial, 16> levels_;
  long budget_ = 0;

  // False if the product has no room.
  static bool multiply(Monomial &m, Id id) {
    size_t at = 0;
    while (at < m.size() && m[at] > id) at++;
    if (at < m.size() && m[at] == id) return true;
    for (; at < m.size() && id; at++) std::swap(m[at], id);
    return !id;
  }

  // Adds m * a * b, where a complemented node is the node plus 1.
  bool add(Polynomial &sum, const Monomial &m, Lit a, Lit b) {
    for (int x = !node_of(a); x <= int(a & 1); x++) {
      for (int y = !node_of(b); y <= int(b & 1); y++) {
        Monomial term = m;
        if (--budget_ < 0 || !(x || multiply(term, node_of(a))) || !(y || multiply(term, node_of(b)))) return false;
        sum.push_back(term);
        std::push_heap(sum.begin(), sum.end());
      }
    }
    return true;
  }

  template <class Splits>
  bool is_zero(const Graph &graph, size_t depth, Splits &splits) {
    if (depth + 1 == levels_.size()) return false;
    Polynomial &sum = levels_[depth], &q = levels_[depth + 1];
    while (!sum.empty()) {
      const Id top = sum.front()[0];
      // Q comes out in descending order, so equal terms meet, and it is a heap.
      for (q.clear(); !sum.empty() && sum.front()[0] == top; sum.pop_back()) {
        std::pop_heap(sum.begin(), sum.end());
        Monomial rest{};
        std::copy(sum.back().begin() + 1, sum.back().end(), rest.begin());
        if (!q.empty() && q.back() == rest) q.pop_back();
        else q.push_back(rest);
      }
      if (q.empty()) continue;
      if (top == 0) return false;
      const Node &node = graph.nodes[top];
      if (node.op == Op::Input || splits(q)) {
        if (!is_zero(graph, depth + 1, splits)) return false;
        continue;
      }
      for (const Monomial &m : q) {
        const bool fits = node.op == Op::And ? add(sum, m, node.a, node.b)
                                             : add(sum, m, node.a, kTrue) && add(sum, m, node.b, kTrue);
        if (!fits) return false;
      }
    }
    return true;
  }
};
