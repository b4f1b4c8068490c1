// Trusted. Shows a = b for two bits of sums whose terms were added in different orders.
//
// Each full adder gives x + y + z - sum - 2 carry = 0. If T (a - b), plus any multiples of such equations,
// vanishes modulo 2 T, then a - b is even, and so zero. The search chooses the multiples.
#pragma once

#include "window.h"

using Coefficient = __int128;
constexpr Coefficient kTopWeight = Coefficient(1) << 100;

struct Multiple {
  uint32_t adder;
  Coefficient factor;
};

class AdderChecker {
 public:
  bool equal(const Graph &graph, Lit a, Lit b, const std::vector<Multiple> &multiples) {
    numbers_.ids.clear(), form_.clear(), is_whole_ = false;
    add(a, kTopWeight), add(b, -kTopWeight);
    for (const Multiple &multiple : multiples) {
      const FullAdder &adder = graph.adders.at(multiple.adder);
      const Modular factor = multiple.factor;
      for (Lit in : adder.in) add(in, factor);
      add(adder.sum, -factor);
      // A carry that nothing uses is not in the graph.
      if (adder.carry != kUnset) add(adder.carry, -2 * factor);
      else if (!vanishes(2 * factor)) return false;
    }
    is_whole_ = true;
    return std::all_of(form_.begin(), form_.end(), vanishes);
  }

  // The terms that the last call left over. The constant one is kTrue.
  Word left() const {
    Word terms;
    for (Id id : numbers_.ids)
      if (!vanishes(form_[numbers_[id]])) terms.push_back(id ? literal(id) : kTrue);
    return terms;
  }

  // Whether those add up to nothing, for all values of a window's leaves. Then too, a = b.
  bool left_vanishes(const Graph &graph, const std::vector<Id> &inside, Window &window) const {
    const Word terms = left();
    window.cut(graph, inside, terms);
    return is_whole_ && in_every_row(window, [&] {
      for (unsigned lane = 0; lane < 64; lane++) {
        Modular sum = 0;
        for (size_t n = 0; n < terms.size(); n++) sum += (window.value(window.roots[n]) >> lane & 1) * form_[numbers_[node_of(terms[n])]];
        if (!vanishes(sum)) return false;
      }
      return true;
    });
  }

  // For the search: a node's coefficient, from -T up to T.
  Coefficient weight(Id id) const {
    return numbers_.has(id) ? Coefficient((form_[numbers_[id]] + kTopWeight) % (2 * kTopWeight)) - kTopWeight : 0;
  }

 private:
  // It wraps at a multiple of 2 T.
  using Modular = unsigned __int128;
  Numbering numbers_;
  // Node 0 has the constant term.
  std::vector<Modular> form_;
  // Whether it has every term of every multiple.
  bool is_whole_ = false;

  static bool vanishes(Modular x) { return x % (2 * kTopWeight) == 0; }

  Modular &coefficient(Id id) {
    if (!numbers_.has(id)) numbers_.add(id), form_.push_back(0);
    return form_[numbers_[id]];
  }

  // A complemented node is 1 minus the node.
  void add(Lit x, Modular factor) {
    if (x & 1) coefficient(0) += factor;
    if (node_of(x)) coefficient(node_of(x)) += x & 1 ? -factor : factor;
  }
};
