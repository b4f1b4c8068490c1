// Gates for the arithmetic cells of a netlist. Both programs get the same ones, whichever Sail they came from.
#pragma once

#include "../graph.h"

// As Yosys's cells of these names.
enum class CellType { Add, Sub, Mul, Div, Mod, Lt, Le, Gt, Ge };

class Arithmetic {
 public:
  // How many products and quotients it has built, of words with more than a few unknown bits.
  uint64_t wide_products = 0;

  explicit Arithmetic(Graph &graph) : g_(graph) {}

  // The result has as many bits as `y`. The operands are changed.
  void compute(CellType type, bool is_signed, Word &a, Word &b, Word &y) {
    if (is_signed && a.back() == kFalse && b.back() == kFalse) is_signed = false;
    const bool wraps = type <= CellType::Mul;
    if (!is_signed) strip(a), strip(b);
    const size_t width = wraps ? y.size() : std::max(a.size(), b.size()) + is_signed;
    for (Word *x : {&a, &b}) x->resize(width, is_signed ? x->back() : kFalse);
    uint64_t p, q;
    const bool divides = !wraps && type <= CellType::Mod;
    if ((wraps || (divides && !is_signed)) && as_number(a, p) && as_number(b, q) && (wraps || q)) {
      const uint64_t value = on_numbers(type, p, q);
      for (size_t i = 0; i < y.size(); i++) y[i] = i < 64 && value >> i & 1;
      return;
    }
    const size_t wanted = y.size();
    // A product with one bit is a choice, as C often writes it.
    const bool chooses = type == CellType::Mul && (is_one_bit(a) || is_one_bit(b));
    if ((type == CellType::Mul && !chooses) || divides) wide_products += std::max(unknown_bits(a), unknown_bits(b)) > kNarrowBits;
    if (type == CellType::Add) y = remembered_sum(a, b);
    else if (type == CellType::Sub) y = a, add_to(y, complement(b), kTrue);
    else if (type == CellType::Mul) y = product(a, b);
    else if (divides) y = divide(a, b, is_signed, type == CellType::Mod);
    else {
      if (is_signed) a.back() ^= 1, b.back() ^= 1;
      const bool swapped = type == CellType::Le || type == CellType::Gt;
      y.assign(1, (swapped ? less(b, a) : less(a, b)) ^ (type == CellType::Le || type == CellType::Ge));
      is_signed = false;
    }
    y.resize(wanted, is_signed ? y.back() : kFalse);
  }

  // Unsigned, of equal widths.
  Lit less(const Word &a, const Word &b) {
    // a + b is below a exactly if the addition carried, which is how compilers add wide numbers.
    for (const Sum &sum : recent_)
      if (sum.result == a && (sum.a == b || sum.b == b)) return sum.carry;
    Lit borrow = kFalse;
    for (size_t i = 0; i < a.size(); i++) borrow = g_.Mux(g_.Xor(a[i], b[i]), b[i], borrow);
    return borrow;
  }

 private:
  struct Sum {
    Word a, b, result;
    Lit carry;
  };
  // A product whose factors both have more unknown bits than this is tagged, as is such a quotient.
  static constexpr size_t kNarrowBits = 8;
  static constexpr size_t kRemembered = 48;
  Graph &g_;
  std::vector<Sum> recent_;
  size_t sums_ = 0;

  static uint64_t on_numbers(CellType type, uint64_t p, uint64_t q) {
    switch (type) {
      case CellType::Add: return p + q;
      case CellType::Sub: return p - q;
      case CellType::Mul: return p * q;
      case CellType::Div: return p / q;
      default: return p % q;
    }
  }

  static void strip(Word &x) {
    while (x.size() > 1 && x.back() == kFalse) x.pop_back();
  }

  static Word complement(Word x) {
    for (Lit &bit : x) bit ^= 1;
    return x;
  }

