// The values that an address can take, if a few unknown bits decide it.
#pragma once

#include <optional>

#include "table.h"

struct Addresses {
  Word index;
  // One for each value of the index. Some may be out of the program's reach.
  std::vector<uint64_t> values;
};

// The fewest nodes that decide the bits, looking through the adders that put a table's address to its index.
inline Word index_of(const Graph &g, const Word &bits) {
  Word frontier;
  const auto include = [&](Lit x) {
    const auto at = std::lower_bound(frontier.begin(), frontier.end(), x & ~1u);
    if (!is_constant(x) && (at == frontier.end() || *at != (x & ~1u))) frontier.insert(at, x & ~1u);
  };
  for (Lit bit : bits) include(bit);
  Word best = frontier;
  for (int steps = 0; steps < 600 && frontier.size() <= 2 * bits.size(); steps++) {
    const auto top = std::find_if(frontier.rbegin(), frontier.rend(), [&](Lit x) { return g.at(x).marks & kInAdder; });
    if (top == frontier.rend()) break;
    const Node node = g.at(*top);
    frontier.erase(std::next(top).base());
    include(node.a), include(node.b);
    if (frontier.size() < best.size()) best = frontier;
  }
  return best;
}

inline std::optional<Addresses> enumerate(const Graph &g, const Word &address) {
  const Word leaves = index_of(g, address);
  if (leaves.size() > kMostIndexBits || g.is_opaque()) return std::nullopt;
  TruthTables tables(g, leaves);
  uint64_t fixed = 0;
  for (size_t i = 0; i < address.size(); i++) fixed |= uint64_t(address[i] == kTrue) << i;
  std::vector<uint64_t> values(size_t(1) << leaves.size(), fixed);
  for (size_t i = 0; i < address.size(); i++) {
    if (is_constant(address[i])) continue;
    const Column column = tables.of(address[i]);
    for (size_t k = 0; k < values.size(); k++) values[k] |= uint64_t(column[k]) << i;
  }
  // The index is ordered and complemented as the program has it, so that equal tables get equal gates.
  const size_t lowest = std::min_element(values.begin(), values.end()) - values.begin();
  std::vector<size_t> order(leaves.size());
  for (size_t i = 0; i < order.size(); i++) order[i] = i;
  const auto weight = [&](size_t i) { return std::pair(values[lowest ^ size_t(1) << i], i); };
  std::sort(order.begin(), order.end(), [&](size_t i, size_t j) { return weight(i) < weight(j); });
  Addresses result;
  std::vector<size_t> places{lowest};
  for (size_t i : order) {
    result.index.push_back(leaves[i] ^ (lowest >> i & 1));
    for (size_t k = 0, count = places.size(); k < count; k++) places.push_back(places[k] ^ size_t(1) << i);
  }
  for (size_t place : places) result.values.push_back(values[place]);
  return result;
}
