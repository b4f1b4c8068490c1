// Decides whether a literal of the swept graph can be true, and finds inputs that make it so.
#pragma once

#include "sweeper.h"

// The value of each input that matters, by its node.
using Witness = std::map<Id, bool>;

struct Verdict {
  enum { Proved, Refuted, Open } kind;
  Witness witness = {};
};

class Goals {
 public:
  Goals(Sweeper &sweeper, const Task &task) : s_(sweeper), g_(sweeper.graph), task_(task), frontier_(g_) {}

  // Proved means that the goal is false for all inputs. Only with `insists` does SAT get long.
  Verdict decide(Lit goal, bool insists) {
    if (goal == kFalse) return {Verdict::Proved};
    if (goal == kTrue) return {Verdict::Refuted};
    // What is left of a right implementation rests on no property of the reference's values.
    const std::vector<Id> own = cone_of(g_, {goal}, kOfReference);
    if (own.size() < kSmallCone && is_false_on(own, goal)) return {Verdict::Proved};
    if (simulate(goal, 16)) return {Verdict::Refuted, found_};
    const std::vector<Id> whole = cone_of(g_, {goal});
    // A message of one byte leaves few cases, but so many chance equalities that the sweep loses its way.
    window_.cut(g_, whole, {goal, kFalse});
    if (equal_by_truth_table(window_)) return {Verdict::Proved};
    if (!insists && whole.size() > kSmallCone / 10) return {Verdict::Open};
    // SAT is no use on a wide product, so it gets one short turn.
    insists &= !(g_.at(goal).tags & kProduct);
    if (forge(goal, whole)) return {Verdict::Refuted, found_};
    for (int conflicts : {300, 10'000, 200'000}) {
      for (const OpenLemma &lemma : open_lemmas(whole, conflicts > 10'000 ? 1 : 4)) {
        const Lit differs = s_.gate(Op::Xor, lemma.node, lemma.twin);
        const bool parts = solve(cone_of(g_, {differs}), {differs, kFalse}, conflicts) == Answer::Satisfiable ||
                           (conflicts == 300 && work_backwards(differs));
        if (parts && simulate(goal, 4, found_)) return {Verdict::Refuted, found_};
      }
      if (whole.size() < kSmallCone || insists) {
        const Answer answer = solve(whole, {goal, kFalse}, int(conflicts / (1 + whole.size() / kLargeCone)));
        if (answer == Answer::Unsatisfiable) return {Verdict::Proved};
        const bool found = answer == Answer::Satisfiable || (conflicts == 300 && work_backwards(goal));
        if (found && simulate(goal, 1, found_)) return {Verdict::Refuted, found_};
      }
      if (!insists) break;
    }
    return {Verdict::Open};
  }

  // Random inputs, but for those that are `fixed`. On success, found() has them all.
  bool simulate(Lit goal, size_t rounds, const Witness fixed = {}) {
    window_.cut(g_, cone_of(g_, {goal}), {goal});
    for (size_t round = 0; round < rounds; round++) {
      window_.simulate([&](size_t, Id id) {
        if (const auto known = fixed.find(id); known != fixed.end()) return -uint64_t(known->second);
        const uint64_t value = round % 4 == 3 ? random_.skewed() : random_();
        // Half of the tags are right, and some are nearly so.
        return g_.nodes[id].a % kOfTheTwin == kForgery ? value & 0x5555555555555555 : value;
      });
      if (const uint64_t lanes = window_.value(window_.roots[0])) {
        found_ = fixed;
        for (Id n = 1; n < window_.nodes.size(); n++)
          if (window_.nodes[n].op == Op::Input) found_[window_.ids()[n]] = window_.value(literal(n)) & lanes & -lanes;
        return true;
      }
    }
    return false;
  }

  const Witness &found() const { return found_; }

  // Inputs that the witness lacks are zero.
  std::vector<bool> evaluate(const Word &bits, const Witness &witness) {
    window_.cut(g_, cone_of(g_, bits), bits);
    window_.simulate([&](size_t, Id id) { return -uint64_t(witness.count(id) && witness.at(id)); });
    std::vector<bool> values;
    for (Lit root : window_.roots) values.push_back(window_.value(root) & 1);
    return values;
  }

  // The first few on which a cone rests.
  std::vector<OpenLemma> open_lemmas(const std::vector<Id> &cone, size_t most) const {
    std::vector<OpenLemma> found;
    for (const OpenLemma &lemma : s_.open)
      if (found.size() < most && std::binary_search(cone.begin(), cone.end(), node_of(lemma.node))) found.push_back(lemma);
    return found;
  }

 private:
  static constexpr size_t kSmallCone = 30'000, kLargeCone = 20'000;
  Sweeper &s_;
  const Graph &g_;
  const Task &task_;
  Frontier frontier_;
  Window window_;
  Random random_;
  Witness found_;
  std::set<Word> proved_;

  void keep_leaves(const Sat &sat) {
    found_.clear();
    for (Id n = 1; n < window_.nodes.size(); n++)
      if (window_.nodes[n].op == Op::Input) found_[window_.ids()[n]] = sat.value(n);
  }

  Answer solve(const std::vector<Id> &inside, const Word &pair, int conflicts) {
    task_.check_deadline();
    window_.cut(g_, inside, pair);
    Sat sat(window_, task_.deadline);
    const Answer answer = sat.differ(conflicts);
    if (answer == Answer::Satisfiable) keep_leaves(sat);
    return answer;
  }

  // Many calls leave windows of one structure, so those that are proved are kept.
  bool is_false_on(const std::vector<Id> &inside, Lit goal) {
    window_.cut(g_, inside, {goal, kFalse});
    window_.simulate([&](size_t, Id) { return random_(); });
    if (window_.value(window_.roots[0])) return false;
    const Word key = window_.structure();
    if (!proved_.count(key) && solve(inside, {goal, kFalse}, 5000) != Answer::Unsatisfiable) return false;
    proved_.insert(key);
    return true;
  }

  // With every input but the tag's mask fixed, SAT finds the tag that a wrong implementation accepts.
  bool forge(Lit goal, const std::vector<Id> &cone) {
    window_.cut(g_, cone, {goal});
    Word wanted{goal};
    for (Id id : window_.ids())
      if (id && g_.nodes[id].op == Op::Input && g_.nodes[id].a % kOfTheTwin != kForgery) wanted.push_back(literal(id) ^ (random_() & 1));
    if (wanted.size() == window_.leaves + 1) return false;
    window_.cut(g_, cone, wanted);
    Sat sat(window_, task_.deadline);
    if (sat.satisfy(2000) != Answer::Satisfiable) return false;
    keep_leaves(sat);
    return simulate(goal, 1, found_);
  }

  // Inverts a permutation, which SAT cannot do at once: solves the last stretch of gates, keeps the values
  // halfway down it, and goes on from those. The lower half makes them values that the program can have.
  bool work_backwards(Lit goal) {
    for (size_t stretch : {1200, 5000, 16000}) {
      for (Word wanted{goal};;) {
        task_.check_deadline();
        frontier_.start(wanted);
        frontier_.grow_to(stretch);
        const std::vector<Id> upper = frontier_.inside();
        frontier_.grow_to(2 * stretch);
        window_.cut(g_, frontier_.inside(), wanted);
        Sat sat(window_, task_.deadline);
        if (sat.satisfy(3000) != Answer::Satisfiable) break;
        if (frontier_.is_whole()) return keep_leaves(sat), true;
        std::set<Id> needed;
        for (Lit root : wanted) needed.insert(node_of(root));
        for (Id id : upper) needed.insert({node_of(g_.nodes[id].a), node_of(g_.nodes[id].b)});
        for (Id id : upper) needed.erase(id);
        wanted.clear();
        for (Id n = 1; n < window_.nodes.size(); n++)
          if (needed.count(window_.ids()[n])) wanted.push_back(literal(window_.ids()[n]) ^ !sat.value(n));
      }
    }
    return false;
  }
};
