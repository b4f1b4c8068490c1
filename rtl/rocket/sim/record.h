// One instruction that retired or trapped, and the verdict that ends a run.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

// Also the layout of the trace file, which backends/core/results.py reads. The report's schema
// number covers it.
struct Record {
  enum Flag : uint8_t { kTrapped = 1, kWrote = 2, kAccess = 4, kUnit = 8, kAwaited = 16 };

  uint64_t cycle;
  uint64_t sources[3];  // the registers that the word's three source fields name, read or not
  uint64_t value;       // of the register that its rd field names, afterwards
  uint32_t pc, insn, expanded;
  uint32_t address;  // of a load or a store, or of a unit's last access
  uint32_t refills;  // of both caches, since reset
  uint8_t flags, cause;
  uint8_t accesses, longest_wait;  // a unit's: how many, and the cycles of the slowest, up to 255
  uint64_t second;                 // of the register after rd, afterwards

  unsigned rd() const { return expanded >> 7 & 31; }
  unsigned rd2() const { return (rd() + 1) % 32; }
};

static_assert(sizeof(Record) == 72);

inline unsigned source_register(uint32_t insn, unsigned operand) {
  constexpr unsigned lowest_bit[] = {15, 20, 27};
  return insn >> lowest_bit[operand] & 31;
}

// A mismatch in something other than the result: "rd2", "state", "accesses" or "memory".
struct Difference {
  std::string aspect = {}, expected = {}, actual = {};
};

struct Verdict {
  std::string kind, detail;
  Record at;
  int unit = -1, other_unit = -1;
  std::optional<uint64_t> expected = {}, exit_code = {};
  Difference difference = {};
};

// Writes the report and ends the process.
[[noreturn]] void finish(const Verdict &verdict);
