// What is to be proved, as backends/equiv/task.py writes it: words and numbers between spaces.
#pragma once

#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <unordered_map>

#include "graph.h"

class Reader {
 public:
  explicit Reader(const std::string &path) {
    FILE *file = std::fopen(path.c_str(), "rb");
    if (!file) throw std::runtime_error("cannot read " + path);
    char block[1 << 16];
    while (size_t count = std::fread(block, 1, sizeof block, file)) text_.append(block, count);
    std::fclose(file);
  }

  // "-" stands for an empty word.
  std::string word() {
    const size_t start = text_.find_first_not_of(" \n", at_);
    if (start == text_.npos) throw std::runtime_error("an input file ends early");
    at_ = std::min(text_.find_first_of(" \n", start), text_.size());
    return text_[start] == '-' && at_ == start + 1 ? "" : text_.substr(start, at_ - start);
  }

  uint64_t number() { return std::strtoull(word().c_str(), nullptr, 10); }

  std::string bytes() {
    const std::string digits = word();
    const auto value = [](char digit) { return digit <= '9' ? digit - '0' : digit - 'a' + 10; };
    std::string result(digits.size() / 2, 0);
    for (size_t i = 0; i < result.size(); i++) result[i] = char(16 * value(digits[2 * i]) + value(digits[2 * i + 1]));
    return result;
  }

  // A count, and then so many items.
  template <class Item>
  std::vector<Item> list() {
    std::vector<Item> items;
    for (uint64_t count = number(); count; count--) {
      if constexpr (std::is_integral_v<Item>) items.push_back(Item(number()));
      else items.emplace_back(*this);
    }
    return items;
  }

 private:
  std::string text_;
  size_t at_ = 0;
};

// The members of these are read in the order in which they stand.

struct Section {
  Reader &in;
  uint64_t start = in.number(), size = in.number();
  bool writable = in.number();
  // Zeros follow these.
  std::string bytes = in.bytes();
  explicit Section(Reader &reader) : in(reader) {}
};

// One that lives in its function's frame.
struct Variable {
  Reader &in;
  // Whether the offset, which may be negative, is from the top of the frame rather than from sp.
  bool from_top = in.number();
  uint64_t offset = in.number(), size = in.number();
  explicit Variable(Reader &reader) : in(reader) {}
};

struct Function {
  Reader &in;
  uint64_t start = in.number(), size = in.number();
  std::vector<Variable> variables = in.list<Variable>();
  explicit Function(Reader &reader) : in(reader) {}
};

struct Program {
  Reader &in;
  // The addresses of isecheck_call, isecheck_measured and isecheck_trampoline.
  uint64_t entry = in.number(), measured = in.number(), trampoline = in.number();
  std::vector<Section> sections = in.list<Section>();
  // Bytes of its own data that may hold anything on entry, in ascending order.
  std::vector<uint64_t> loose = in.list<uint64_t>();
  // Those that may lead to the measured call, if their variables are known.
  std::vector<Function> functions = in.list<Function>();
  explicit Program(Reader &reader) : in(reader) {}
};

struct Unit {
  Reader &in;
  std::string netlist = in.word();
  // On entry, lowest bit first: 0, 1, or x for any value.
  std::string state = in.word();
  explicit Unit(Reader &reader) : in(reader) {}
};

// A word that a unit decodes, with the numbers of its registers.
struct UnitWord {
  Reader &in;
  uint64_t word = in.number(), unit = in.number();
  std::vector<unsigned> sources = in.list<unsigned>(), destinations = in.list<unsigned>();
  explicit UnitWord(Reader &reader) : in(reader) {}
};

struct Buffer {
  Reader &in;
  std::string name = in.word();
  // `room` is how much of it may be written.
  uint64_t start = in.number(), size = in.number(), room = in.number();
  explicit Buffer(Reader &reader) : in(reader) {}
};

// A request of arch-tests/harness/driver.h. A later buffer's contents replace an earlier one's.
struct Request {
  Reader &in;
  std::string header = in.bytes();
  uint64_t most_steps = in.number();
  std::vector<Buffer> buffers = in.list<Buffer>();
  explicit Request(Reader &reader) : in(reader) {}
};

struct Call {
  Reader &in;
  uint64_t number = in.number();
  // "same" must give the reference's output. "decrypt" is given that output, with any change to its tag.
  // "truncated" is given less than a tag.
  std::string kind = in.word();
  // The names of the checks that it counts for, or nothing.
  std::string equality = in.word(), forgery = in.word(), timing = in.word();
  // Whether it must leave no plaintext of a forgery.
  bool withholds = in.number();
  Request request{in};
  explicit Call(Reader &reader) : in(reader) {}
};

// A little-endian number in a kernel's input.
struct Bound {
  Reader &in;
  std::string largest = in.bytes();
  explicit Bound(Reader &reader) : in(reader) {}
};

// One call of the reference, and the calls that are compared with it.
struct Case {
  Reader &in;
  Request reference{in};
  std::vector<Bound> bounds = in.list<Bound>();
  std::vector<Call> calls = in.list<Call>();
  explicit Case(Reader &reader) : in(reader) {}
};

struct Task {
  Reader &in;
  unsigned xlen = unsigned(in.number());
  std::chrono::steady_clock::time_point deadline =
      std::chrono::steady_clock::now() + std::chrono::milliseconds(in.number());
  // The core's traits.
  bool allows_misaligned = in.number(), multiplier_varies = in.number(), divider_varies = in.number();
  uint64_t stack_bottom = in.number(), stack_top = in.number(), request_at = in.number(), arena_at = in.number();
  // Whether to give up at the first call that fails in simulation.
  bool hasty = in.number();
  // A reference that makes more products and quotients of unknown words in one call is not followed.
  uint64_t most_products = in.number();
  std::string base = in.word();
  std::vector<Unit> units = in.list<Unit>();
  std::vector<UnitWord> words = in.list<UnitWord>();
  Program reference{in}, implementation{in};
  std::vector<Case> cases = in.list<Case>();
  explicit Task(Reader &reader) : in(reader) {}

  void check_deadline() const {
    if (std::chrono::steady_clock::now() > deadline) throw Exhausted("the time is up");
  }
};

// The names of inputs. Two inputs with one name and one bit are the same variable.
enum Name : uint32_t {
  kKey, kMessage, kNonce, kAssociated, kForgery, kTrigger,
  // Garbage. The reference's own has kOfTheReference added.
  kOutput, kLength, kRegisters, kRegistersAtTheCall, kStack, kOutside, kOwnData, kState,
  kOfTheReference = 0x100,
  // The second run's copy of a secret.
  kOfTheTwin = 0x200,
};
