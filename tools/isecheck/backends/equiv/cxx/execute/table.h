// Gates for a table. Entry k is the one at which bit i of the index is bit i of k.
#pragma once

#include <bitset>
#include <unordered_map>

#include "../graph.h"

constexpr size_t kMostIndexBits = 10;
// One bit of every entry.
using Column = std::bitset<1 << kMostIndexBits>;

// The entries in which bit i of the index is set.
inline const Column &index_column(size_t i) {
  static const auto columns = [] {
    std::array<Column, kMostIndexBits> made;
    for (size_t bit = 0; bit < made.size(); bit++)
      for (size_t k = 0; k < made[bit].size(); k++) made[bit][k] = k >> bit & 1;
    return made;
  }();
  return columns[i];
}

// A table of any values, as f0 ^ x & (f0 ^ f1).
inline Lit select(Graph &g, const Word &index, Word entries) {
  for (size_t i = 0; i < index.size(); i++)
    for (size_t k = 0; k < entries.size(); k++)
      if (k >> i & 1) entries[k] = g.Xor(entries[k], entries[k ^ size_t(1) << i]);
  for (size_t i = 0; i < index.size(); i++)
    for (size_t k = 0; k < entries.size(); k += size_t(2) << i)
      entries[k] = g.Xor(entries[k], g.And(index[i], entries[k | size_t(1) << i]));
  return entries[0];
}

// A table of constants. Each column is a sum of the columns' reduced echelon basis, so an S-box and a table
// that holds linear functions of that S-box get the same gates.
class ConstantTable {
 public:
  ConstantTable(Graph &graph, const Word &index) : g_(graph), index_(index) { small_.fill(kUnset); }

  Word build(std::vector<Column> columns) {
    std::vector<Column> basis;
    const Column used = ~Column() >> (Column().size() - (size_t(1) << index_.size()));
    Word result;
    for (Column &column : columns) {
      result.push_back(column[0]);
      if ((column &= used).none()) continue;
      for (size_t i = 0; i < index_.size(); i++) column ^= (column & ~index_column(i)) << (size_t(1) << i);
      Column rest = column.reset(0);
      for (const Column &known : basis)
        if (rest[known._Find_first()]) rest ^= known;
      if (rest.none()) continue;
      for (Column &known : basis)
        if (known[rest._Find_first()]) known ^= rest;
      basis.push_back(rest);
    }
    std::sort(basis.begin(), basis.end(), [](auto &x, auto &y) { return x._Find_first() < y._Find_first(); });
    for (const Column &known : basis) {
      const Lit value = polynomial(known, 0, index_.size());
      const size_t pivot = known._Find_first();
      for (size_t n = 0; n < columns.size(); n++)
        if (columns[n][pivot]) result[n] = g_.Xor(result[n], value);
    }
    return result;
  }

 private:
  Graph &g_;
  const Word &index_;
  // The polynomials in the lowest three bits, by their coefficients.
  std::array<Lit, 256> small_;

  Lit polynomial(const Column &coefficients, size_t first, size_t variables) {
    if (!variables) return coefficients[first];
    unsigned key = 0;
    for (size_t k = 0; variables <= 3 && k < size_t(1) << variables; k++) key |= coefficients[first + k] << k;
    if (variables <= 3 && small_[key] != kUnset) return small_[key];
    const Lit low = polynomial(coefficients, first, variables - 1);
    const Lit high = polynomial(coefficients, first + (size_t(1) << (variables - 1)), variables - 1);
    const Lit value = g_.Xor(low, g_.And(index_[variables - 1], high));
    if (variables <= 3) small_[key] = value;
    return value;
  }
};

// The truth table of a node over some nodes below it, which must cut it from the inputs.
class TruthTables {
 public:
  TruthTables(const Graph &graph, const Word &index) : g_(graph), columns_{{0, Column()}} {
    for (size_t i = 0; i < index.size(); i++) columns_[node_of(index[i])] = index[i] & 1 ? ~index_column(i) : index_column(i);
  }

  Column of(Lit x) {
    auto found = columns_.find(node_of(x));
    if (found == columns_.end()) {
      const Node &node = g_.at(x);
      if (node.op == Op::Input) throw std::logic_error("a table's index is no cut");
      const Column a = of(node.a), b = of(node.b);
      found = columns_.emplace(node_of(x), node.op == Op::And ? a & b : a ^ b).first;
    }
    return x & 1 ? ~found->second : found->second;
  }

 private:
  const Graph &g_;
  std::unordered_map<Id, Column> columns_;
};
