// Whether an observation can differ between two runs that have the same public inputs and the same verdict.
// The second run is a copy of the first, with secrets and garbage of its own.
#pragma once

#include "goals.h"

struct Leak {
  Verdict verdict;
  // Further pairs of runs, whose operands differ most in size.
  std::vector<Witness> extremes = {};
};

class Leaks {
 public:
  // `rejects` is public: whether a decryption rejected its input.
  Leaks(Sweeper &sweeper, Goals &goals, Lit rejects) : s_(sweeper), g_(sweeper.graph), goals_(goals), rejects_(rejects) {}

  // The observation's literals are those of the swept graph.
  Leak decide(const Observation &seen) {
    Word suspects;
    for (const Word &value : seen.values)
      for (Lit bit : value)
        if (g_.at(bit).tags & (kSecret | kGarbage) && node_of(bit) != node_of(rejects_)) suspects.push_back(bit);
    Word key = suspects;
    key.push_back(seen.path);
    if (suspects.empty() || !decided_.insert(key).second) return {{Verdict::Proved}};
    const auto is_harmless = [&](Lit bit) { return is_decided_by_the_verdict(seen.path, bit); };
    if (std::all_of(suspects.begin(), suspects.end(), is_harmless)) return {{Verdict::Proved}};
    Lit same = kTrue;
    for (Lit bit : suspects) same = And(same, agrees(bit));
    const Lit goal = And(And(And(seen.path, twin(seen.path)), agrees(rejects_)), same ^ 1);
    Leak leak{goals_.decide(goal, true)};
    if (leak.verdict.kind == Verdict::Refuted && seen.values.size() > 1) find_extremes(seen, goal, leak);
    return leak;
  }

  // The same value in the second run.
  Lit twin(Lit x) {
    const auto copy = [&](Lit y) {
      const Node node = g_.at(y);
      if (!(node.tags & (kSecret | kGarbage))) return y;
      return (node.op == Op::Input ? s_.variable(node.a | kOfTheTwin, node.b, node.tags) : twins_.at(node_of(y))) ^ (y & 1);
    };
    if (g_.at(x).op == Op::Input || twins_.count(node_of(x))) return copy(x);
    for (Id id : cone_of(g_, {x})) {
      const Node node = g_.nodes[id];
      if (twins_.count(id)) continue;
      const Lit a = copy(node.a), b = copy(node.b);
      twins_[id] = s_.gate(node.op, a, b);
    }
    return copy(x);
  }

 private:
  Sweeper &s_;
  const Graph &g_;
  Goals &goals_;
  const Lit rejects_;
  std::unordered_map<Id, Lit> twins_;
  std::set<Word> decided_;

  Lit And(Lit a, Lit b) { return s_.gate(Op::And, a, b); }
  Lit agrees(Lit x) { return s_.gate(Op::Xor, x, twin(x)) ^ 1; }

  // On this path, it is a constant, the verdict or its complement.
  bool is_decided_by_the_verdict(Lit path, Lit bit) {
    for (Lit known : {kFalse, kTrue, rejects_, rejects_ ^ 1})
      if (s_.lemmas.sat(And(path, s_.gate(Op::Xor, bit, known)), kFalse, 8000, 4000)) return true;
    return false;
  }

  // A multiplier or a divider ends early on an operand with many leading zeros.
  void find_extremes(const Observation &seen, Lit goal, Leak &leak) {
    const size_t rounds = std::min<size_t>(4096, 100'000'000 / (1 + cone_of(g_, {goal}).size()));
    for (const Word &operand : seen.values) {
      Witness best;
      Lit narrower = goal;
      for (size_t i = operand.size(), zeros = 0; i-- && zeros < 24;) {
        if (is_constant(operand[i])) continue;
        narrower = And(narrower, operand[i] ^ 1);
        if (++zeros % 8) continue;
        if (!goals_.simulate(narrower, rounds)) break;
        best = goals_.found();
      }
      if (!best.empty()) leak.extremes.push_back(best);
    }
  }
};
