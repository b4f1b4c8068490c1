// Trusted. The whole truth table of each node that depends on one byte of the inputs alone, however deep it is.
// The last block of a message may have a single unknown byte, on which all of a hash's schedule then depends.
#pragma once

#include <map>

#include "../graph.h"

class ByteFunctions {
 public:
  // For each node of the graph in turn. Gives the first literal that has its truth table, or else its own.
  Lit add(const Node &node) {
    const Lit own = literal(Id(functions_.size()));
    functions_.push_back(nullptr);
    Function f{};
    if (node.op == Op::Input) {
      f[kByte] = uint64_t(node.a) << 32 | node.b / 8;
      for (unsigned row = 0; row < 256; row++) f[row / 64] |= uint64_t(row >> node.b % 8 & 1) << row % 64;
    } else {
      const Function *a = functions_[node_of(node.a)], *b = functions_[node_of(node.b)];
      if (!a || !b || (*a)[kByte] != (*b)[kByte]) return own;
      f[kByte] = (*a)[kByte];
      for (size_t n = 0; n < kByte; n++) {
        const uint64_t x = lanes_of(node.a, (*a)[n]), y = lanes_of(node.b, (*b)[n]);
        f[n] = node.op == Op::And ? x & y : x ^ y;
      }
    }
    const auto entry = first_.emplace(f, own).first;
    functions_.back() = &entry->first;
    first_.emplace(Function{~f[0], ~f[1], ~f[2], ~f[3], f[kByte]}, entry->second ^ 1);
    if (!(f[0] | f[1] | f[2] | f[3]) || !~(f[0] & f[1] & f[2] & f[3])) return Lit(f[0] & 1);
    return node.op == Op::Input ? own : entry->second;
  }

  bool has(Lit x) const { return functions_[node_of(x)]; }

 private:
  // 256 rows, and then which byte.
  using Function = std::array<uint64_t, 5>;
  static constexpr size_t kByte = 4;
  std::map<Function, Lit> first_;
  std::vector<const Function *> functions_{nullptr};
};
