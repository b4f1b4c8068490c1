// Random simulation, which tells the nodes that may be equal.
#pragma once

#include "../graph.h"

// SplitMix64. The same task always gives the same run.
class Random {
 public:
  uint64_t operator()() {
    uint64_t z = state_ += 0x9e3779b97f4a7c15;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
    z = (z ^ z >> 27) * 0x94d049bb133111eb;
    return z ^ z >> 31;
  }

  // Half of the lanes are mostly zeros, and half mostly ones, which carries a counter far.
  uint64_t skewed() {
    uint64_t rare = (*this)() & (*this)();
    for (uint64_t spared : {0x0ull, 0xfull, 0xffull, 0xfffull, 0xfffffull}) rare &= (*this)() | spared * 0x100000001;
    return rare ^ 0xffffffff00000000;
  }

 private:
  uint64_t state_ = 0;
};

// The last word has skewed inputs.
using Signature = std::array<uint64_t, 4>;

class Signatures {
 public:
  const Signature &operator[](Id id) const { return values_[id]; }
  Id size() const { return Id(values_.size()); }

  // For the graph's next node.
  void add(const Node &node) {
    Signature value;
    if (node.op == Op::Input) value = {random_(), random_(), random_(), random_.skewed()};
    for (size_t n = 0; node.op != Op::Input && n < value.size(); n++) {
      const uint64_t a = lanes_of(node.a, values_[node_of(node.a)][n]), b = lanes_of(node.b, values_[node_of(node.b)][n]);
      value[n] = node.op == Op::And ? a & b : a ^ b;
    }
    values_.push_back(value);
    older_.push_back(0);
  }

  // In the first lane.
  bool value(Lit x) const { return lanes_of(x, values_[node_of(x)][0]) & 1; }
  // The literal of `other` that looks like the node `id`.
  Lit alike(Id id, Id other) const { return literal(other) ^ value(literal(id)) ^ value(literal(other)); }
  bool looks_constant(Id id) const { return normal(id) == Signature{}; }

  // Few lanes tell it from a constant, so it may look like an unrelated node.
  bool is_sparse(Id id) const {
    const int ones = __builtin_popcountll(values_[id][0]) + __builtin_popcountll(values_[id][1]);
    return ones < 6 || ones > 122;
  }

  // The newest node that looks like this one or its complement, or 0; and the one before that.
  Id newest(Id id) { return bucket(id).id; }
  Id older(Id id) const { return older_[id]; }

  void enter(Id id) {
    if (2 * ++entered_ > table_.size()) {
      std::vector<Entry> old(4 * table_.size());
      old.swap(table_);
      for (const Entry &entry : old) {
        size_t at = entry.hash;
        while (entry.id && table_[at & (table_.size() - 1)].id) at++;
        if (entry.id) table_[at & (table_.size() - 1)] = entry;
      }
    }
    older_[id] = std::exchange(bucket(id).id, id);
  }

 private:
  struct Entry {
    Id id = 0;
    uint32_t hash = 0;
  };
  Random random_;
  std::vector<Signature> values_{{}};
  std::vector<Id> older_{0};
  std::vector<Entry> table_ = std::vector<Entry>(1024);
  size_t entered_ = 0;

  Signature normal(Id id) const {
    Signature value = values_[id];
    for (uint64_t &word : value) word ^= -(values_[id][0] & 1);
    return value;
  }

  Entry &bucket(Id id) {
    const Signature value = normal(id);
    uint64_t mixed = 0;
    for (uint64_t word : value) mixed = (mixed ^ mixed >> 32 ^ word) * 0x9e3779b97f4a7c15;
    const uint32_t hash = uint32_t(mixed >> 32);
    for (size_t at = hash;; at++) {
      Entry &entry = table_[at & (table_.size() - 1)];
      if (!entry.id) entry.hash = hash;
      if (!entry.id || (entry.hash == hash && normal(entry.id) == value)) return entry;
    }
  }
};
