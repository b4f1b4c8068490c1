// Gives each rule a fault that shows for one input in 2^64. A prover that proves it must not be believed.
#pragma once

#include "goals.h"

// `run` is a graph that the sweeper has copied from, and `bit` one of its nodes.
inline bool refutes_a_planted_fault(Graph &run, Lit bit, Sweeper &sweeper, Goals &goals) {
  const uint64_t rare_value = Random()();
  Word trigger;
  for (uint32_t i = 0; i < 64; i++) trigger.push_back(run.input(kTrigger, i, 0));
  const Lit faulty = run.Xor(bit, run.differ(trigger, constant_word(rare_value, 64)) ^ 1);
  const Execution nowhere;
  const Word pair = sweeper.copy(run, {faulty, bit}, &nowhere);
  Lemmas &rules = sweeper.lemmas;
  const Lit a = pair[0], b = pair[1];
  if (rules.rewriting(a, b, 100'000) || rules.truth_table(a, b, 2000) || rules.adders(a, b) || rules.sat(a, b, 8000, 4000))
    return false;
  const Verdict verdict = goals.decide(sweeper.gate(Op::Xor, a, b), true);
  if (verdict.kind != Verdict::Refuted) return false;
  const std::vector<bool> found = goals.evaluate(sweeper.copy(run, trigger, &nowhere), verdict.witness);
  for (size_t i = 0; i < 64; i++)
    if (found[i] != bool(rare_value >> i & 1)) return false;
  return true;
}
