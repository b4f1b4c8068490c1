// Trusted. Hands a window to CaDiCaL.
#pragma once

#include <ccadical.h>

#include <chrono>

#include "window.h"

enum class Answer { Unknown = 0, Satisfiable = 10, Unsatisfiable = 20 };

class Sat {
 public:
  using Deadline = std::chrono::steady_clock::time_point;

  Sat(const Window &window, Deadline deadline) : window_(window), deadline_(deadline) {
    ccadical_set_terminate(solver_, &deadline_, [](void *limit) -> int {
      return std::chrono::steady_clock::now() > *static_cast<Deadline *>(limit);
    });
    ccadical_set_option(solver_, "quiet", 1);
    clause({kTrue});
    for (Id id = 1; id < window.nodes.size(); id++) {
      const Lit y = literal(id), a = window.nodes[id].a, b = window.nodes[id].b;
      if (window.nodes[id].op == Op::And) {
        clause({y ^ 1, a}), clause({y ^ 1, b}), clause({y, a ^ 1, b ^ 1});
      } else if (window.nodes[id].op == Op::Xor) {
        clause({y ^ 1, a, b}), clause({y ^ 1, a ^ 1, b ^ 1}), clause({y, a ^ 1, b}), clause({y, a, b ^ 1});
      }
    }
  }
  Sat(const Sat &) = delete;
  ~Sat() { ccadical_release(solver_); }

  // Whether its two roots can differ.
  Answer differ(int conflicts) {
    const Lit a = window_.roots.at(0), b = window_.roots.at(1);
    clause({a, b}), clause({a ^ 1, b ^ 1});
    return solve(conflicts);
  }

  // Whether all its roots can be true.
  Answer satisfy(int conflicts) {
    for (Lit root : window_.roots) clause({root});
    return solve(conflicts);
  }

  // Of the window's node with this number, after a satisfiable answer.
  bool value(Id id) const { return ccadical_val(solver_, int(id) + 1) > 0; }

 private:
  const Window &window_;
  Deadline deadline_;
  CCaDiCaL *solver_ = ccadical_init();

  void clause(std::initializer_list<Lit> literals) {
    for (Lit x : literals) ccadical_add(solver_, (int(node_of(x)) + 1) * (x & 1 ? -1 : 1));
    ccadical_add(solver_, 0);
  }

  Answer solve(int conflicts) {
    ccadical_limit(solver_, "conflicts", conflicts);
    return Answer(ccadical_solve(solver_));
  }
};
