// Looks for a proof that two nodes are equal. Every "true" here is the answer of a checker in ../check.
#pragma once

#include <map>

#include "../check/adders.h"
#include "../check/bytes.h"
#include "../check/polynomial.h"
#include "../check/sat.h"
#include "cones.h"
#include "signatures.h"

// How the full adders of a graph are connected.
struct AdderLinks {
  static constexpr uint32_t kNone = ~0u;
  // For each node, an adder whose sum it is. For each adder, those whose carries it takes.
  std::vector<uint32_t> sum_of;
  std::vector<std::array<uint32_t, 3>> carries_from;
};

class Lemmas {
 public:
  // How many lemmas each rule has proved.
  uint64_t by_rewriting = 0, by_truth_table = 0, by_adders = 0, by_sat = 0;

  Lemmas(const Graph &graph, const Signatures &signatures, const AdderLinks &links, const ByteFunctions &bytes,
         Sat::Deadline deadline)
      : g_(graph), signatures_(signatures), links_(links), bytes_(bytes), deadline_(deadline), frontier_(graph),
        reconvergence_(graph) {}

  bool rewriting(Lit a, Lit b, long budget) {
    // If Q is zero, x can stay. That keeps the rewriting above the nodes that both programs share.
    const auto splits = [&](const Polynomial &q) { return q.size() > 1 && looks_zero(q, 0) && looks_zero(q, 1); };
    return count(by_rewriting, polynomials_.equal(g_, a, b, budget, splits));
  }

  // Tries each window that is narrower than the next.
  bool truth_table(Lit a, Lit b, size_t most_gates) {
    for (frontier_.start({a, b}); frontier_.size() <= most_gates; frontier_.grow()) {
      if (frontier_.leaves() <= kMostTabledLeaves && frontier_.size() && (frontier_.is_whole() || frontier_.widens())) {
        window_.cut(g_, frontier_.inside(), {a, b});
        if (count(by_truth_table, equal_by_truth_table(window_))) return true;
      }
      if (frontier_.is_whole() || frontier_.leaves() > 32 + most_gates / 8) break;
    }
    return false;
  }

  // Likewise, on the windows that stay narrowest.
  bool narrow_truth_table(Lit a, Lit b) {
    Reconvergence &cut = reconvergence_;
    for (cut.start({a, b}); cut.leaves() <= kMostTabledLeaves + 4 && cut.inside().size() < 200; cut.grow()) {
      if (cut.is_whole() || cut.widens()) {
        window_.cut(g_, cut.inside(), {a, b});
        if (count(by_truth_table, equal_by_truth_table(window_))) return true;
      }
      if (cut.is_whole()) break;
    }
    return false;
  }

  // A guess: a constant, and up to eight nodes far below x, that add up to it. Else nothing.
  Word affine_terms(Lit x, size_t most_gates) {
    for (frontier_.start({x}); frontier_.size() <= most_gates && !frontier_.is_whole();) {
      frontier_.grow();
      if (frontier_.size() < 256 || frontier_.leaves() > 8 || !(frontier_.is_whole() || frontier_.widens())) continue;
      window_.cut(g_, frontier_.inside(), {x});
      // Lane 0 has no leaf set, the next ones have one each, and the rest are random.
      window_.simulate([&](size_t n, Id) { return random_() << 9 | uint64_t(2) << n; });
      const uint64_t value = window_.value(window_.roots[0]);
      uint64_t rest = value ^ -(value & 1);
      Word terms{Lit(value & 1)};
      for (Id n = 1, leaf = 1; n < window_.nodes.size(); n++)
        if (window_.nodes[n].op == Op::Input && rest >> leaf++ & 1) rest ^= window_.value(literal(n)), terms.push_back(literal(window_.ids()[n]));
      if (!rest) return terms;
    }
    return {};
  }

  // Replaces sums by their operands in the column of a and b, and then each carry by the column below.
  bool adders(Lit a, Lit b) {
    if (sum_of(a) == AdderLinks::kNone || sum_of(b) == AdderLinks::kNone) return false;
    multiples_.clear();
    std::map<Id, int> column;
    column[node_of(a)] += sign(a), column[node_of(b)] -= sign(b);
    while (!column.empty() && column.rbegin()->first) {
      const auto [id, weight] = *column.rbegin();
      column.erase(id);
      if (weight % 2 == 0) continue;
      const uint32_t n = sum_of(literal(id));
      if (multiples_.size() > kMostSummands) return false;
      if (n == AdderLinks::kNone) continue;
      const int factor = weight * sign(g_.adders[n].sum);
      multiples_.push_back({n, factor * kTopWeight});
      // The third is the carry, even where no adder made it, as x is that of x + 1.
      for (size_t k = 0; k < 2; k++)
        if (links_.carries_from[n][k] == AdderLinks::kNone) column[node_of(g_.adders[n].in[k])] += factor * sign(g_.adders[n].in[k]);
    }
    for (size_t done = 0, mended = 0; follow_carries(done), !adders_.equal(g_, a, b, multiples_); mended++) {
      // Where constants meet, a column has no adder, and so the carries do not lead to the columns below.
      const Word left = adders_.left();
      if (left.empty()) return false;
      if (cancels(left)) break;
      const uint32_t n = sum_of(*std::max_element(left.begin(), left.end()));
      if (n == AdderLinks::kNone || mended == kMostMended) return false;
      multiples_.push_back({n, factor_for(n)});
    }
    return count(by_adders, true);
  }

