// Masked code has no value of the reference, but pairs of results whose XOR is one.
#pragma once

#include <unordered_set>

#include "sweeper.h"

// 64 values of each node of a run, for the inputs of the first word of the signatures.
inline std::vector<uint64_t> simulate_run(const Graph &run, Sweeper &sweeper) {
  std::vector<uint64_t> values(run.size());
  for (Id id = 1; id < run.size(); id++) {
    const Node &node = run.nodes[id];
    if (node.op == Op::Input) {
      const Lit variable = sweeper.variable(node.a, node.b, node.tags);
      values[id] = sweeper.signatures[node_of(variable)][0];
      continue;
    }
    const uint64_t a = lanes_of(node.a, values[node_of(node.a)]), b = lanes_of(node.b, values[node_of(node.b)]);
    values[id] = node.op == Op::And ? a & b : a ^ b;
  }
  return values;
}

// The reference's nodes are those before `first_own`, and have been copied.
inline void find_partners(const Graph &run, Id first_own, const Execution &execution, Sweeper &sweeper) {
  constexpr size_t kLookBack = 160;
  const std::vector<uint64_t> values = simulate_run(run, sweeper);
  const auto normal = [](uint64_t value) { return value ^ -(value & 1); };
  std::unordered_set<uint64_t> plain{0};
  for (Id id = 1; id < first_own && id < sweeper.image.size(); id++)
    if (sweeper.image[id] != kUnset) plain.insert(normal(values[id]));
  const auto is_plain = [&](Lit x, Lit y) { return plain.count(normal(values[node_of(x)] ^ values[node_of(y)])); };
  std::vector<const Word *> shares;
  Id newest = first_own;
  for (const auto &[pc, word] : execution.results) {
    if (is_plain(word[0], kFalse)) continue;
    const Id before = std::exchange(newest, std::max(newest, node_of(*std::max_element(word.begin(), word.end()))));
    for (size_t back = 1; node_of(word[0]) > before && back <= std::min(kLookBack, shares.size()); back++) {
      const Word &other = *shares[shares.size() - back];
      if (node_of(word[0]) == node_of(other[0]) || !std::equal(word.begin(), word.end(), other.begin(), is_plain)) continue;
      for (size_t i = 0; i < word.size(); i++)
        if (node_of(word[i]) > node_of(other[i])) sweeper.partners[node_of(word[i])] = other[i];
      break;
    }
    shares.push_back(&word);
  }
}