  // Returns the carry.
  Lit add_to(Word &total, const Word &addend, Lit carry, size_t shift = 0) {
    for (size_t i = shift; i < total.size(); i++) {
      const Lit x = total[i], y = addend[i - shift], z = carry;
      if (is_constant(x | y | z)) {
        total[i] = x ^ y ^ z, carry = (x + y + z) / 2;
        continue;
      }
      const Id first = g_.size();
      const Lit half = g_.Xor(x, y);
      total[i] = g_.Xor(half, z);
      if (is_constant(x) || is_constant(y) || is_constant(z)) {
        std::array<Lit, 3> in{x, y, z};
        std::sort(in.begin(), in.end());
        carry = in[0] ? g_.Or(in[1], in[2]) : g_.And(in[1], in[2]);
      } else {
        const Lit both = g_.And(x, y);
        carry = g_.Xor(both, g_.And(half, z));
      }
      if (g_.size() == first) continue;
      for (Id id = first; id < g_.size(); id++)
        g_.nodes[id].marks = kInAdder | kSum * (id == node_of(total[i])) | kCarry * (id == node_of(carry));
      g_.adders.push_back({{x, y, z}, total[i], carry, g_.size()});
    }
    return carry;
  }

  Word remembered_sum(const Word &a, const Word &b) {
    Word result = a;
    const Lit carry = add_to(result, b, kFalse);
    // In an opaque graph, equal literals need not be equal values.
    if (g_.is_opaque()) return result;
    if (recent_.size() < kRemembered) recent_.emplace_back();
    Sum &sum = recent_[sums_++ % kRemembered];
    sum.a = a, sum.b = b, sum.result = result, sum.carry = carry;
    return result;
  }

  static bool is_one_bit(const Word &x) { return size_t(std::count(x.begin(), x.end(), kFalse)) + 1 >= x.size(); }

  static size_t unknown_bits(Word x) {
    std::sort(x.begin(), x.end());
    return std::count_if(x.begin(), std::unique(x.begin(), x.end()), [](Lit bit) { return !is_constant(bit); });
  }

  void tag_as_product(const Word &result, Id first) {
    for (Lit bit : result)
      if (node_of(bit) >= first) g_.nodes[node_of(bit)].tags |= kProduct;
  }

  Word product(const Word &a, const Word &b) {
    const auto zeros = [](const Word &x) { return std::count(x.begin(), x.end(), kFalse); };
    if (zeros(a) > zeros(b)) return product(b, a);
    const Id first = g_.size();
    Word total(a.size()), row(a.size());
    const auto is_known = [](const Word &x) { return std::all_of(x.begin(), x.end(), is_constant); };
    if (g_.is_opaque() && !(is_known(a) && is_known(b))) return Word(a.size(), g_.input(0, 0, 0));
    for (size_t i = 0; i < b.size(); i++) {
      if (b[i] == kFalse) continue;
      for (size_t k = 0; k + i < a.size(); k++) row[k] = g_.And(a[k], b[i]);
      add_to(total, row, kFalse, i);
    }
    if (g_.size() > first && std::min(unknown_bits(a), unknown_bits(b)) > kNarrowBits) tag_as_product(total, first);
    return total;
  }

  Word negated_if(Lit flag, const Word &x) {
    Word result(x.size());
    for (size_t i = 0; i < x.size(); i++) result[i] = g_.Xor(x[i], flag);
    add_to(result, Word(x.size()), flag);
    return result;
  }

  // Rounds towards zero. The Sail uses no result of a division by zero.
  Word divide(const Word &a, const Word &b, bool is_signed, bool remainder) {
    const Id first = g_.size();
    const Lit a_sign = is_signed ? a.back() : kFalse, b_sign = is_signed ? b.back() : kFalse;
    Word quotient = negated_if(a_sign, a), divisor = negated_if(b_sign, b);
    strip(divisor);
    Word rest(divisor.size());
    divisor.push_back(kFalse);
    divisor = complement(divisor);
    for (size_t i = a.size(); i--;) {
      rest.insert(rest.begin(), quotient[i]);
      Word reduced = rest;
      quotient[i] = add_to(reduced, divisor, kTrue);
      rest.pop_back();
      for (size_t k = 0; k < rest.size(); k++) rest[k] = g_.Mux(quotient[i], reduced[k], rest[k]);
    }
    rest.resize(a.size());
    const Word result = remainder ? negated_if(a_sign, rest) : negated_if(g_.Xor(a_sign, b_sign), quotient);
    if (unknown_bits(a) + unknown_bits(b) > 2 * kNarrowBits) tag_as_product(result, first);
    return result;
  }
};
