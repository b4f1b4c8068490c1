// What a symbolic run of one call leaves.
#pragma once

#include <map>

#include "memory.h"

// The call goes wrong if `condition` can hold.
struct Fault {
  const char *kind;
  Lit condition;
  uint64_t pc;
  // An address, a register's number, a word or a count, as the kind has it.
  uint64_t value;
  // Whether the run could not go on from there.
  bool is_fatal;
};

// Values that an attacker who measures time can learn about, on one path.
struct Observation {
  const char *kind;
  uint64_t pc;
  Lit path;
  std::vector<Word> values;
};

struct Execution {
  bool returned = false;
  // The value returned, and each buffer afterwards.
  Word status;
  std::map<std::string, Word> buffers;
  // What it leaves in the units, on each path that ends.
  std::vector<std::vector<Word>> unit_states;
  bool has_unchecked_frame = false;
  std::vector<Fault> faults;
  std::vector<Observation> observations;
  // The bytes of the program's variables that it changed, and those whose first values it used.
  std::set<uint64_t> changed, first_values_used;
  // For instructions that made nodes: the graph's size afterwards, and the pc.
  std::vector<std::pair<Id, uint32_t>> origins;
  // The last store to each byte of the buffers.
  std::unordered_map<uint64_t, uint64_t> writers;
  // If asked for: the pc and the result of each instruction.
  std::vector<std::pair<uint64_t, Word>> results;
  // Of those, the ones of instructions with an S-box.
  std::vector<Word> looked_up;
  uint64_t steps = 0;

  uint32_t origin(Id id) const {
    const auto found = std::upper_bound(origins.begin(), origins.end(), std::pair(id, ~0u));
    return found == origins.end() ? 0 : found->second;
  }
};

// A call that is under way.
struct Return {
  // The stack pointer is that of the call, or 0 if it is unknown.
  uint64_t address, sp;
  bool operator==(const Return &other) const { return address == other.address && sp == other.sp; }
};

class CallersFrames;

// The machine on one path.
struct State {
  using Register = std::array<Lit, 64>;
  std::array<Register, 32> x{};
  uint64_t pc = 0;
  Memory memory;
  std::vector<Word> unit_states;
  Lit path = kTrue;
  bool stopped = false;
  std::vector<Return> returns;

  // ISECHECK_MEASURE's function, and how often it was called.
  uint64_t measured_function = 0, measured_calls = 0;
  // While that runs: the depth of its call, and the registers as its caller and as it had them.
  size_t measured_depth = 0;
  std::shared_ptr<const std::array<Register, 32>> callers, on_entry;
  std::shared_ptr<const CallersFrames> frames;
};
