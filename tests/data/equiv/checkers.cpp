// Holds the trusted checkers against CaDiCaL, and the gates of arithmetic and tables against numbers, on
// seeded random cases. Prints a line for each: its name, its cases, how many it accepted, and how many wrongly.
#include <cstdio>
#include <random>

#include "check/adders.h"
#include "check/bytes.h"
#include "check/polynomial.h"
#include "check/sat.h"
#include "execute/arithmetic.h"
#include "execute/table.h"
#include "search/cones.h"

static std::mt19937_64 draw(1);

struct Tally {
  const char *name;
  int cases = 0, accepted = 0, wrong = 0;
  void note(bool accepts, bool is_right) { cases++, accepted += accepts, wrong += accepts && !is_right; }
  ~Tally() { std::printf("%s %d %d %d\n", name, cases, accepted, wrong); }
};

static bool equal_by_sat(const Graph &g, Lit a, Lit b) {
  Window window;
  window.cut(g, cone_of(g, {a, b}), {a, b});
  return Sat(window, Sat::Deadline::max()).differ(-1) == Answer::Unsatisfiable;
}

static Word inputs(Graph &g, size_t count) {
  Word word;
  while (word.size() < count) word.push_back(g.input(0, 0, 0));
  return word;
}

// One function in two forms. The second may differ where some inputs all have given values.
static std::pair<Lit, Lit> random_pair(Graph &g) {
  const Word in = inputs(g, 2 + draw() % 20);
  Word one = in, other = in;
  for (size_t gates = 1 + draw() % 12; gates--;) {
    const size_t i = draw() % one.size(), j = draw() % one.size();
    const Lit p = draw() & 1, q = draw() & 1, a = other[i] ^ p, b = other[j] ^ q;
    const bool is_and = draw() & 1;
    one.push_back(g.gate(is_and ? Op::And : Op::Xor, one[i] ^ p, one[j] ^ q));
    other.push_back(is_and ? g.Xor(a, g.And(a, b ^ 1)) : g.And(g.Or(a, b), g.And(a, b) ^ 1));
  }
  Lit fault = draw() & 1;
  for (size_t n = draw() % in.size(); n < in.size(); n++) fault = g.And(fault, in[n] ^ (draw() % 8 == 0));
  return {one.back(), g.Xor(other.back(), fault)};
}

static void check_rewriting_and_truth_tables() {
  Tally rewriting{"rewriting"}, tables{"truth-table"};
  PolynomialChecker checker;
  for (int n = 0; n < 1500; n++) {
    Graph g;
    const auto [a, b] = random_pair(g);
    const bool is_equal = equal_by_sat(g, a, b);
    rewriting.note(checker.equal(g, a, b, 1 + draw() % 5000, [](const Polynomial &) { return draw() % 8 == 0; }), is_equal);
    std::vector<Id> inside;
    for (Id id : cone_of(g, {a, b}))
      if (draw() % 32) inside.push_back(id);
    Window window;
    window.cut(g, inside, {a, b});
    tables.note(equal_by_truth_table(window), is_equal);
  }
}

static void check_bytes() {
  Tally tally{"bytes"};
  for (int n = 0; n < 60; n++) {
    Graph g;
    // Bits 6 and 7 are of one byte, and 8 of the next.
    for (uint32_t bit : {0, 5, 6, 7, 8}) g.input(1, bit, 0);
    g.input(2, 0, 0);
    while (g.size() < 60) g.gate(draw() & 1 ? Op::And : Op::Xor, 2 + draw() % (2 * g.size() - 2), 2 + draw() % (draw() % 8 ? 8 : 12));
    ByteFunctions functions;
    for (Id id = 1; id < g.size(); id++) {
      const Lit same = functions.add(g.nodes[id]);
      tally.note(same != literal(id), same == literal(id) || equal_by_sat(g, literal(id), same));
    }
  }
}

static Word computed(Graph &g, CellType type, bool is_signed, Word a, Word b, size_t width) {
  Word y(width);
  Arithmetic(g).compute(type, is_signed, a, b, y);
  return y;
}