  // The last byte of a message, and the padding, give many terms of few bits, which chance has merged.
  bool cancels(const Word &terms) {
    if (std::all_of(terms.begin(), terms.end(), [&](Lit x) { return is_constant(x) || bytes_.has(x); }))
      return adders_.left_vanishes(g_, cone_of(g_, terms), window_);
    for (frontier_.start(terms); frontier_.size() < 1000 && frontier_.leaves() < 100; frontier_.grow()) {
      const bool is_narrow = frontier_.leaves() <= kMostTabledLeaves && (frontier_.is_whole() || frontier_.widens());
      if (is_narrow && adders_.left_vanishes(g_, frontier_.inside(), window_)) return true;
      if (frontier_.is_whole()) break;
    }
    return false;
  }

  // The multiple of an adder that takes its sum out of what is left. In the top column, the one below has its sign.
  Coefficient factor_for(uint32_t n) const {
    const auto of = [&](uint32_t one) { return adders_.weight(node_of(g_.adders[one].sum)) * sign(g_.adders[one].sum); };
    for (size_t k = 0; k < 3 && of(n) % kTopWeight == 0; k++) {
      const uint32_t from = links_.carries_from[n][k];
      if (from != AdderLinks::kNone && of(from) % kTopWeight) return 2 * of(from) * sign(g_.adders[n].in[k] ^ g_.adders[from].carry);
    }
    return of(n);
  }

  void follow_carries(size_t &done) {
    for (; done < multiples_.size() && done < kMostSummands * 100; done++) {
      const Multiple step = multiples_[done];
      for (size_t k = 0; k < 3 && step.factor % 2 == 0; k++) {
        const uint32_t from = links_.carries_from[step.adder][k];
        if (from != AdderLinks::kNone)
          multiples_.push_back({from, step.factor / 2 * sign(g_.adders[step.adder].in[k] ^ g_.adders[from].carry)});
      }
    }
  }

  // On growing windows, where simulation with free leaves finds no difference.
  bool sat(Lit a, Lit b, size_t most_gates, int conflicts) {
    frontier_.start({a, b});
    for (size_t gates = 16, calls = 0; gates <= most_gates && calls < 4; gates += gates / 2) {
      frontier_.grow_to(gates);
      window_.cut(g_, frontier_.inside(), {a, b});
      window_.simulate([&](size_t, Id) { return random_(); });
      if (window_.value(window_.roots[0]) == window_.value(window_.roots[1])) {
        const Answer answer = solve(conflicts);
        if (answer != Answer::Satisfiable) return count(by_sat, answer == Answer::Unsatisfiable);
        calls++, gates *= 2;
      }
      if (frontier_.is_whole()) break;
    }
    return false;
  }

 private:
  static constexpr size_t kMostSummands = 64, kMostMended = 8;
  const Graph &g_;
  const Signatures &signatures_;
  const AdderLinks &links_;
  const ByteFunctions &bytes_;
  Sat::Deadline deadline_;
  Frontier frontier_;
  Reconvergence reconvergence_;
  Window window_;
  PolynomialChecker polynomials_;
  AdderChecker adders_;
  std::vector<Multiple> multiples_;
  Random random_;
  // By a window's whole structure, which each round repeats.
  std::map<Word, Answer> answers_;

  static bool count(uint64_t &counter, bool proved) { return counter += proved, proved; }
  static int sign(Lit x) { return x & 1 ? -1 : 1; }
  uint32_t sum_of(Lit x) const { return links_.sum_of[node_of(x)]; }

  bool looks_zero(const Polynomial &q, size_t word) const {
    uint64_t sum = 0;
    for (const Monomial &m : q) {
      uint64_t product = ~uint64_t(0);
      for (size_t n = 0; n < m.size() && m[n]; n++) product &= signatures_[m[n]][word];
      sum ^= product;
    }
    return !sum;
  }

  Answer solve(int conflicts) {
    const auto [found, is_new] = answers_.emplace(window_.structure(), Answer::Unknown);
    return is_new ? found->second = Sat(window_, deadline_).differ(conflicts) : found->second;
  }
};
