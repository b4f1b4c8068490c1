// A graph of AND and XOR nodes. A node's fanins have lower numbers than the node itself.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

using Id = uint32_t;
// Twice a node's number, plus one if it is complemented. Node 0 is the constant false.
using Lit = uint32_t;
// Lowest bit first.
using Word = std::vector<Lit>;

constexpr Lit kFalse = 0, kTrue = 1, kUnset = ~0u;

inline Id node_of(Lit x) { return x >> 1; }
inline Lit literal(Id id) { return id << 1; }
inline bool is_constant(Lit x) { return x <= kTrue; }
inline uint64_t lanes_of(Lit x, uint64_t node_value) { return node_value ^ -uint64_t(x & 1); }

enum class Op : uint8_t { Input, And, Xor };

// A node has the tags of its fanins.
enum Tag : uint8_t { kSecret = 1, kGarbage = 2, kProduct = 4 };
// These are a node's own.
enum Mark : uint8_t { kInAdder = 1, kSum = 2, kCarry = 4, kOfReference = 8, kRare = 16 };

struct Node {
  // Of an input: the number of its name, and its bit.
  Lit a, b;
  Op op;
  uint8_t tags, marks;
};

// x + y + z = sum + 2 carry, over the integers.
struct FullAdder {
  std::array<Lit, 3> in;
  Lit sum, carry;
  // The graph's size once it was built.
  Id end;
};

// The work is past a limit of memory or time.
struct Exhausted : std::runtime_error {
  using runtime_error::runtime_error;
};

class Graph {
 public:
  // An opaque graph has one node, which stands for every value that is not constant.
  enum class Kind { Plain, Hashed, Opaque };
  static constexpr Id kMostNodes = 60'000'000;

  std::vector<Node> nodes{{0, 0, Op::Input, 0, kOfReference}};
  std::vector<FullAdder> adders;

  explicit Graph(Kind kind = Kind::Plain) : kind_(kind) {
    if (kind == Kind::Opaque) nodes.push_back({0, 0, Op::Input, kSecret, 0});
    if (kind == Kind::Hashed) table_.resize(1024);
  }

  Id size() const { return Id(nodes.size()); }
  bool is_opaque() const { return kind_ == Kind::Opaque; }
  const Node &at(Lit x) const { return nodes[node_of(x)]; }

  Lit input(uint32_t name, uint32_t bit, uint8_t tags) {
    return is_opaque() ? kUnknown : append({name, bit, Op::Input, tags, 0});
  }

  Lit And(Lit a, Lit b) {
    if (a > b) std::swap(a, b);
    if (is_constant(a)) return a ? b : kFalse;
    if (is_opaque()) return kUnknown;
    if (node_of(a) == node_of(b)) return a == b ? a : kFalse;
    return make(Op::And, a, b);
  }

  Lit Xor(Lit a, Lit b) {
    if (a > b) std::swap(a, b);
    if (is_constant(a)) return a ^ b;
    if (is_opaque()) return kUnknown;
    const Lit sign = (a ^ b) & 1;
    a &= ~1u, b &= ~1u;
    if (a == b) return sign;
    const Node &upper = at(b);
    if (upper.op == Op::Xor && (upper.a == a || upper.b == a)) return upper.a ^ upper.b ^ a ^ sign;
    return make(Op::Xor, a, b) ^ sign;
  }

  Lit gate(Op op, Lit a, Lit b) { return op == Op::And ? And(a, b) : Xor(a, b); }
  Lit Or(Lit a, Lit b) { return And(a ^ 1, b ^ 1) ^ 1; }

  Lit Mux(Lit select, Lit then, Lit otherwise) {
    if (is_constant(select)) return select ? then : otherwise;
    return Xor(otherwise, And(select, Xor(then, otherwise)));
  }

  Lit any(const Word &bits) {
    Lit result = kFalse;
    for (Lit bit : bits) result = Or(result, bit);
    return result;
  }

  Lit differ(const Word &a, const Word &b) {
    Lit result = kFalse;
    for (size_t i = 0; i < a.size(); i++) result = Or(result, Xor(a[i], b.at(i)));
    return result;
  }

  // Forgets the later nodes of a plain graph.
  void truncate(Id count) {
    nodes.resize(count);
    while (!adders.empty() && adders.back().end > count) adders.pop_back();
  }

 private:
  static constexpr Lit kUnknown = 2;
  Kind kind_;
  std::vector<std::array<Id, 4>> fanouts_;
  std::vector<Id> table_;
  size_t hashed_ = 0;

  Lit append(const Node &node) {
    if (nodes.size() >= kMostNodes) throw Exhausted("the graph has more than 60 million nodes");
    nodes.push_back(node);
    return literal(size() - 1);
  }

  Id &bucket(Op op, Lit a, Lit b) {
    const size_t mask = table_.size() - 1;
    for (size_t at = ((uint64_t(a) << 32 | b) + unsigned(op)) * 0x9e3779b97f4a7c15 >> 34;; at++) {
      Id &id = table_[at & mask];
      if (!id || (nodes[id].a == a && nodes[id].b == b && nodes[id].op == op)) return id;
    }
  }

  Lit make(Op op, Lit a, Lit b) {
    const Node node{a, b, op, uint8_t(at(a).tags | at(b).tags), 0};
    return kind_ == Kind::Plain ? append(node) : find_or_append(node);
  }

  // The first few fanouts of a node's higher fanin are listed with that fanin, which is likely in the cache.
  Lit find_or_append(const Node &node) {
    if (fanouts_.size() < nodes.size()) fanouts_.resize(nodes.size() + 4096);
    for (Id &id : fanouts_[node_of(node.b)]) {
      if (!id) id = node_of(append(node));
      if (nodes[id].a == node.a && nodes[id].b == node.b && nodes[id].op == node.op) return literal(id);
    }
    if (2 * hashed_ > table_.size())
      for (Id id : std::exchange(table_, std::vector<Id>(4 * table_.size())))
        if (id) bucket(nodes[id].op, nodes[id].a, nodes[id].b) = id;
    Id &id = bucket(node.op, node.a, node.b);
    if (!id) id = node_of(append(node)), hashed_++;
    return literal(id);
  }
};

// Gives nodes the numbers 0, 1, 2 and so on, and is emptied in constant time.
class Numbering {
 public:
  std::vector<Id> ids;

  bool has(Id id) const { return id < number_.size() && number_[id] < ids.size() && ids[number_[id]] == id; }
  uint32_t operator[](Id id) const { return number_[id]; }

  uint32_t add(Id id) {
    if (id >= number_.size()) number_.resize(2 * size_t(id) + 64);
    ids.push_back(id);
    return number_[id] = uint32_t(ids.size() - 1);
  }

 private:
  std::vector<uint32_t> number_;
};

inline Word constant_word(uint64_t value, size_t width) {
  Word word(width);
  for (size_t i = 0; i < width && i < 64; i++) word[i] = value >> i & 1;
  return word;
}

// Whether all of at most 64 bits are constant.
inline bool as_number(const Lit *bits, size_t width, uint64_t &value) {
  Lit all = 0;
  value = 0;
  for (size_t i = 0; i < width; i++) all |= bits[i], value |= uint64_t(bits[i] & 1) << (i & 63);
  return is_constant(all) && width <= 64;
}
inline bool as_number(const Word &word, uint64_t &value) { return as_number(word.data(), word.size(), value); }