// (x + y) + z against x + (y + z), with the multiples that prove it, and then with one thing changed.
static void check_adders() {
  Tally tally{"adders"}, rest{"left-over"};
  Window window;
  AdderChecker checker;
  for (int n = 0; n < 400; n++) {
    Graph g;
    const size_t width = 1 + draw() % 4;
    const auto add = [&](const Word &a, const Word &b) { return computed(g, CellType::Add, false, a, b, width); };
    const Word x = inputs(g, width), y = inputs(g, width), z = inputs(g, width);
    Word changed = z;
    if (draw() % 4 == 0) changed[draw() % width] ^= 1;
    const Word one = add(add(x, y), z), other = add(x, add(y, changed));
    std::vector<Multiple> multiples;
    for (uint32_t k = 0; k < g.adders.size(); k++)
      multiples.push_back({k, (k < 2 * width ? 1 : -1) * (kTopWeight >> (width - 1 - k % width))});
    if (draw() % 4 == 0) multiples[draw() % multiples.size()].factor *= draw() % 4;
    if (draw() % 4 == 0) g.adders[draw() % g.adders.size()].carry = kUnset;
    const Lit a = one.back(), b = other[draw() % 4 ? width - 1 : draw() % width] ^ (draw() % 8 == 0);
    tally.note(checker.equal(g, a, b, multiples), equal_by_sat(g, a, b));
    multiples.resize(draw() % (multiples.size() + 1));
    checker.equal(g, a, b, multiples);
    std::vector<Id> inside = cone_of(g, checker.left());
    if (draw() % 2) inside.erase(inside.begin(), inside.begin() + draw() % (inside.size() + 1));
    rest.note(checker.left_vanishes(g, inside, window), equal_by_sat(g, a, b));
  }
}

// Input k, counted from 0, is bit k of `values`.
static uint64_t evaluated(const Graph &g, const Word &word, uint64_t values) {
  Window window;
  window.cut(g, cone_of(g, word), word);
  window.simulate([&](size_t, Id id) { return -(values >> (id - 1) & 1); });
  uint64_t result = 0;
  for (size_t i = 0; i < word.size(); i++) result |= (window.value(window.roots[i]) & 1) << i;
  return result;
}

static void check_arithmetic() {
  Tally tally{"arithmetic"};
  for (int n = 0; n < 6000; n++) {
    Graph g;
    const size_t widths[] = {1 + draw() % 12, 1 + draw() % 12}, width = 1 + draw() % 20;
    Word operands[] = {inputs(g, widths[0]), inputs(g, widths[1])};
    const uint64_t values = draw() & (draw() % 2 ? draw() : ~0ull);
    const bool is_signed = draw() & 1;
    int64_t numbers[2];
    for (int k = 0; k < 2; k++) {
      for (Lit &bit : operands[k]) bit = draw() % 4 < uint64_t(n % 5) ? Lit(draw() & 1) : bit;
      numbers[k] = int64_t(evaluated(g, operands[k], values));
      if (is_signed && numbers[k] >> (widths[k] - 1)) numbers[k] -= int64_t(1) << widths[k];
    }
    const auto [p, q] = numbers;
    if (!q) continue;
    const int64_t results[] = {p + q, p - q, p * q, p / q, p % q, p < q, p <= q, p > q, p >= q};
    const size_t type = draw() % std::size(results);
    const Word y = computed(g, CellType(type), is_signed, operands[0], operands[1], width);
    tally.note(true, evaluated(g, y, values) == (uint64_t(results[type]) & ((uint64_t(1) << width) - 1)));
  }
}

static void check_tables() {
  Tally tally{"tables"};
  for (int n = 0; n < 300; n++) {
    Graph g;
    const Word index = inputs(g, draw() % (kMostIndexBits + 1));
    const size_t count = size_t(1) << index.size(), at = draw() % count;
    std::vector<Column> columns(1 + draw() % 8);
    Word first_column;
    uint64_t entry = 0;
    for (size_t i = 0; i < columns.size(); i++) {
      for (size_t k = 0; k < count; k++) columns[i][k] = draw() & 1;
      if (i > 1 && draw() % 2) columns[i] = columns[i - 1] ^ columns[i - 2];
      entry |= uint64_t(columns[i][at]) << i;
    }
    for (size_t k = 0; k < count; k++) first_column.push_back(columns[0][k]);
    const Word built = ConstantTable(g, index).build(columns), chosen{select(g, index, first_column)};
    tally.note(true, evaluated(g, built, at) == entry && evaluated(g, chosen, at) == (entry & 1));
  }
}

int main() {
  check_rewriting_and_truth_tables();
  check_adders();
  check_bytes();
  check_arithmetic();
  check_tables();
}
