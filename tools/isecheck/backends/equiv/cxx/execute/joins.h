// Where the two ways of a branch meet again. A wrong answer costs time, and never soundness.
#pragma once

#include <functional>
#include <map>

#include "../graph.h"

// Stands for the return from the function. No pc is odd.
constexpr uint64_t kReturn = 1;
using Successors = std::function<std::vector<uint64_t>(uint64_t pc)>;

// The branch's immediate post-dominator.
inline uint64_t join_of(uint64_t branch, const Successors &successors) {
  std::map<uint64_t, std::vector<uint64_t>> edges{{kReturn, {}}};
  // A shortest way to the return that avoids an address, last address first.
  const auto way_out = [&](uint64_t avoided) {
    std::map<uint64_t, uint64_t> parent{{branch, branch}};
    std::vector<uint64_t> queue{branch}, way;
    for (size_t n = 0; n < queue.size() && !parent.count(kReturn); n++) {
      const uint64_t pc = queue[n];
      if (!edges.count(pc)) edges[pc] = successors(pc);
      for (uint64_t next : edges[pc])
        if (next != avoided && parent.emplace(next, pc).second) queue.push_back(next);
    }
    for (uint64_t pc = kReturn; parent.count(pc) && pc != branch; pc = parent[pc]) way.push_back(pc);
    return way;
  };
  const std::vector<uint64_t> way = way_out(branch);
  for (size_t n = way.size(); n-- > 1;)
    if (way_out(way[n]).empty()) return way[n];
  return kReturn;
}
